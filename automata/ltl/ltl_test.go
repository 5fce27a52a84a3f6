package ltl

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
)

const plenty = 1 << 28

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// randomText draws a formula with every operator, often leaving brackets to precedence.
func randomText(r *rand.Rand, size int, atoms string) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	switch {
	case size <= 1 && r.IntN(25) == 0:
		return pick("true", "false", "(1)", "(0)")
	case size <= 1:
		return pick(strings.Split(atoms, "")...)
	case size == 2 || r.IntN(5) < 2:
		return pick("!", "!", "X", "X", "F", "F", "G", "G", "GF", "FG", "[]", "<>", pick("X[2]", "F[1:2]", "G[0..2]", "F[1:]", "X[!]", "~")) + randomText(r, size-1, atoms)
	}
	left := 1 + r.IntN(size-2)
	infix := pick("&", "&&", "|", "||", "U", "U", "R", "W", "M", pick("->", "=>", "<->", "xor", "^", "V", "+", "*"))
	text := randomText(r, left, atoms) + " " + infix + " " + randomText(r, size-1-left, atoms)
	if r.IntN(4) > 0 {
		return "(" + text + ")"
	}
	return text
}

// padding sometimes adds idle inputs, enough to change the order of the tableau's variables.
func padding(r *rand.Rand) string {
	if r.IntN(3) > 0 {
		return ""
	}
	return "(true | " + family("idle#", "|", fewInputs) + ") & "
}

func randomLasso(r *rand.Rand, width, longest int) automata.Lasso {
	letters, rarity := make(automata.Word, 1+r.IntN(longest)), 2+r.IntN(longest)
	letter := automata.NthLetter(width, r.Uint64())
	for i := range letters {
		if r.IntN(rarity) < 2 {
			letter = automata.NthLetter(width, r.Uint64())
		}
		letters[i] = letter
	}
	loop := r.IntN(len(letters))
	return automata.Lasso{Prefix: letters[:loop], Cycle: letters[loop:]}
}

func shortLassos(width, longest int) (lassos []automata.Lasso) {
	for size := 1; size <= longest; size++ {
		for n := range uint64(1) << (width * size) {
			letters := make(automata.Word, size)
			for i := range letters {
				letters[i] = automata.NthLetter(width, n>>(width*i))
			}
			for loop := range size {
				if lasso := (automata.Lasso{Prefix: letters[:loop], Cycle: letters[loop:]}); lasso.IsShortest() {
					lassos = append(lassos, lasso)
				}
			}
		}
	}
	return lassos
}

// byDefinition evaluates a node at every position by looking ahead.
func byDefinition(f *Formula, index int, lasso automata.Lasso) []bool {
	n, values := f.nodes[index], make([]bool, lasso.Size())
	var operands [][]bool
	for _, operand := range n.operands {
		operands = append(operands, byDefinition(f, operand, lasso))
	}
	at := func(position int) bool {
		holding := 0
		for _, operand := range operands {
			if operand[position] {
				holding++
			}
		}
		switch n.op {
		case opTrue, opFalse:
			return n.op == opTrue
		case opAtom:
			return lasso.At(position).Has(n.input)
		case opNot:
			return holding == 0
		case opAnd:
			return holding == len(operands)
		case opOr:
			return holding > 0
		case opXor:
			return holding%2 == 1
		case opEquivalent:
			return holding != 1
		case opImplies:
			return !operands[0][position] || operands[1][position]
		}
		for ahead := 0; ahead <= lasso.Size()+max(n.from, n.to); ahead, position = ahead+1, lasso.After(position) {
			first, last := operands[0][position], operands[len(operands)-1][position]
			switch n.op {
			case opUntil, opWeakUntil:
				if last || !first {
					return last
				}
			case opRelease, opStrongRelease:
				if !last || first {
					return last
				}
			default:
				if ahead >= n.from && (n.to == unbounded || ahead <= n.to) && first != (n.op == opAlways) {
					return first
				}
			}
		}
		return n.op == opAlways || n.op == opWeakUntil || n.op == opRelease
	}
	for position := range values {
		values[position] = at(position)
	}
	return values
}

func TestHoldsFollowsTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 4000 {
		f := must(Parse(randomText(r, 1+r.IntN(14), "abc")))
		lasso := randomLasso(r, len(f.Inputs()), []int{5, 66, 200}[i%3])
		if want := byDefinition(f, len(f.nodes)-1, lasso)[0]; f.Holds(lasso) != want || f.Not().Holds(lasso) == want {
			t.Fatalf("%v on %v should be %v", f, lasso, want)
		}
	}
}

func TestAutomataAgreeWithHolds(t *testing.T) {
	ctx, r := t.Context(), rand.New(rand.NewPCG(2, 2))
	lassos := [][]automata.Lasso{shortLassos(0, 1), shortLassos(1, 5), shortLassos(2, 3), shortLassos(3, 2)}
	for i := range 1800 {
		text := randomText(r, 1+r.IntN(16), "abc"[:1+r.IntN(3)])
		if i%3 == 0 {
			text = nestedText(r, 2+r.IntN(4))
		}
		f := must(Parse(padding(r) + "(" + text + ")"))
		width := len(f.Inputs())
		var tried []automata.Lasso
		if width < len(lassos) {
			tried = slices.Clip(lassos[width])
		}
		for range 20 {
			tried = append(tried, randomLasso(r, width, 8))
		}
		buchi, deterministic := must(f.Automaton(ctx, plenty)), must(f.Deterministic(ctx, plenty))
		if !must(deterministic.Deterministic(ctx)) {
			t.Fatalf("%v: not deterministic", f)
		}
		if !isGeneralisedBuchi(buchi) {
			t.Fatalf("%v has the acceptance %v", f, buchi.Acceptance)
		}
		for _, lasso := range tried {
			if want := f.Holds(lasso); must(buchi.Accepts(ctx, lasso)) != want || must(deterministic.Accepts(ctx, lasso)) != want {
				t.Fatalf("%v on %v should be %v", f, lasso, want)
			}
		}
		opposite := must(f.Not().Automaton(ctx, plenty))
		if lasso := common(t, buchi, opposite, true); lasso != nil {
			t.Fatalf("%v and its negation both accept %v", f, lasso)
		}
		if lasso := common(t, buchi, deterministic, false); lasso != nil {
			t.Fatalf("%v: only the nondeterministic automaton accepts %v", f, lasso)
		}
		if lasso := common(t, opposite, deterministic, true); lasso != nil {
			t.Fatalf("%v: the deterministic automaton accepts %v", f, lasso)
		}
	}
}

