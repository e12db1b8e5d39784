package tex

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/blackboard-reports/blackboard/site/internal/tex/quick"
)

var rounds = flag.Int("formulas", 600, "how many random formulas to compare with Temml")

var (
	everyday = []string{
		`t = \max\left(\frac{2 B N}{F}, \frac{w N + B L k}{W}\right)`,
		`\sum_{i=1}^{n} x_i^2 \le 12.5 \cdot \sqrt{\alpha + \beta}`,
		`C \approx 6 N D \quad \text{FLOP per run}`,
		`L(N, D) = E + \frac{A}{N^\alpha} + \frac{B}{D^\beta}`,
		`t_\text{mem} = 1{,}000\,\mathrm{ms} \times {` + string(rune(firstMark)) + `}`,
		`\hat y' = \operatorname{softmax}(W x) - \log_2 \lceil n \rceil`,
	}
	commonTokens = strings.Fields(`a x f F A b 1 2 0 . , {,} + - = < : | / ! ' \, \quad \text{a} \text{b} \log \max \sum \operatorname{f}`)
	rareTokens   = append(strings.Fields(`\alpha \beta \gamma \delta \epsilon \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi \pi
		\rho \sigma \tau \upsilon \phi \varphi \chi \psi \omega \Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Phi \Psi \Omega \| \% \$ \# \infty
		\partial \ell \hbar \top \forall * \times \cdot \div \pm \mp \otimes \odot \circ \ast \star \cup \cap > \le \leq \ge \geq \ne \neq \approx
		\sim \simeq \equiv \propto \ll \gg \in \subset \to \rightarrow \leftarrow \Rightarrow \mid \nabla ) ] \} \rfloor \rceil \rangle ; \ldots
		\cdots \: \; \qquad \prod \int \arccos \arcsin \arctan \arg \cos \cosh \dim \exp \lg \ln \sin \sinh \tan \tanh \det \gcd \inf \lim \min
		\Pr \sup \mathrm{d} \mathrm{ms} \operatorname{erf} \text{1.5,a-b/(c):} \text{7} ( { } ^ _ & % \right \frac`),
		`\text{ per run }`, `\text{ }`, "\n", "{"+string(rune(firstMark))+"}", "e\u0301")
	frames = strings.Fields(`{@} (@) [@] \{@\} \lfloor@\rfloor \lceil@\rceil \langle@\rangle \left(@\right) \left|@\right. \left\{@\right\|
		\left]@\right] \frac{@}{@} \frac{@}{@} \frac@@ \dfrac{@}{@} \tfrac{@}{@} \sqrt{@} \hat{@} \bar@ \tilde{@} \dot{@}
		@^@ @_@ @^{@} @^{@} @_{@} @_{@}^{@} @^@_@`)
)

func randomTeX(random *rand.Rand, depth int) string {
	pick := func(choices []string) string { return choices[random.IntN(len(choices))] }
	var tex string
	for range 1 + random.IntN(2+depth) {
		piece := pick(commonTokens)
		switch n := random.IntN(10); {
		case n < 3 && depth > 0:
			for piece = strings.ReplaceAll(pick(frames), "@", " @"); strings.Contains(piece, "@"); {
				piece = strings.Replace(piece, "@", randomTeX(random, depth-1), 1)
			}
		case n == 3:
			piece = pick(rareTokens)
		}
		if tex += piece; random.IntN(4) == 0 || strings.LastIndexByte(piece, '\\') > strings.LastIndexAny(piece, "{} ") {
			tex += " "
		}
	}
	return tex
}

// compare reports whether the quick path took the formula.
func compare(t *testing.T, tex string, display bool) bool {
	t.Helper()
	got, ok := quick.Render(tex, display)
	if !ok {
		return false
	}
	if want, err := runTemml(argumentFor(tex, display)); got != want {
		same := 0
		for same < min(len(got), len(want)) && got[same] == want[same] {
			same++
		}
		same = max(0, same-60)
		t.Fatalf("%q, display %v\nquick …%.200s\nTemml …%.200s %v", tex, display, got[same:], want[same:], err)
	}
	return true
}

func TestQuickPathTakesEverydayFormulas(t *testing.T) {
	for _, tex := range everyday {
		if !compare(t, tex, true) || !compare(t, tex, false) {
			t.Errorf("it declines %s", tex)
		}
	}
}

func TestQuickPathAgreesOnEveryToken(t *testing.T) {
	for _, token := range append(strings.Split("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", ""), rareTokens...) {
		compare(t, strings.ReplaceAll(`a @ b \ln @ \sqrt{@ } \hat{@ } @ ^2`, "@", token), true)
	}
}

func TestQuickPathAgreesOnRandomFormulas(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(1, 2)), 0
	for i := range *rounds {
		if compare(t, randomTeX(random, 1+i%3), i%2 == 0) {
			taken++
		}
	}
	if taken < *rounds/3 {
		t.Errorf("only %d of %d formulas were compared", taken, *rounds)
	}
	t.Logf("compared %d", taken)
}

func BenchmarkQuick(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		quick.Render(everyday[i%len(everyday)], true)
	}
}

func BenchmarkTemml(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		if _, err := runTemml(argumentFor(everyday[i%len(everyday)], true)); err != nil {
			b.Fatal(err)
		}
	}
}
