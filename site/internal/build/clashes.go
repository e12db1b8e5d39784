package build

import (
	"cmp"
	"fmt"
	"path"
	"strings"
)

func (r *route) String() string {
	if r.what != "" {
		return fmt.Sprintf("%s of `%s`", r.what, r.origin.Path)
	}
	return "`" + r.origin.Path + "`"
}

// add gives the site a file. Of two at one path, one that any site has gives way; otherwise it is an error.
func (s *Site) add(r *route) bool {
	key := strings.ToLower(r.path)
	earlier := s.routes[key]
	switch {
	case earlier == nil, earlier.origin.Path == "" && r.file != "":
		s.routes[key] = r
		return true
	case r.origin.Path != "" && earlier.origin.Path != "" && !s.isWithinClash(key):
		s.report.Errorf(s.span(r.origin), "%s and %s would both be published at `/%s`", earlier, r, strings.TrimSuffix(r.path, indexFile)).
			Hint("rename one, or give it another `slug`")
		if r.page != nil && r.what == "" {
			s.clashes[path.Dir(key)] = true
		}
	}
	return false
}

// isWithinClash tells the files that clash only because the pages above them do.
func (s *Site) isWithinClash(key string) bool {
	for folder := path.Dir(key); folder != "."; folder = path.Dir(folder) {
		if s.clashes[folder] && path.Join(folder, indexFile) != key {
			return true
		}
	}
	return false
}

// checkFolders finds each file that stands where another needs a folder.
func (s *Site) checkFolders() {
	blocked := map[*route]*route{}
	for key, r := range s.routes {
		for end := strings.LastIndexByte(key, '/'); end > 0; end = strings.LastIndexByte(key[:end], '/') {
			file := s.routes[key[:end]]
			if earlier := blocked[file]; file != nil && (earlier == nil || cmp.Or(r.rank()-earlier.rank(), strings.Compare(r.path, earlier.path)) < 0) {
				blocked[file] = r
			}
		}
	}
	for file, r := range blocked {
		at := cmp.Or(file.origin, r.origin)
		s.report.Errorf(s.span(at), "`/%s` would be both a file and the folder of `/%s`", file.path, r.path).Hint("rename this, or give it another `slug`")
	}
}

// rank puts first the files that an author asked for.
func (r *route) rank() int {
	if r.origin.Path == "" {
		return 1
	}
	return 0
}
