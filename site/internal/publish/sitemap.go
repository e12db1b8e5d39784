package publish

import "encoding/xml"

type urlSet struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
	Modified string `xml:"lastmod,omitempty"`
}

// Sitemap returns sitemap.xml, with the entries in the order given.
func Sitemap(site Site, entries []Entry) []byte {
	root := URL(site, "")
	set := urlSet{URLs: make([]sitemapURL, len(entries))}
	for i := range entries {
		set.URLs[i] = sitemapURL{root + escapePath(entries[i].Path), timestamp(entries[i].Date)}
	}
	return xmlDocument(set)
}

// Robots returns robots.txt. It names the sitemap only if the site has an
// address, since a relative one is an error there.
func Robots(site Site) []byte {
	rules := "User-agent: *\nAllow: /\n"
	if site.hasAddress() {
		rules += "\nSitemap: " + URL(site, "sitemap.xml") + "\n"
	}
	return []byte(rules)
}
