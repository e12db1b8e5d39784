package output_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/output"
)

// largeSite has 30,000 files of 2 kB, three to a folder.
func largeSite() []output.File {
	content := []byte(strings.Repeat("x", 2000))
	file := output.File{Hash: output.Hash(content), Read: func() ([]byte, error) { return content, nil }}
	var files []output.File
	for i := range 10_000 {
		for _, name := range []string{"index.html", "chart.svg", "card.png"} {
			file.Path = fmt.Sprintf("claims/essay-%d/%s", i, name)
			files = append(files, file)
		}
	}
	return files
}

func BenchmarkCold(b *testing.B) {
	parent, files := b.TempDir(), largeSite()
	for i := 0; b.Loop(); i++ {
		_, err := output.Write(b.Context(), filepath.Join(parent, strconv.Itoa(i)), files)
		must(b, err)
	}
}

func BenchmarkUnchanged(b *testing.B) {
	dir, files := b.TempDir(), largeSite()
	_, err := output.Write(b.Context(), dir, files)
	must(b, err)
	for b.Loop() {
		summary, err := output.Write(b.Context(), dir, files)
		must(b, err)
		expectSummary(b, summary, 0, len(files), 0)
	}
}
