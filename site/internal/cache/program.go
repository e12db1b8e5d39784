package cache

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"sync"
)

// programID tells this build of the program from every other. It is "" if the executable can't be read.
// It goes by content, since a host that compiles the program for each deploy keeps its cache between them.
var programID = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	return identify(path)
})

func identify(executable string) string {
	file, err := os.Open(executable)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	checksum := crc32.New(castagnoli)
	size, err := io.Copy(checksum, file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(size, checksum.Sum32())
}
