package eval

import (
	"math"
	"math/bits"

	"github.com/blackboard-reports/blackboard/engine/internal/ir"
	"github.com/blackboard-reports/blackboard/engine/internal/value"
)

// A built-in on numbers returns NaN or an infinity when it has no answer, and cause says why.
var unary = map[string]func(x float64) float64{
	"neg": func(x float64) float64 { return 0 - x },
	"not": func(x float64) float64 { return 1 - x },
	"abs": math.Abs, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "exp": math.Exp,
	"ln":    math.Log,
	"log2":  func(x float64) float64 { return snapped(math.Log(x)/math.Ln2, x, 2) },
	"log10": func(x float64) float64 { return snapped(math.Log10(x), x, 10) },
	"sin":   math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	"sign": func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
	"popcount": func(x float64) float64 {
		return bitwise(x, 0, func(a, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) })
	},
}

var binary = map[string]func(a, b float64) float64{
	"pow": math.Pow, "hypot": math.Hypot, "mod": mod, "random": random,
	"min2": func(a, b float64) float64 { return min(a, b) },
	"max2": func(a, b float64) float64 { return max(a, b) },
	// Adding zero turns -0 into 0, which would otherwise flip the angle.
	"atan2":  func(y, x float64) float64 { return math.Atan2(y+0, x+0) },
	"eq":     func(a, b float64) float64 { return truth(equal(a, b)) },
	"ne":     func(a, b float64) float64 { return truth(!equal(a, b)) },
	"lt":     func(a, b float64) float64 { return truth(!atMost(b, a)) },
	"gt":     func(a, b float64) float64 { return truth(!atMost(a, b)) },
	"le":     func(a, b float64) float64 { return truth(atMost(a, b)) },
	"ge":     func(a, b float64) float64 { return truth(atMost(b, a)) },
	"round":  func(x, step float64) float64 { return inSteps(x, step, round) },
	"floor":  func(x, step float64) float64 { return inSteps(x, step, floor) },
	"ceil":   func(x, step float64) float64 { return 0 - inSteps(-x, step, floor) },
	"xor":    func(a, b float64) float64 { return bitwise(a, b, func(a, b uint64) uint64 { return a ^ b }) },
	"bitand": func(a, b float64) float64 { return bitwise(a, b, func(a, b uint64) uint64 { return a & b }) },
	"bitor":  func(a, b float64) float64 { return bitwise(a, b, func(a, b uint64) uint64 { return a | b }) },
	"shr":    func(a, b float64) float64 { return bitwise(a, b, func(a, b uint64) uint64 { return a >> b }) },
	"shl": func(a, b float64) float64 {
		if shifted := math.Ldexp(a, int(min(b, 64))); isBits(a) && isBits(b) && isBits(shifted) {
			return shifted
		}
		return math.NaN()
	},
}

func cause(name string, a, b, result float64) string {
	switch name {
	case "div", "mod":
		if b == 0 {
			return "division by zero"
		}
	case "pow":
		if a == 0 {
			return "division by zero"
		} else if math.IsNaN(result) {
			return "a negative number has no fractional power"
		}
	case "sqrt":
		return "a negative number has no square root"
	case "ln", "log2", "log10":
		return "a logarithm needs a number above zero"
	case "asin", "acos":
		return name + " needs a number from -1 to 1"
	case "round", "floor", "ceil":
		if b <= 0 {
			return "a step must be above zero"
		}
	case "xor", "bitand", "bitor", "shl", "shr", "popcount", "random":
		return name + " works on whole numbers from 0 to 2^53 - 1"
	}
	return tooLarge
}

const tooLarge = "the result is too large to compute"

func finite(x float64) bool { return x-x == 0 }

// undefined passes on a missing operand, and otherwise fails.
func (m *Machine) undefined(n *ir.Node, a, b value.Value, result float64) value.Value {
	if a.IsMissing() {
		return a
	} else if b.IsMissing() {
		return b
	}
	panic(m.failure(n.At, "%s", cause(n.Name, a.Num, b.Num, result)))
}

func compileBuiltin(n *ir.Node, args []code) code {
	if run := compileArithmetic(n, args); run != nil {
		return run
	}
	if f := unary[n.Name]; f != nil {
		x := args[0]
		return func(m *Machine) value.Value {
			a := x(m)
			r := f(a.Num)
			if finite(r) && !a.IsMissing() {
				return value.Number(r)
			}
			return m.undefined(n, a, a, r)
		}
	}
	if f := binary[n.Name]; f != nil {
		x, y := args[0], args[1]
		return func(m *Machine) value.Value {
			a, b := x(m), y(m)
			r := f(a.Num, b.Num)
			if finite(r) && !a.IsMissing() && !b.IsMissing() {
				return value.Number(r)
			}
			return m.undefined(n, a, b, r)
		}
	}
	return compileGeneral(n, args)
}

