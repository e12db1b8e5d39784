package bundle

import (
	"slices"
	"strings"
)

// esbuild doesn't lower light-dark(), which Safari lacks before 17.5. So each rule that bears on it
// is followed by a stand-in, which only such a browser reads.
//
// There, color-scheme also sets two switches. One is `initial`, so that var() gives its fallback, and
// the other is empty, so `var(--if-light,A) var(--if-dark,B)` is A or B. A custom property that holds
// such a pair is settled where it is declared, and not where it is used. It is therefore declared
// again on each element below that sets its own color-scheme, as a board does.
const (
	lightDark   = "light-dark("
	unsupported = "@supports not (color:light-dark(red,red))"
	toLight     = "--if-light:initial;--if-dark: ;"
	toDark      = "--if-light: ;--if-dark:initial;"
)

var groupingRules = []string{"@media", "@supports", "@container", "@layer"}

// addLightDarkFallbacks takes a stylesheet that esbuild has minified, and so has no nested selectors.
func addLightDarkFallbacks(css string) string {
	if !strings.Contains(css, lightDark) {
		return css
	}
	var schemes []string
	paired := map[string]bool{}
	afterEachRule(css, func(selector string, declarations []string) string {
		for _, declaration := range declarations {
			property, value, _ := strings.Cut(declaration, ":")
			if property == "color-scheme" && !slices.Contains(schemes, selector) {
				schemes = append(schemes, selector)
			}
			if strings.HasPrefix(property, "--") && strings.Contains(value, lightDark) {
				paired[property] = true
			}
		}
		return ""
	})
	return afterEachRule(css, func(selector string, declarations []string) string {
		var lowered, inherited, scheme string
		for _, declaration := range declarations {
			property, value, _ := strings.Cut(declaration, ":")
			declaration = withSwitches(declaration) + ";"
			lowered += declaration
			if paired[property] {
				inherited += declaration
			}
			if property == "color-scheme" {
				scheme = value
			}
		}
		fallback := switchesFor(selector, scheme)
		if strings.Contains(lowered, "var(--if-light,") {
			fallback += selector + "{" + lowered + "}"
		}
		if inherited != "" {
			fallback += ":where(" + selector + ") :where(" + strings.Join(schemes, ",") + "){" + inherited + "}"
		}
		if fallback == "" {
			return ""
		}
		return unsupported + "{" + fallback + "}"
	})
}

// switchesFor returns the rules that do what a value of color-scheme does.
func switchesFor(selector, scheme string) string {
	light, dark := selector+"{"+toLight+"}", selector+"{"+toDark+"}"
	switch {
	case scheme == "":
		return ""
	case !strings.Contains(scheme, "dark"):
		return light
	case !strings.Contains(scheme, "light"):
		return dark
	}
	return light + "@media (prefers-color-scheme:dark){" + dark + "}"
}

// withSwitches rewrites each light-dark() in a declaration.
func withSwitches(declaration string) string {
	before, call, found := strings.Cut(declaration, lightDark)
	arguments, after, closed := cutOutside(call, ')')
	light, dark, isPair := cutOutside(arguments, ',')
	if !found || !closed || !isPair {
		return declaration
	}
	return before + "var(--if-light," + withSwitches(light) + ") var(--if-dark," + withSwitches(dark) + ")" + withSwitches(after)
}

// afterEachRule returns a stylesheet with what add returns put after each style rule.
func afterEachRule(css string, add func(selector string, declarations []string) string) string {
	var out strings.Builder
	for {
		head, rest, found := cutOutside(css, '{')
		body, rest, closed := cutOutside(rest, '}')
		if !found || !closed {
			return out.String() + css
		}
		css = rest
		prelude := withoutStatements(head)
		if slices.ContainsFunc(groupingRules, func(name string) bool { return strings.HasPrefix(prelude, name) }) {
			body = afterEachRule(body, add)
		}
		out.WriteString(head + "{" + body + "}")
		if !strings.HasPrefix(prelude, "@") {
			out.WriteString(add(prelude, splitOutside(body, ';')))
		}
	}
}

// withoutStatements drops what may come before a rule: an @import, or a licence in a comment.
func withoutStatements(head string) string {
	statements := splitOutside(head, ';')
	prelude := strings.TrimSpace(statements[len(statements)-1])
	for strings.HasPrefix(prelude, "/*") {
		_, rest, _ := strings.Cut(prelude, "*/")
		prelude = strings.TrimSpace(rest)
	}
	return prelude
}

func splitOutside(css string, separator byte) []string {
	var parts []string
	for more := true; more; {
		var part string
		part, css, more = cutOutside(css, separator)
		parts = append(parts, part)
	}
	return parts
}

// cutOutside is strings.Cut, at the first separator that is outside all brackets, strings and comments.
func cutOutside(css string, separator byte) (before, after string, found bool) {
	depth := 0
	var quote byte
	for i := 0; i < len(css); i++ {
		switch c := css[i]; {
		case c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case strings.HasPrefix(css[i:], "/*!"):
			i += max(0, strings.Index(css[i:], "*/"))
		case c == separator && depth == 0:
			return css[:i], css[i+1:], true
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return css, "", false
}
