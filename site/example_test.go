package site_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/site"
)

func ExampleBuildFS() {
	out, err := os.MkdirTemp("", "site")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(out) }()

	content := fstest.MapFS{"trip.md": {Data: []byte("# A trip\n\nIt takes {{ 12 km / 15 km/hour -> minute }}.\n")}}
	if _, err := site.BuildFS(context.Background(), content, site.Options{Out: out, NoCache: true}); err != nil {
		log.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(out, "trip", "index.html"))
	fmt.Println(strings.Contains(string(page), "48 minutes"), err)
	// Output: true <nil>
}

func ExampleBuildFS_problems() {
	content := fstest.MapFS{"trip.md": {Data: []byte("# A trip\n\nIt is {{ 12 kilometrs }} long.\n")}}
	result, err := site.BuildFS(context.Background(), content, site.Options{})
	for _, p := range result.Problems {
		fmt.Printf("%s:%d:%d: %s\n", p.Path, p.Line, p.Column, p.Message)
	}
	fmt.Println(err)
	// Output:
	// trip.md:3:13: unknown unit `kilometrs`
	// the content has errors
}

func ExampleEval() {
	answer, _, err := site.Eval("size / 8 TB/s -> ms", "", "size = 400 GB")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Text)
	// Output: 50 ms
}
