package pagetest

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A reader's calculator. It knows how mathematics is written, and nothing of the engine.

// A figure is a number as it was printed.
type figure struct {
	value, place float64 // in base units; place is that of its last significant digit
	digits       int
}

var (
	printed = regexp.MustCompile(`^(−?)\$?([\d,]+)(?:\.(\d+))?(?: × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+))?( thousand| million| billion| trillion| quadrillion)?(%| [a-zA-Zµ]+)?$`)
	lowered = strings.NewReplacer("⁻", "-", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
	powers  = map[string]int{
		"": 0, " thousand": 3, " million": 6, " billion": 9, " trillion": 12, " quadrillion": 15, "%": -2,
		" aW": -18, " fW": -15, " pW": -12, " nW": -9, " µW": -6, " mW": -3, " W": 0, " kW": 3, " MW": 6, " GW": 9, " TW": 12, " PW": 15, " EW": 18,
	}
)

func readFigure(text string) figure {
	parts := printed.FindStringSubmatch(strings.ReplaceAll(text, "\u00a0", " "))
	if parts == nil {
		panic(fmt.Sprintf("can't read %q", text))
	}
	prefix, known := powers[parts[6]]
	if !known {
		panic(fmt.Sprintf("can't read the unit of %q", text))
	}
	exponent, _ := strconv.Atoi(lowered.Replace(parts[4]))
	digits := strings.ReplaceAll(parts[2], ",", "") + parts[3]
	power := exponent + powers[parts[5]] + prefix - len(parts[3])
	value, _ := strconv.ParseFloat(strings.Replace(parts[1], "−", "-", 1)+digits+"e"+strconv.Itoa(power), 64)
	// Zeros that end a whole number may only be holding its places, but three digits always count.
	digits = strings.TrimLeft(digits, "0")
	for parts[3] == "" && len(digits) > 3 && strings.HasSuffix(digits, "0") {
		digits, power = digits[:len(digits)-1], power+1
	}
	return figure{value, math.Pow10(power), len(digits)}
}

type mathElement struct {
	XMLName  xml.Name
	Text     string        `xml:",chardata"`
	Children []mathElement `xml:",any"`
}

// tokens spells a formula out as one would key it in. A fraction and an exponent are grouped by
// their layout, but the base of a power only by the brackets that are shown.
func (e mathElement) tokens() []string {
	group := func(i int) []string { return append(append([]string{"("}, e.Children[i].tokens()...), ")") }
	var tokens []string
	switch e.XMLName.Local {
	case "mfrac":
		return append(append(append(append([]string{"("}, group(0)...), "/"), group(1)...), ")")
	case "msup":
		return append(append(e.Children[0].tokens(), "^"), group(1)...)
	case "msqrt":
		return append([]string{"√"}, group(0)...)
	case "mn":
		return numberTokens(e.Text)
	case "mo", "mi":
		return []string{e.Text}
	}
	for _, child := range e.Children {
		tokens = append(tokens, child.tokens()...)
	}
	return tokens
}

// numberTokens keeps a sign, a power of ten and a unit apart from the digits, as the eye does.
func numberTokens(text string) []string {
	if inner, bracketed := strings.CutPrefix(text, "("); bracketed {
		return append(append([]string{"("}, numberTokens(strings.TrimSuffix(inner, ")"))...), ")")
	}
	if rest, negative := strings.CutPrefix(text, "−"); negative {
		return append([]string{"−"}, numberTokens(rest)...)
	}
	if strings.ContainsAny(text, " \u00a0%") {
		return []string{text, "with more after its digits"}
	}
	return []string{text}
}

type calculator struct{ tokens []string }

// recompute gives the value of some MathML. It panics at what a reader could take two ways.
func recompute(mathML string) float64 {
	var root mathElement
	if err := xml.Unmarshal([]byte("<math>"+strings.ReplaceAll(mathML, "&nbsp;", "\u00a0")+"</math>"), &root); err != nil {
		panic(err)
	}
	c := &calculator{root.tokens()}
	value := c.sum()
	if len(c.tokens) > 0 {
		panic(fmt.Sprint("left over: ", c.tokens))
	}
	return value
}

func (c *calculator) take(token string) bool {
	found := len(c.tokens) > 0 && c.tokens[0] == token
	if found {
		c.tokens = c.tokens[1:]
	}
	return found
}

func (c *calculator) sum() float64 {
	sign := 1.0
	if c.take("−") {
		sign = -1
	}
	for total := sign * c.product(); ; {
		switch {
		case c.take("+"):
			total += c.product()
		case c.take("−"):
			total -= c.product()
		default:
			return total
		}
	}
}

func (c *calculator) product() float64 {
	for total := c.power(); ; {
		switch {
		case c.take("×"):
			total *= c.power()
		case c.take("/"):
			total /= c.power()
		default:
			return total
		}
	}
}

func (c *calculator) power() float64 {
	base := c.atom()
	isCompound := c.take("with more after its digits")
	if !c.take("^") {
		return base
	}
	if isCompound {
		panic("a power of a number with no brackets around it")
	}
	return math.Pow(base, c.atom())
}

func (c *calculator) atom() float64 {
	switch {
	case c.take("("):
		defer c.take(")")
		return c.sum()
	case c.take("|"):
		defer c.take("|")
		return math.Abs(c.sum())
	case c.take("√"):
		return math.Sqrt(c.atom())
	case c.take("ln"):
		return math.Log(c.atom())
	}
	text := c.tokens[0]
	c.tokens = c.tokens[1:]
	return readFigure(text).value
}

// redo says what is wrong with a line, if its numbers don't give its result to one in the last place.
func redo(numbers, result string) (problem string) {
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Sprint(cause)
		}
	}()
	got, shown := recompute(numbers), readFigure(result)
	if !(math.Abs(got-shown.value) <= shown.place*(1+1e-9)) {
		return fmt.Sprintf("its numbers give %v, and it shows %s", got, result)
	}
	return ""
}
