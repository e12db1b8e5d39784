package site_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/blackboard-reports/blackboard/site"
)

func TestInterruptedBuildWritesAndBlamesNothing(t *testing.T) {
	content := fstest.MapFS{}
	for i := range 200 {
		content[fmt.Sprintf("essay-%d.md", i)] = &fstest.MapFile{Data: []byte("# An essay")}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := filepath.Join(t.TempDir(), "out")
	result, err := site.BuildFS(ctx, content, site.Options{Out: out, NoCache: true, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) || len(result.Problems) > 0 {
		t.Errorf("got %v, with problems %v", err, result.Problems)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("the output folder was made")
	}
}
