package quick

import (
	"maps"
	"slices"
	"strings"
)

// A kind is Temml's name for a node's role, which decides the spacing of its neighbours.
type kind int

const (
	start kind = iota // nothing comes before
	letter
	ordinary
	binary
	relation
	opening
	closing
	punctuation
	dots
	space
	group
	bracketed // ( … )
	stretched // \left( … \right)
	operator
	operatorName
	scripted
	fraction
	root
	accented
	font
	text
)

type symbol struct {
	kind kind
	char string
}

var symbols = func() map[string]symbol {
	table := map[string]symbol{}
	for k, pairs := range map[kind]string{
		letter: `\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \iota ι \kappa κ \lambda λ \mu μ
			\nu ν \xi ξ \pi π \rho ρ \sigma σ \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω
			\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Phi Φ \Psi Ψ \Omega Ω`,
		ordinary: `/ / . . | | \| ‖ \% % \$ $ \# # \infty ∞ \partial ∂ \ell ℓ \hbar ℏ \top ⊤ \forall ∀`,
		binary:   `+ + - − * ∗ \times × \cdot ⋅ \div ÷ \pm ± \mp ∓ \otimes ⊗ \odot ⊙ \circ ∘ \ast ∗ \star ⋆ \cup ∪ \cap ∩`,
		relation: `= = < &lt; > &gt; : : \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \neq ≠ \approx ≈ \sim ∼ \simeq ≃ \equiv ≡ \propto ∝
			\ll ≪ \gg ≫ \in ∈ \subset ⊂ \to → \rightarrow → \leftarrow ← \Rightarrow ⇒ \mid |`,
		opening:     `\nabla ∇`,
		closing:     `! ! ) ) ] ] \} } \rfloor ⌋ \rceil ⌉ \rangle ⟩`,
		punctuation: `, , ; ;`,
		dots:        `\ldots … \cdots ⋯`,
	} {
		for fields := strings.Fields(pairs); len(fields) > 0; fields = fields[2:] {
			table[fields[0]] = symbol{k, fields[1]}
		}
	}
	for _, c := range letters {
		table[string(c)] = symbol{letter, string(c)}
	}
	for _, c := range digits {
		table[string(c)] = symbol{ordinary, string(c)}
	}
	return table
}()

const (
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
	thin    = "0.1667em"
)

var (
	// Each opening bracket's character, and the token that closes it.
	brackets = map[string]struct{ char, closer string }{
		"(": {"(", ")"}, "[": {"[", "]"}, `\{`: {"{", `\}`}, `\lfloor`: {"⌊", `\rfloor`}, `\lceil`: {"⌈", `\rceil`}, `\langle`: {"⟨", `\rangle`},
	}
	// A function's name has no space between it and one of these.
	delimiters = strings.Fields(`( ) [ ] \{ \} \lfloor \rfloor \lceil \rceil \langle \rangle < > / | \| . \left \right`)

	spaces    = map[string]string{`\,`: thin, `\:`: "0.2222em", `\;`: "0.2778em", `\quad`: "1em", `\qquad`: "2em"}
	accents   = map[string]string{`\hat`: "ˆ", `\bar`: "‾", `\tilde`: "~", `\dot`: "˙"}
	bigSigns  = map[string]string{`\sum`: "∑", `\prod`: "∏", `\int`: "∫"}
	functions = strings.Fields(`\arccos \arcsin \arctan \arg \cos \cosh \dim \exp \lg \ln \log \sin \sinh \tan \tanh`)
	// In a display, the scripts of these go above and below.
	withLimits = strings.Fields(`\sum \prod \det \gcd \inf \lim \max \min \Pr \sup`)

	// A root over one of these is kept from shrinking.
	shortLetters = strings.Fields(`a c e m n o r s u v w x z \alpha \epsilon \iota \kappa \nu \omega \pi \tau`)
)

// Commands lists the everyday commands, for suggesting one after a misspelling.
func Commands() []string {
	names := strings.Fields(`\frac \dfrac \tfrac \sqrt \text \mathrm \operatorname \left \right \quad \hat \bar \tilde \int`)
	names = slices.Concat(names, functions, withLimits, slices.Sorted(maps.Keys(symbols)))
	return slices.DeleteFunc(names, func(name string) bool { return len(name) < 3 })
}

// slant names the class by which Temml's stylesheet moves a mark clear of an italic letter.
func slant(token string) string {
	switch {
	case len(token) != 1:
	case strings.Contains("DHKLUcegorsuvxyz", token):
		return "sml"
	case strings.Contains("BCEFGIMNOPQRSTXZlpqtw", token):
		return "med"
	case strings.Contains("AJdf", token):
		return "lrg"
	}
	return ""
}
