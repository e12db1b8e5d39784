package site

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blackboard-reports/blackboard/site/internal/scaffold"
	"github.com/blackboard-reports/blackboard/site/internal/transcript"
)

// Init writes a small starter site into dir, and returns the paths that it wrote. It overwrites nothing.
func Init(dir string) ([]string, error) {
	if exists(dir) && !isFolder(dir) {
		return nil, usagef("%s is not a folder", dir)
	}
	written, err := scaffold.Site(dir, filepath.Base(absolute(dir)))
	return written, refusal(err)
}

// NewEpisode starts an episode, and returns the path of its page. The name is a title, or a folder
// as seen from the working directory or its site's content. It overwrites nothing.
func NewEpisode(name string) (string, error) {
	l, folder, err := place(name)
	if err != nil {
		return "", err
	}
	title := path.Base(folder)
	if !isFolder(l.path(folder)) {
		if folder = path.Join(path.Dir(folder), scaffold.FolderName(title)); scaffold.FolderName(title) == "" {
			return "", usagef("an episode's name needs a letter or a digit")
		}
	}
	if err := l.checkNew(folder); err != nil {
		return "", err
	}
	written, err := scaffold.Episode(l.path(folder), title)
	return written, refusal(err)
}

// NewClaim starts an essay, and returns its path. The name is as seen from the working directory or
// its site's content, and .md is optional. Given a few words as a quote, it starts from their
// sentence in the episode's transcript. It overwrites nothing.
func NewClaim(name, quote string) (string, []Problem, error) {
	l, file, err := place(name)
	if err != nil {
		return "", nil, err
	}
	if !isMarkdown(file) {
		if isFolder(l.path(file)) {
			return "", nil, usagef("%s is a folder; name an essay in it, such as %s", name, filepath.Join(name, "my-claim"))
		}
		file += ".md"
	}
	if err := l.checkNew(file); err != nil {
		return "", nil, err
	}
	var said scaffold.Said
	if quote != "" {
		episode, problems, err := l.transcribed(path.Dir(file))
		if err != nil {
			return "", problems, err
		}
		if said, err = passageOf(episode.Transcript, quote); err != nil {
			return "", nil, err
		}
	}
	return l.path(file), nil, refusal(scaffold.Claim(l.path(file), said))
}

// place finds the site that a typed name belongs to, and the name within its content.
func place(typed string) (layout, string, error) {
	typed = filepath.Clean(typed)
	l := fileLayout(typed)
	here := folderLayout(".")
	// A name that leads into no site below the working directory means a place in this one's content.
	if _, siteBelow := below(absolute("."), absolute(l.content)); filepath.IsLocal(typed) && (l.loose || !siteBelow && holdsContent(".")) {
		l = here
		l.only = filepath.ToSlash(typed)
	}
	name := l.only
	l.only = ""
	if name == "." || !fs.ValidPath(name) {
		return l, "", usagef("%s names nothing inside a site", typed)
	}
	return l, name, nil
}

// checkNew refuses a name that a build would never read as a page.
func (l layout) checkNew(name string) error {
	for _, dir := range []string{l.templates, l.public, l.path(staticName)} {
		if isWithin(l.path(name), dir) {
			return usagef("%s is not for essays; choose another name", dir)
		}
	}
	if strings.Contains("/"+name, "/.") {
		return usagef("a build ignores names that start with a dot; choose another")
	}
	return nil
}

func refusal(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return usageError{err}
	}
	return err
}

// passageOf finds the one sentence that has these words.
func passageOf(t *transcript.Transcript, quote string) (scaffold.Said, error) {
	var sentences []transcript.Passage
	for _, found := range t.Find(quote) {
		sentence := t.Sentences(found)
		if !slices.ContainsFunc(sentences, func(s transcript.Passage) bool { return s.Text == sentence.Text }) {
			sentences = append(sentences, sentence)
		}
	}
	if len(sentences) == 0 {
		if nearest, ok := t.Nearest(quote); ok {
			return scaffold.Said{}, usagef("the transcript doesn't have these words; the nearest are:\n%s", listed(nearest))
		}
		return scaffold.Said{}, usagef("the transcript doesn't have these words, or any like them")
	}
	if len(sentences) > 1 {
		const most = 5
		return scaffold.Said{}, usagef("%d passages have these words; quote more of the one you mean:\n%s", len(sentences), listed(sentences[:min(len(sentences), most)]...))
	}
	m := momentOf(sentences[0])
	said := scaffold.Said{Quote: m.Text, At: m.At}
	if len(m.Speakers) == 1 {
		said.Speaker = m.Speakers[0]
	}
	return said, nil
}

func listed(passages ...transcript.Passage) string {
	lines := make([]string, len(passages))
	for i, p := range passages {
		lines[i] = "  " + momentOf(p).String()
	}
	return strings.Join(lines, "\n")
}
