package site

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
)

// A confined folder is one that no symbolic link can lead out of. It holds nothing open, so it
// outlives the folder's being replaced, as by a checkout during a preview.
type confined string

var errLeavesSite = errors.New("a symbolic link leads outside the site, or is absolute")

func (dir confined) Open(name string) (fs.File, error) { return inRoot(dir, name, fs.FS.Open) }

func (dir confined) Stat(name string) (fs.FileInfo, error) { return inRoot(dir, name, fs.Stat) }

func (dir confined) ReadDir(name string) ([]fs.DirEntry, error) { return inRoot(dir, name, fs.ReadDir) }

func (dir confined) Lstat(name string) (fs.FileInfo, error) { return inRoot(dir, name, fs.Lstat) }

func (dir confined) ReadLink(name string) (string, error) { return inRoot(dir, name, fs.ReadLink) }

func inRoot[T any](dir confined, name string, read func(fs.FS, string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return result, err
	}
	defer func() { _ = root.Close() }()
	result, err = read(root.FS(), name)
	// Package os doesn't export this error, and its wording would puzzle an author.
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") {
		err = &fs.PathError{Op: "open", Path: name, Err: errLeavesSite}
	}
	return result, err
}

// An interruptible file system opens nothing once its context has ended, which cuts a load short.
type interruptible struct {
	ctx   context.Context
	files fs.FS
}

func (f interruptible) Open(name string) (fs.File, error) {
	if err := f.ctx.Err(); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return f.files.Open(name)
}

func (f interruptible) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.files, name) }

func (f interruptible) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.files, name) }

func (f interruptible) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(f.files, name) }

func (f interruptible) ReadLink(name string) (string, error) { return fs.ReadLink(f.files, name) }
