package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
)

// apply carries out the plan. Whatever could harm an existing file goes
// through os.Root, which holds even if a link has appeared since planning.
func (p *plan) apply(ctx context.Context) (err error) {
	root, err := os.OpenRoot(p.folder.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	if err := root.RemoveAll(stagingName); err != nil {
		return err
	}
	if err := root.Mkdir(stagingName, folderMode); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, root.RemoveAll(stagingName)) }()

	if err := p.stage(ctx); err != nil {
		return err
	}
	return p.commit(context.WithoutCancel(ctx), root)
}

func staged(name string) string  { return stagingName + "/" + name }
func stagedMove(move int) string { return staged(strconv.Itoa(move)) }

func (p *plan) stage(ctx context.Context) error {
	err := inParallel(ctx, len(p.writes), func(i int) error {
		w := p.writes[i]
		file := p.site.files[w.file]
		content, err := file.Read()
		if err == nil {
			belowMove := file.Path[len(p.moves[w.move]):]
			err = createFile(p.folder.osPath(stagedMove(w.move)+belowMove), content)
		}
		if err != nil {
			return fmt.Errorf("writing %s: %w", file.Path, err)
		}
		p.list[w.file].size = int64(len(content))
		return nil
	})
	if err != nil {
		return err
	}
	if err := createFile(p.folder.osPath(staged(journalName)), encodeList(p.nextJournal())); err != nil {
		return err
	}
	// The list goes last, so that no file is newer than it.
	if err := createFile(p.folder.osPath(staged(listName)), encodeList(p.list)); err != nil {
		return err
	}
	return ctx.Err()
}

// nextJournal adds this plan's writes to those of any interrupted ones.
func (p *plan) nextJournal() []entry {
	var entries []entry
	for _, versions := range p.folder.journal {
		entries = append(entries, versions...)
	}
	for _, w := range p.writes {
		entries = append(entries, p.list[w.file])
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.hash, b.hash))
	})
	return slices.Compact(entries)
}

// createFile writes a new file, and the folders above it if they are missing.
func createFile(name string, content []byte) error {
	// O_NONBLOCK means nothing to a regular file, but spares package os the
	// four system calls with which it would set the flag and clear it again.
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL | syscall.O_NONBLOCK
	file, err := os.OpenFile(name, flags, fileMode)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(name), folderMode); err == nil {
			file, err = os.OpenFile(name, flags, fileMode)
		}
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Close())
}

func (p *plan) commit(ctx context.Context, root *os.Root) error {
	if err := root.Rename(staged(journalName), journalName); err != nil {
		return err
	}
	err := inParallel(ctx, len(p.stale), func(i int) error {
		if err := root.Remove(p.stale[i]); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(p.vacated))) {
		_ = root.Remove(name) // It fails, as it should, if the folder isn't empty.
	}
	err = inParallel(ctx, len(p.moves), func(i int) error {
		return place(root, stagedMove(i), p.moves[i])
	})
	if err != nil {
		return err
	}
	if err := root.Rename(staged(listName), listName); err != nil {
		return err
	}
	return root.Remove(journalName)
}

func place(root *os.Root, from, to string) error {
	err := root.Rename(from, to)
	if errors.Is(err, fs.ErrNotExist) {
		// Where case is ignored, removing the vacated Essays took essays too.
		if err = root.MkdirAll(path.Dir(to), folderMode); err == nil {
			err = root.Rename(from, to)
		}
	}
	return err
}
