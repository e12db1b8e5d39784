package main

import (
	_ "embed"
	"fmt"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed hugo.txtar
var hugoTheme []byte

// A site is a folder of sources, and the program that builds it.
type site struct {
	name    string
	essays  int
	files   []txtar.File // other than its essays
	write   func(essay) string
	command func(dir, out, cache string) (args, environment []string)
}

func hugoSite(program string, essays int) *site {
	return &site{
		name: "hugo", essays: essays, files: txtar.Parse(hugoTheme).Files, write: essay.hugo,
		command: func(dir, out, cache string) (args, environment []string) {
			return []string{program, "--source", dir, "--destination", out, "--cacheDir", cache}, nil
		},
	}
}

func blackboardSite(program, name string, essays int, withTeX, withPictures bool) *site {
	settings := fmt.Appendf(nil, "title = \"A benchmark\"\nbase_url = \"https://example.org/\"\n[build]\nstatic_charts = %t\nsocial_cards = %[1]t\n", withPictures)
	return &site{
		name: name, essays: essays, files: []txtar.File{{Name: "content/site.toml", Data: settings}},
		write: func(e essay) string { return e.blackboard(withTeX) },
		command: func(dir, out, cache string) (args, environment []string) {
			return []string{program, "build", dir, "--out", out}, []string{"BLACKBOARD_CACHE=" + cache}
		},
	}
}

// generate holds one essay at a time, since Linux counts this program's memory in a child's peak.
func (s *site) generate(dir string) error {
	err := txtar.Write(&txtar.Archive{Files: s.files}, dir)
	for number := 0; number < s.essays && err == nil; number++ {
		e := newEssay(number)
		err = txtar.Write(&txtar.Archive{Files: []txtar.File{{Name: "content/" + e.path, Data: []byte(s.write(e))}}}, dir)
	}
	return err
}
