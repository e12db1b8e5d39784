// Package output writes a rendered site into a folder that may also hold
// someone else's files.
//
// The list, .blackboard-files, names every file that the last Write put
// there. Only those are ever replaced or removed. A Write takes five steps:
//
//  1. Lock. The operating system holds the lock, so it dies with its holder.
//  2. Plan, which only reads. A listed file that has its listed size and is
//     older than the list is taken at the list's word; any other is hashed.
//     A conflict, or having nothing to do, ends the Write here.
//  3. Stage the changed files, then the new list, in .blackboard-staging.
//     All that is slow or needs space happens here, with the site untouched.
//     A new folder is staged whole, to arrive in one rename.
//  4. Publish the journal, .blackboard-journal, which names each file about
//     to be placed. Remove stale files, and rename the staged ones into place.
//  5. Rename the list into place, and remove the journal and staging folder.
//
// Recovery is an ordinary Write. It discards the staging folder, and counts a
// file in the journal as its own if the bytes match: an interrupted Write may
// never have placed it, and someone else may have used the name since. Each
// journal repeats the one before, so interruptions can follow one another.
//
// Nothing is synced to disk: the protocol is built to survive the death of
// the process, not a power cut.
package output

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// The names that Write keeps for itself, at the top of the folder.
const (
	reservedPrefix = ".blackboard-"
	listName       = reservedPrefix + "files"
	journalName    = reservedPrefix + "journal"
	stagingName    = reservedPrefix + "staging"
)

const (
	fileMode   = 0o644
	folderMode = 0o755
)

// A File is one file of a site.
type File struct {
	// Path is slash-separated and relative to the output folder.
	Path string
	// Hash is what [Hash] gives for the content.
	Hash string
	// Read returns the content. It is called only if the file must be
	// written, and from any goroutine.
	Read func() ([]byte, error)
}

// A Summary counts the files of a Write by what happened to them.
type Summary struct {
	Written, Unchanged, Removed int
}

// A Conflict is a path at which Write refuses to write. It is returned as a
// value, not a pointer, and several may be joined.
type Conflict struct {
	Path, Reason string
}

func (c Conflict) Error() string { return c.Path + ": " + c.Reason }

// Write makes dir hold files in place of whatever an earlier Write put there,
// creating dir if need be. It waits for any other Write to the same folder.
//
// A [Conflict], a failing Read or a cancelled ctx leaves the site as it was.
// Once files start to move into place, Write finishes regardless of ctx.
func Write(ctx context.Context, dir string, files []File) (Summary, error) {
	if err := ctx.Err(); err != nil {
		return Summary{}, err
	}
	site, err := newSite(files)
	if err != nil {
		return Summary{}, err
	}
	if err := os.MkdirAll(dir, folderMode); err != nil {
		return Summary{}, err
	}
	// Joining names to dir cleans it, which would misread "link/../public".
	// Some Windows drives can't resolve links, but Windows cleans paths anyway.
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	held, err := lock(ctx, dir)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = held.Close() }()

	p, err := newPlan(ctx, dir, site)
	if err != nil {
		return Summary{}, err
	}
	if !p.isEmpty() {
		if err := p.apply(ctx); err != nil {
			return Summary{}, err
		}
	}
	return Summary{Written: len(p.writes), Unchanged: len(files) - len(p.writes), Removed: len(p.stale)}, nil
}

// IsOutput reports whether dir has been written to by [Write], even by one
// that didn't finish, so that a walk for content should skip it.
func IsOutput(files fs.FS, dir string) bool {
	for _, name := range []string{listName, journalName, stagingName} {
		if _, err := fs.Stat(files, path.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}

// Hash returns the [File.Hash] for content. Lists store it, so changing it
// means a new version of their format.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return shortHex(sum[:])
}

func shortHex(sum []byte) string { return hex.EncodeToString(sum[:8]) }
