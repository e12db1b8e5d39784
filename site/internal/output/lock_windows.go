package output

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	lockName = reservedPrefix + "lock"

	fileFlagDeleteOnClose = 0x04000000
	errSharingViolation   = syscall.Errno(32)
)

// tryLock returns nil if another Write has the lock. Windows can't lock a
// folder, so the lock is a file opened without sharing, which the system
// deletes when its holder closes it or dies.
func tryLock(dir string) (io.Closer, error) {
	name := filepath.Join(dir, lockName)
	wideName, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	for attempt := 0; ; attempt++ {
		handle, err := syscall.CreateFile(wideName, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS,
			fileFlagDeleteOnClose|syscall.FILE_FLAG_OPEN_REPARSE_POINT, 0)
		switch {
		case err == nil:
			return os.NewFile(uintptr(handle), name), nil
		case err == errSharingViolation:
			return nil, nil
		case err == syscall.ERROR_ACCESS_DENIED && attempt < 20:
			// Access is also denied, briefly, while the last lock is being deleted.
			time.Sleep(10 * time.Millisecond)
		default:
			return nil, err
		}
	}
}
