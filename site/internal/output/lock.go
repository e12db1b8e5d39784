package output

import (
	"context"
	"fmt"
	"io"
	"time"
)

// lock waits until this is the only Write to dir. It polls because a blocking
// system call couldn't be cancelled.
func lock(ctx context.Context, dir string) (io.Closer, error) {
	for {
		held, err := tryLock(dir)
		if err != nil {
			return nil, fmt.Errorf("locking %s: %w", dir, err)
		}
		if held != nil {
			return held, nil
		}
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("waiting for another build to finish with %s: %w", dir, ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
}
