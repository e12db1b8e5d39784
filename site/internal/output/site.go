package output

import (
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// A site is a set of files that can all exist in one folder.
type site struct {
	files    []File // sorted by path
	isFile   map[string]bool
	isFolder map[string]bool
}

func newSite(files []File) (*site, error) {
	s := &site{
		files:    slices.Clone(files),
		isFile:   make(map[string]bool, len(files)),
		isFolder: map[string]bool{},
	}
	slices.SortFunc(s.files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range s.files {
		for folder := range foldersAbove(f.Path) {
			s.isFolder[folder] = true
		}
	}
	var conflicts []Conflict
	for _, f := range s.files {
		reason := ""
		switch {
		case !isInside(f.Path):
			reason = "not a valid path inside the output folder"
		case isReserved(f.Path):
			reason = "names that start with " + reservedPrefix + " are reserved"
		case s.isFile[f.Path]:
			reason = "the site has two files at this path"
		case s.isFolder[f.Path]:
			reason = "the site has both a file and a folder at this path"
		case f.Hash == "" || strings.ContainsAny(f.Hash, " \n"):
			reason = "the file has no valid hash"
		}
		if reason != "" {
			conflicts = append(conflicts, Conflict{f.Path, reason})
		}
		s.isFile[f.Path] = true
	}
	return s, joinConflicts(conflicts)
}

// isInside reports whether name is a clean path that stays inside a folder
// on this operating system.
func isInside(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "."
}

// isReserved ignores case because the file system may.
func isReserved(name string) bool {
	return len(name) >= len(reservedPrefix) && strings.EqualFold(name[:len(reservedPrefix)], reservedPrefix)
}

// foldersAbove yields "a", then "a/b", for "a/b/c".
func foldersAbove(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(name) {
			if name[i] == '/' && !yield(name[:i]) {
				return
			}
		}
	}
}

// joinConflicts reports each path once, in order.
func joinConflicts(conflicts []Conflict) error {
	slices.SortStableFunc(conflicts, func(a, b Conflict) int { return strings.Compare(a.Path, b.Path) })
	var errs []error
	for _, c := range slices.Compact(conflicts) {
		errs = append(errs, c)
	}
	return errors.Join(errs...)
}