// common returns a stream that a accepts, and on which b has a run with that verdict.
func common(t *testing.T, a, b *automata.Automaton, verdict bool) *automata.Lasso {
	wires := automata.SameWires(len(a.Inputs))
	product, accepts, err := automata.Product(t.Context(), a.Inputs, []automata.Factor{{Automaton: a, Wires: wires}, {Automaton: b, Wires: wires}}, plenty)
	if err != nil {
		t.Fatal(err)
	}
	if !verdict {
		accepts[1] = accepts[1].Not()
	}
	return must(product.FindLasso(t.Context(), automata.AllOf(accepts...)))
}

func TestCounterexampleAgreesWithAutomata(t *testing.T) {
	ctx, r := t.Context(), rand.New(rand.NewPCG(3, 3))
	implications := 0
	for range 4000 {
		left, right := padding(r)+"("+randomText(r, 1+r.IntN(22), "abc"[r.IntN(3):])+")", randomText(r, 1+r.IntN(12), "abc"[r.IntN(3):])
		difference := must(Parse("(" + left + ") & !(" + right + ")"))
		lasso := must(Counterexample(ctx, must(Parse(left)), must(Parse(right)), plenty))
		empty := len(must(difference.Automaton(ctx, plenty)).Start) == 0
		if (lasso == nil) != empty || lasso != nil && !difference.Holds(*lasso) {
			t.Fatalf("%s against %s gives %v", left, right, lasso)
		}
		for i := 0; lasso == nil && i < 30; i++ {
			if missed := randomLasso(r, len(difference.Inputs()), 6); difference.Holds(missed) {
				t.Fatalf("%s against %s misses %v", left, right, missed)
			}
		}
		if empty {
			implications++
		}
	}
	if implications < 400 {
		t.Errorf("only %d of the pairs test a proof", implications)
	}
}

// family joins copies of a pattern in which # is the copy's number.
func family(pattern, connective string, copies int) string {
	parts := make([]string, copies)
	for i := range parts {
		parts[i] = "(" + strings.ReplaceAll(pattern, "#", fmt.Sprint(i)) + ")"
	}
	return strings.Join(parts, connective)
}

func TestManyConjunctsStaySmall(t *testing.T) {
	const little = 1 << 24
	ctx, r := t.Context(), rand.New(rand.NewPCG(4, 4))
	for _, text := range []string{family("GFa#", "&", 20), family("FGa#", "|", 20), family("FGa#", "&", 20), "G!b & " + family("GF(a# & Xa#)", "&", 20)} {
		f := must(Parse(text))
		for _, a := range []*automata.Automaton{must(f.Automaton(ctx, little)), must(f.Deterministic(ctx, little))} {
			if len(a.To) > 1000 {
				t.Errorf("%s has %d edges", text, len(a.To))
			}
			for range 200 {
				if lasso := randomLasso(r, len(f.Inputs()), 20); must(a.Accepts(ctx, lasso)) != f.Holds(lasso) {
					t.Fatalf("%s is wrong on %v", text, lasso)
				}
			}
		}
	}
	for _, c := range []struct {
		left, right string
		implies     bool
	}{
		{family("GFa# -> GFb#", "&", 40), family("G(Fb# | FG!a#)", "&", 40), true},
		{family("GFa# -> GFb#", "&", 40), family("GFa# -> GFb#", "&", 41), false},
		{family("G(a# -> Fb#)", "&", 40), family("GFa# -> GFb#", "&", 40), true},
		{family("GFa# -> GFb#", "&", 40), family("G(a# -> Fb#)", "&", 40), false},
		{family("GFa# & GF!a#", "&", 40), "FG b", false},
		{family("a#", "U", 60), family("Fa#", "|", 60), true},
		{family("Fa#", "&", 40), family("Ga#", "|", 40), false},
		{family("Fa#", "<->", 40), "!(" + family("Fa#", "xor", 40) + ")", true},
	} {
		lasso, err := Counterexample(ctx, must(Parse(c.left)), must(Parse(c.right)), little)
		if err != nil || (lasso == nil) != c.implies {
			t.Errorf("%.40s against %.40s gives %v, %v", c.left, c.right, lasso, err)
		}
	}
}

func TestLimitsEndTheWork(t *testing.T) {
	f := must(Parse("G(a -> X[40] b)"))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, translate := range []func(context.Context, int) (*automata.Automaton, error){f.Automaton, f.Deterministic} {
		if _, err := translate(t.Context(), 1<<20); !errors.Is(err, automata.ErrTooLarge) {
			t.Errorf("with little memory: %v", err)
		}
		if _, err := translate(cancelled, plenty); !errors.Is(err, context.Canceled) {
			t.Errorf("when cancelled: %v", err)
		}
	}
	if _, err := Counterexample(cancelled, f, f.Not(), plenty); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}
