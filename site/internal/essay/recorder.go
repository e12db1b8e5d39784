package essay

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io/fs"
	"slices"

	"github.com/blackboard-reports/blackboard/site/internal/document"
)

// A recorder notes the files that a page reads, hashing the very bytes that it was given.
type recorder struct {
	fs.FS
	uses []document.Use
}

type recordedFile struct {
	fs.File
	name     string
	digest   hash.Hash
	recorder *recorder
}

// HashOf returns the Use.Hash of a file's content.
func HashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (r *recorder) Open(name string) (fs.File, error) {
	file, err := r.FS.Open(name)
	if err != nil {
		return nil, err
	}
	return &recordedFile{file, name, sha256.New(), r}, nil
}

func (r *recorder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(r.FS, name) }

func (f *recordedFile) Read(buffer []byte) (int, error) {
	n, err := f.File.Read(buffer)
	f.digest.Write(buffer[:n])
	return n, err
}

func (f *recordedFile) Close() error {
	use := document.Use{Path: f.name, Hash: hex.EncodeToString(f.digest.Sum(nil))}
	if !slices.Contains(f.recorder.uses, use) {
		f.recorder.uses = append(f.recorder.uses, use)
	}
	return f.File.Close()
}