// compileArithmetic spells out the four operators, since most of a page's time goes to them.
func compileArithmetic(n *ir.Node, args []code) code {
	if len(args) != 2 {
		return nil
	}
	x, y := args[0], args[1]
	switch n.Name {
	case "add":
		return func(m *Machine) value.Value { a, b := x(m), y(m); return m.checked(n, a, b, a.Num+b.Num) }
	case "sub":
		return func(m *Machine) value.Value { a, b := x(m), y(m); return m.checked(n, a, b, a.Num-b.Num) }
	case "mul":
		return func(m *Machine) value.Value { a, b := x(m), y(m); return m.checked(n, a, b, a.Num*b.Num) }
	case "div":
		return func(m *Machine) value.Value { a, b := x(m), y(m); return m.checked(n, a, b, a.Num/b.Num) }
	}
	return nil
}

func (m *Machine) checked(n *ir.Node, a, b value.Value, result float64) value.Value {
	if result-result == 0 {
		return value.Value{Num: result}
	}
	return m.undefined(n, a, b, result)
}

func truth(b bool) float64 { return value.Bool(b).Num }

// snapped makes the logarithm of an exact power whole.
func snapped(log, x, base float64) float64 {
	if whole := math.Round(log); math.Abs(log-whole) < 1e-12 && math.Abs(math.Pow(base, whole)/x-1) < 1e-15 {
		return whole
	}
	return log
}

// equal forgives the rounding of earlier steps, except between whole numbers.
func equal(a, b float64) bool {
	return a == b || math.Abs(a-b) <= 1e-12*max(math.Abs(a), math.Abs(b)) && (a != math.Floor(a) || b != math.Floor(b))
}

func atMost(a, b float64) bool { return a < b || equal(a, b) }

func floor(x float64) float64 {
	if nearest := math.Floor(x + 0.5); math.Abs(x) < 1<<52 && equal(x, nearest) {
		return nearest
	}
	return math.Floor(x)
}

// round sends ties away from zero. 0.35 / 0.1 is a tie, though the float falls just short.
func round(x float64) float64 {
	size := math.Abs(x)
	whole := math.Floor(size)
	if size-whole >= 0.5 || size < 1e9 && equal(size, whole+0.5) {
		whole++
	}
	return math.Copysign(whole, x) + 0
}

func inSteps(x, step float64, whole func(float64) float64) float64 {
	if step <= 0 {
		return math.NaN()
	}
	// Dividing by 10 gives 0.3, where multiplying by 0.1 gives 0.30000000000000004.
	if inverse := 1 / step; inverse == math.Floor(inverse) {
		return whole(x/step) / inverse
	}
	return whole(x/step) * step
}

// mod forgives rounding as floor does, so 0.1 goes into 0.3 with nothing left.
func mod(a, b float64) float64 {
	if isBits(a) && isBits(b) && b > 0 {
		return float64(uint64(a) % uint64(b)) // many times faster than math.Mod
	}
	r, times := math.Mod(a, b), a/b
	if r != 0 && (r < 0) != (b < 0) {
		r += b
	}
	if r == b || math.Abs(times) < 1e9 && equal(times, floor(times)) {
		return 0
	}
	return r + 0
}

func isBits(x float64) bool { return x >= 0 && x < 1<<53 && x == math.Floor(x) }

func bitwise(a, b float64, op func(a, b uint64) uint64) float64 {
	if !isBits(a) || !isBits(b) {
		return math.NaN()
	}
	return float64(op(uint64(a), uint64(b)))
}

// random feeds the low and high words of seed, then of i, through MurmurHash3's 32-bit finaliser.
func random(seed, i float64) float64 {
	if !isBits(seed) || !isBits(i) {
		return math.NaN()
	}
	var h uint32
	for _, word := range [...]uint64{uint64(seed), uint64(seed) >> 32, uint64(i), uint64(i) >> 32} {
		h = (h + 0x9e3779b9) ^ uint32(word)
		h = (h ^ h>>16) * 0x85ebca6b
		h = (h ^ h>>13) * 0xc2b2ae35
		h ^= h >> 16
	}
	return float64(h) / (1 << 32)
}
