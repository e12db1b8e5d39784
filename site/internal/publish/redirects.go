package publish

import (
	"fmt"
	"strings"
)

// A Redirect sends readers from one path to another. Both are like [Entry.Path].
type Redirect struct{ From, To string }

// Redirects returns Netlify's _redirects file.
func Redirects(site Site, redirects []Redirect) []byte {
	var rules []byte
	for _, r := range redirects {
		// Netlify normalises the last slash and the case of a path, so such a rule would loop.
		if strings.EqualFold(strings.Trim(r.From, "/"), strings.Trim(r.To, "/")) {
			continue
		}
		// Without "!", the redirect page that other hosts need would hide the rule.
		rules = fmt.Appendf(rules, "%s %s 301!\n", site.hostPath(r.From), site.hostPath(r.To))
	}
	return rules
}
