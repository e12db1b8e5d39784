package build

import (
	"fmt"
	"testing"
)

// BenchmarkSave times the part of a save that grows with the site: a load, and the page's HTML.
func BenchmarkSave(b *testing.B) {
	for _, size := range []int{1, 1000} {
		b.Run(fmt.Sprintf("essays=%d", size), func(b *testing.B) {
			const chart = "```chart\nx = 'n'\nseries = ['t']\n```\n"
			files := map[string]string{"site.toml": "build.static_charts = false"}
			for i := range size {
				files[fmt.Sprintf("topic-%d/essay-%d.md", i/20, i)] = fmt.Sprintf(
					"+++\ntitle = 'Essay %d'\ntags = ['theme-%d']\n+++\n```calc\nn = 4 @slider(1 .. 9)\nt = n * %[1]d ms\n```\n", i, i%30) + chart + chart
			}
			builder := New(Options{Content: folderOf(files)})
			for builder.Load(nil); b.Loop(); {
				if _, _, found := builder.Load([]string{"topic-0/essay-0.md"}).Open("topic-0/essay-0/index.html"); !found {
					b.Fatal("the page is missing")
				}
			}
		})
	}
}
