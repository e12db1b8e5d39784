package output

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// A plan is the changes that turn what a folder holds into a site.
type plan struct {
	folder *folder
	site   *site

	list    []entry         // parallel to site.files; staging fills in the sizes of writes
	writes  []write         // in order of path
	moves   []string        // the files and new folders to rename into place
	stale   []string        // the files to remove
	vacated map[string]bool // the folders to remove if they end up empty

	staleByLowerPath map[string][]fs.FileInfo
}

// A write is a file that must be written.
type write struct {
	file int // index in site.files
	move int // index in moves of the file itself, or of the new folder it is in
}

func newPlan(ctx context.Context, dir string, s *site) (*plan, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	p := &plan{
		folder:           f,
		site:             s,
		list:             make([]entry, len(s.files)),
		vacated:          map[string]bool{},
		staleByLowerPath: map[string][]fs.FileInfo{},
	}
	// Removals come first, because they clear the way for writes.
	if err := p.planRemovals(ctx); err != nil {
		return nil, err
	}
	return p, p.planWrites(ctx)
}

func (p *plan) isEmpty() bool {
	return len(p.writes)+len(p.stale) == 0 && !p.folder.wasInterrupted &&
		bytes.Equal(encodeList(p.list), p.folder.listText)
}

func (p *plan) planRemovals(ctx context.Context) error {
	unwanted := map[string]bool{}
	for name := range p.folder.listed {
		if !p.site.isFile[name] {
			unwanted[name] = true
		}
	}
	for name := range p.folder.journal {
		if !p.site.isFile[name] {
			unwanted[name] = true
		}
	}
	for name := range unwanted {
		if err := ctx.Err(); err != nil {
			return err
		}
		found, err := p.folder.find(name)
		if err != nil {
			return err
		}
		if found.isFileAt(name) && p.folder.owns(name, found.info) {
			p.stale = append(p.stale, name)
			lower := strings.ToLower(name)
			p.staleByLowerPath[lower] = append(p.staleByLowerPath[lower], found.info)
		}
		// Even if the file is gone: an interrupted Write may have left its folders.
		for parent := range foldersAbove(found.at) {
			if !p.site.isFolder[parent] {
				p.vacated[parent] = true
			}
		}
	}
	return nil
}

func (p *plan) planWrites(ctx context.Context) error {
	type verdict struct {
		finding
		unchanged, blocked bool
	}
	verdicts := make([]verdict, len(p.site.files))
	err := inParallel(ctx, len(verdicts), func(i int) error {
		file := p.site.files[i]
		found, err := p.folder.find(file.Path)
		if err != nil {
			return err
		}
		p.list[i] = entry{path: file.Path, hash: file.Hash}
		v := verdict{finding: found}
		switch {
		case found.info == nil || p.isStale(found.at, found.info):
			// The way is clear, or will be.
		case found.info.IsDir():
			v.blocked = !p.removesFolder(found.at)
		case !found.isFileAt(file.Path):
			v.blocked = true
		case p.folder.holds(file.Path, found.info, file.Hash):
			p.list[i].size = found.info.Size()
			v = verdict{unchanged: true}
		default:
			v.blocked = !p.folder.owns(file.Path, found.info)
		}
		verdicts[i] = v
		return nil
	})
	if err != nil {
		return err
	}

	var conflicts []Conflict
	for i, v := range verdicts {
		switch {
		case v.blocked:
			conflicts = append(conflicts, inTheWay(v.at, v.info))
		case !v.unchanged:
			// Sorting has put the files of a new folder next to each other.
			if len(p.moves) == 0 || p.moves[len(p.moves)-1] != v.at {
				p.moves = append(p.moves, v.at)
			}
			p.writes = append(p.writes, write{file: i, move: len(p.moves) - 1})
		}
	}
	return joinConflicts(conflicts)
}

// isStale reports whether the file will be removed, perhaps by another name:
// on macOS and Windows, a stale About.html also answers to about.html.
func (p *plan) isStale(name string, info fs.FileInfo) bool {
	return slices.ContainsFunc(p.staleByLowerPath[strings.ToLower(name)], func(stale fs.FileInfo) bool {
		return os.SameFile(stale, info)
	})
}

// removesFolder reports whether the removals take the folder and all in it.
func (p *plan) removesFolder(name string) bool {
	children, err := os.ReadDir(p.folder.osPath(name))
	if err != nil || !p.vacated[name] {
		return false
	}
	for _, child := range children {
		childName := name + "/" + child.Name()
		info, err := p.folder.lstat(childName)
		if err != nil || info == nil {
			return false
		}
		if !p.isStale(childName, info) && !(info.IsDir() && p.removesFolder(childName)) {
			return false
		}
	}
	return true
}

func inTheWay(name string, info fs.FileInfo) Conflict {
	what := "a file that Blackboard has no record of writing"
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		what = "a symbolic link"
	case info.IsDir():
		what = "a folder that isn't all Blackboard's own"
	}
	return Conflict{name, what + " is in the way; move it, or build into another folder"}
}
