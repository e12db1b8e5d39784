package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"
	"os"
	"strings"
	"sync"
)

// programID tells this build of the program from every other. It is "" if the executable can't be read.
var programID = sync.OnceValue(func() string {
	// On Linux this is the running program, even if a newer one has since taken its name.
	file, err := os.Open("/proc/self/exe")
	if err != nil {
		name, _ := os.Executable()
		if file, err = os.Open(name); err != nil {
			return ""
		}
	}
	defer func() { _ = file.Close() }()
	return identify(file)
})

// identify reads an executable's Go build ID, or hashes the whole file if it has none.
func identify(executable io.Reader) string {
	start := make([]byte, 32<<10) // as far as the go command looks
	n, _ := io.ReadFull(executable, start)
	// An ID set by hand, as in -ldflags=-buildid=redacted, says nothing of the content.
	if id := buildID(start[:n]); strings.Count(id, "/") == 3 {
		return id
	}
	hash := sha256.New()
	hash.Write(start[:n])
	if _, err := io.Copy(hash, executable); err != nil || n == 0 {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// buildID finds the ID in an ELF note, or in the string that starts the code in other formats.
func buildID(start []byte) string {
	if before, after, ok := bytes.Cut(start, []byte("\x04\x00\x00\x00Go\x00\x00")); ok && len(before) >= 4 {
		if size := binary.LittleEndian.Uint32(before[len(before)-4:]); int64(size) <= int64(len(after)) {
			return string(after[:size])
		}
	}
	_, after, _ := bytes.Cut(start, []byte("\xff Go build ID: \""))
	if id, _, ok := bytes.Cut(after, []byte("\"\n \xff")); ok {
		return string(id)
	}
	return ""
}
