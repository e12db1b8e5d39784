//go:build unix

package output

import (
	"io"
	"os"

	"github.com/gofrs/flock"
)

// tryLock returns nil if another Write has the lock. Locking the folder
// itself leaves no file behind.
func tryLock(dir string) (io.Closer, error) {
	folderLock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if ok, err := folderLock.TryLock(); !ok {
		return nil, err
	}
	return folderLock, nil
}
