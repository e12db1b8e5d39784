package output

import (
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A folder is a read-only view of the output folder, as a Write found it.
// It does without os.Root, which would open every parent for each stat.
type folder struct {
	dir string

	listText []byte
	listTime time.Time
	listed   map[string]entry
	journal  map[string][]entry // several versions, after several interruptions

	wasInterrupted bool
	realFolders    sync.Map // the paths seen to be folders, not links to them
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, journal: map[string][]entry{}}

	text, info, err := f.readRecord(listName)
	if err != nil {
		return nil, err
	}
	if info != nil {
		f.listText, f.listTime = text, info.ModTime()
	}
	entries, err := decodeList(listName, text)
	if err != nil {
		return nil, err
	}
	f.listed = make(map[string]entry, len(entries))
	for _, e := range entries {
		f.listed[e.path] = e
	}

	text, info, err = f.readRecord(journalName)
	if err != nil {
		return nil, err
	}
	if entries, err = decodeList(journalName, text); err != nil {
		return nil, err
	}
	for _, e := range entries {
		f.journal[e.path] = append(f.journal[e.path], e)
	}

	staging, err := f.lstat(stagingName)
	f.wasInterrupted = info != nil || staging != nil
	return f, err
}

// readRecord reads the list or the journal. The info is nil if there is none.
func (f *folder) readRecord(name string) ([]byte, fs.FileInfo, error) {
	info, err := f.lstat(name)
	if info == nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, inTheWay(name, info)
	}
	text, err := os.ReadFile(f.osPath(name))
	return text, info, err
}

func (f *folder) osPath(name string) string { return filepath.Join(f.dir, name) }

// lstat returns neither info nor an error for a name that doesn't exist.
func (f *folder) lstat(name string) (fs.FileInfo, error) {
	info, err := os.Lstat(f.osPath(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return info, err
}

// A finding is where a walk toward a path ended: at the path itself, or at
// the first of its parents that isn't a real folder.
type finding struct {
	at   string
	info fs.FileInfo // nil if nothing is there
}

func (f finding) isFileAt(name string) bool {
	return f.at == name && f.info != nil && f.info.Mode().IsRegular()
}

// find walks toward name without following links.
func (f *folder) find(name string) (finding, error) {
	for parent := range foldersAbove(name) {
		if _, ok := f.realFolders.Load(parent); ok {
			continue
		}
		info, err := f.lstat(parent)
		if info == nil || !info.IsDir() {
			return finding{parent, info}, err
		}
		f.realFolders.Store(parent, nil)
	}
	info, err := f.lstat(name)
	return finding{name, info}, err
}

// owns reports whether a Write put the regular file there.
func (f *folder) owns(name string, info fs.FileInfo) bool {
	if _, ok := f.listed[name]; ok {
		return true
	}
	for _, e := range f.journal[name] {
		if e.size == info.Size() && f.hashesTo(name, e.hash) {
			return true
		}
	}
	return false
}

// holds reports whether the regular file has the content that hash stands for.
func (f *folder) holds(name string, info fs.FileInfo, hash string) bool {
	if e, ok := f.listed[name]; ok && f.journal[name] == nil {
		if e.hash == hash && e.size != info.Size() {
			return false
		}
		// An equal time proves nothing: an edit can share the list's clock tick.
		if e.size == info.Size() && info.ModTime().Before(f.listTime) {
			return e.hash == hash
		}
	}
	return f.hashesTo(name, hash)
}

// hashesTo is false for an unreadable file, which is then restored if it is
// listed and left alone if not.
func (f *folder) hashesTo(name, hash string) bool {
	file, err := os.Open(f.osPath(name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return err == nil && shortHex(sum.Sum(nil)) == hash
}
