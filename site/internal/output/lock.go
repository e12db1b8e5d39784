package output

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// lock waits until this is the only Write to dir. Locking the folder itself leaves no file behind.
// Windows can't lock a folder, so there an empty file stays in it.
func lock(ctx context.Context, dir string) (io.Closer, error) {
	held := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" {
		held = flock.New(filepath.Join(dir, reservedPrefix+"lock"))
	}
	if _, err := held.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, fmt.Errorf("waiting for any other build to finish with %s: %w", dir, err)
	}
	return held, nil
}
