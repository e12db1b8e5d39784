// Package locale is the catalogue of every word and number symbol that a reader sees. Go, the templates and
// the browser all look a message up by its key, as in "verdict.holds". engine/locale.ts is the browser's side.
//
// A message names its gaps, as in "Figure {number}", so that a language may order them as it needs to. One with
// plural forms is a table of them, chosen by its {count}. Messages to an author are not here: they stay English.
package locale

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

// A Catalogue holds messages by their dotted keys. It is never changed once it is made.
type Catalogue map[string]string

//go:embed en.toml
var english string

// English returns the catalogue that has every key.
var English = sync.OnceValue(func() Catalogue {
	var tables map[string]any
	if _, err := toml.Decode(english, &tables); err != nil {
		panic(err) // it is part of the program
	}
	catalogue := Catalogue{}
	catalogue.add("", tables)
	return catalogue
})

func (c Catalogue) add(prefix string, table map[string]any) {
	for key, entry := range table {
		if inner, ok := entry.(map[string]any); ok {
			c.add(prefix+key+".", inner)
		} else {
			c[prefix+key] = entry.(string)
		}
	}
}

// Say fills a message's gaps from pairs of a name and a value: Say("figure.name", "number", 2).
// It returns the key itself if there is no such message.
func (c Catalogue) Say(key string, gaps ...any) string {
	rest := c.Message(key, gaps...)
	if len(gaps) == 0 {
		return rest
	}
	var said strings.Builder
	for {
		before, after, _ := strings.Cut(rest, "{")
		name, after, found := strings.Cut(after, "}")
		if !found {
			return said.String() + rest
		}
		fmt.Fprint(&said, before, fmt.Sprint(gapValue(gaps, name)))
		rest = after
	}
}

// Message returns a message with its gaps unfilled, in the plural form that any count among them needs.
func (c Catalogue) Message(key string, gaps ...any) string {
	form := ".other"
	if gapValue(gaps, "count") == 1 {
		form = ".one"
	}
	if message, ok := c[key]; ok {
		return message
	}
	if message, ok := c[key+form]; ok {
		return message
	}
	return key
}

func gapValue(gaps []any, name string) any {
	for i := 0; i+1 < len(gaps); i += 2 {
		if gaps[i] == name {
			return gaps[i+1]
		}
	}
	return ""
}

// Sections returns the messages of some top-level tables, for a script that needs no others.
func (c Catalogue) Sections(names ...string) Catalogue {
	kept := maps.Clone(c)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		section, _, _ := strings.Cut(key, ".")
		return !slices.Contains(names, section)
	})
	return kept
}
