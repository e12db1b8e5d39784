package build

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/blackboard-reports/blackboard/internal/source"
	"github.com/blackboard-reports/blackboard/site/internal/front"
	"github.com/blackboard-reports/blackboard/site/internal/transcript"
)

// An author may link to a little before the words, and players differ by a few seconds.
const timeSlack = 30 * time.Second

type transcriptFile struct {
	transcript *transcript.Transcript
	problems   []source.Problem
}

// An Episode is what the commands that start essays need to know of one.
type Episode struct {
	Title      string
	Transcript *transcript.Transcript // nil if it has none that can be read
	Claims     []Claim
}

// A Claim is an essay's quote.
type Claim struct{ Path, Quote string }

func (n *node) folder() string {
	if isIndex(n.page.Path) {
		return path.Dir(n.page.Path)
	}
	return strings.TrimSuffix(n.page.Path, path.Ext(n.page.Path))
}

// Episodes lists the folders of the site's episodes.
func (s *Site) Episodes() []string {
	var folders []string
	for _, n := range s.nodes {
		if n.page.Episode != nil {
			folders = append(folders, n.folder())
		}
	}
	return folders
}

// Episode returns the episode in a folder, or nil.
func (s *Site) Episode(folder string) *Episode {
	i := slices.IndexFunc(s.nodes, func(n *node) bool { return n.page.Episode != nil && n.folder() == folder })
	if i < 0 {
		return nil
	}
	episode := &Episode{Title: s.nodes[i].data.Title, Transcript: s.nodes[i].transcript}
	for _, essay := range s.nodes[i].essays() {
		if essay.claim != nil {
			episode.Claims = append(episode.Claims, Claim{essay.page.Path, essay.claim.Quote})
		}
	}
	return episode
}

func (s *Site) checkQuotes(known map[string]*transcriptFile) {
	read := map[*node]bool{}
	for _, n := range s.nodes {
		episode := n.episode()
		if episode == nil {
			continue
		}
		if link := episode.page.Episode.Transcript; !read[episode] && link.URL != "" {
			read[episode], episode.transcript = true, s.readTranscript(link, known)
		}
		c := n.claim
		if c != nil && c.Quote != "" && episode.transcript != nil {
			s.checkQuote(c, episode.transcript)
		}
		if length := episode.page.Episode.Duration; c != nil && length > 0 && c.At > length {
			s.report.Errorf(s.span(c.TimeAt), "this moment, at %s, is after the episode ends at %s", clock(c.At), clock(length))
		}
	}
}

func (s *Site) readTranscript(link front.Link, known map[string]*transcriptFile) *transcript.Transcript {
	if strings.Contains(link.URL, "://") {
		s.report.Errorf(s.span(link.At), "`transcript` must be a file in the site").Hint("save it beside this page, or put its address in `links`")
		return nil
	}
	name, _ := source.Resolve(link.At.Path, link.URL)
	if known[name] == nil {
		var report source.Report
		file := source.Open(s.options.Content, s.span(link.At), link.URL, &report)
		if file == nil {
			s.report.Add(report.Problems()...)
			return nil
		}
		parsed := transcript.Parse(file, &report)
		known[name] = &transcriptFile{parsed, report.Problems()}
	}
	s.report.Add(known[name].problems...)
	return known[name].transcript
}

// checkQuote finds the quote, and fills in or checks its speaker and time.
func (s *Site) checkQuote(c *front.Claim, t *transcript.Transcript) {
	passages := t.Find(c.Quote)
	if len(passages) == 0 {
		entry := s.report.Errorf(s.span(c.QuoteAt), "this quote is not in the transcript")
		if nearest, ok := t.Nearest(c.Quote); ok {
			entry.Notef("the nearest passage, at %s, is: %s", source.Place(nearest.At), source.Printable(nearest.Text))
		}
		entry.Hint("quote the words as they were said; mark an omission with `…` and an insertion with `[brackets]`")
		return
	}
	bySpeaker := func(p transcript.Passage) bool {
		return c.Speaker == "" || len(p.Speakers) == 0 || slices.ContainsFunc(p.Speakers, func(name string) bool { return transcript.SameSpeaker(name, c.Speaker) })
	}
	inTime := func(p transcript.Passage) bool {
		return !c.Timed || !p.Timed || c.At >= p.Start-timeSlack && (p.End == 0 || c.At <= p.End+timeSlack)
	}
	// If it was said more than once, the best match stands.
	best := slices.IndexFunc(passages, func(p transcript.Passage) bool { return bySpeaker(p) && inTime(p) })
	if best < 0 {
		best = max(0, slices.IndexFunc(passages, inTime), slices.IndexFunc(passages, bySpeaker))
	}
	p := passages[best]
	speakers := strings.Join(p.Speakers, " and ")
	if !bySpeaker(p) {
		s.report.Errorf(s.span(c.SpeakerAt), "the transcript gives this quote to %s, not %s", source.Brief(speakers), source.Brief(c.Speaker)).
			Notef("it is at %s", source.Place(p.At)).Hint("correct the name here or there, or leave `speaker` out")
	}
	if !inTime(p) {
		s.report.Errorf(s.span(c.TimeAt), "the transcript has this quote at %s, not %s", clock(p.Start), clock(c.At)).
			Notef("it is at %s", source.Place(p.At)).Hintf("write `at = %q`, or leave `at` out", clock(p.Start))
	}
	if c.Speaker == "" {
		c.Speaker = speakers
	}
	if !c.Timed && p.Timed {
		c.At, c.Timed = p.Start, true
	}
}
