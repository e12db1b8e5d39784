package output

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// The list and the journal share a format, which later releases must go on
// reading. A header is followed by a line for each file, sorted by path:
//
//	blackboard-files 1
//	CHECK HASH SIZE "PATH"
//
// PATH is a Go string literal in ASCII. CHECK is the CRC-32 of what follows
// its space, as eight hex digits. Checking line by line means that damage
// loses only the lines it touches, and doesn't turn one path into another.
const (
	formatName    = "blackboard-files "
	formatVersion = 1
)

// An entry is one line of the list or the journal.
type entry struct {
	path, hash string
	size       int64
}

func encodeList(entries []entry) []byte {
	text := fmt.Appendf(nil, "%s%d\n", formatName, formatVersion)
	var fields []byte
	for _, e := range entries {
		fields = fmt.Appendf(fields[:0], "%s %d %+q", e.hash, e.size, e.path)
		text = fmt.Appendf(text, "%08x %s\n", crc32.ChecksumIEEE(fields), fields)
	}
	return text
}

// decodeList returns the sound entries of the file called name.
func decodeList(name string, text []byte) ([]entry, error) {
	var entries []entry
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, "\r\n") // Git may have changed the line ends.
		if e, ok := decodeEntry(line); ok {
			entries = append(entries, e)
		} else if isLaterHeader(string(line)) {
			return nil, Conflict{name, "written by a later release of Blackboard; upgrade, or build into another folder"}
		}
	}
	return entries, nil
}

func isLaterHeader(line string) bool {
	number, isHeader := strings.CutPrefix(line, formatName)
	version, err := strconv.Atoi(number)
	return isHeader && err == nil && version > formatVersion
}

func decodeEntry(line []byte) (entry, bool) {
	checkText, fields, _ := bytes.Cut(line, []byte(" "))
	check, err := strconv.ParseUint(string(checkText), 16, 32)
	if err != nil || uint32(check) != crc32.ChecksumIEEE(fields) {
		return entry{}, false
	}
	hash, rest, _ := strings.Cut(string(fields), " ")
	sizeText, quotedPath, _ := strings.Cut(rest, " ")
	size, sizeErr := strconv.ParseInt(sizeText, 10, 64)
	path, pathErr := strconv.Unquote(quotedPath)
	ok := sizeErr == nil && pathErr == nil && hash != "" && isInside(path) && !isReserved(path)
	return entry{path, hash, size}, ok
}
