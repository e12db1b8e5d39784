package essay

import (
	"encoding/json"

	"github.com/blackboard-reports/blackboard/engine"
)

// The shape of values.json, which other programs rely on.
type (
	valuesFile struct {
		Title       string         `json:"title"`
		Definitions []valueEntry   `json:"definitions"`
		Verdicts    []verdictEntry `json:"verdicts"`
	}
	valueEntry struct {
		Name    string        `json:"name"`
		Label   string        `json:"label"`
		Formula string        `json:"formula"`
		Value   any           `json:"value"` // null for a function
		Unit    string        `json:"unit"`
		Text    string        `json:"text"`
		File    string        `json:"file"`
		Source  []sourceEntry `json:"source"`
	}
	sourceEntry struct {
		Type  string `json:"type"` // "source", "row", "said", "assumed" or "ours"
		Title string `json:"title,omitempty"`
		URL   string `json:"url,omitempty"`
		Kind  string `json:"kind,omitempty"`
		At    string `json:"at,omitempty"`
	}
	verdictEntry struct {
		Says    string `json:"says"`
		Outcome string `json:"outcome"`
	}
)

func (c *compiler) values() []byte {
	file := valuesFile{c.page.Title.Text, []valueEntry{}, []verdictEntry{}}
	for _, d := range c.sheet.Definitions() {
		entry := valueEntry{Name: d.Name, Label: d.Label, Formula: d.Formula.Value, File: d.Formula.Whole().File.Path, Source: c.sourcesOf(d)}
		if d.Expr != nil {
			v, _ := d.Expr.Eval()
			entry.Value, entry.Text = d.Expr.Data(v), d.Expr.Format().Text(v)
			entry.Unit, _ = d.Expr.Type().Unit()
		}
		file.Definitions = append(file.Definitions, entry)
	}
	for _, v := range c.page.Verdicts {
		file.Verdicts = append(file.Verdicts, verdictEntry{v.Says, v.Outcome})
	}
	encoded, _ := json.Marshal(file)
	return append(encoded, '\n')
}

func (c *compiler) sourcesOf(d *engine.Definition) []sourceEntry {
	entries, o := []sourceEntry{}, d.Origin
	for _, key := range o.Sources {
		cited, known := c.lookUp(key.Value)
		if !known {
			cited.Title = key.Value
		}
		entries = append(entries, sourceEntry{Type: "source", Title: cited.Title, URL: cited.URL, Kind: cited.Kind})
	}
	if o.Row != nil {
		if v, err := o.Row.Eval(); err == nil && !v.IsMissing() {
			entries = append(entries, sourceEntry{Type: "row", Title: v.Text()})
		}
	}
	if o.Said {
		entries = append(entries, sourceEntry{Type: "said", At: o.SaidAt.Value, Kind: o.SaidKind})
	}
	if o.Assumed {
		entries = append(entries, sourceEntry{Type: "assumed"})
	}
	if o.Ours {
		entries = append(entries, sourceEntry{Type: "ours"})
	}
	return entries
}
