package ltl

import (
	"math/rand/v2"
	"testing"

	"github.com/omeganet/omeganet/automata"
)

// nestedText draws the shapes that the rules of rewriting look for, which randomText seldom reaches:
// runs of prefixes at every level of a small tree.
func nestedText(r *rand.Rand, leaves int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	prefixes := pick("", "", "", "", "!", "X", "F", "G", "F", "G", "GF", "FG", "GX", "XF", "XG")
	if leaves == 1 {
		return prefixes + pick("a", "b", "a", "b", "!a", "!b")
	}
	left := 1 + r.IntN(leaves-1)
	return prefixes + "(" + nestedText(r, left) + pick(" & ", " | ", " & ", " | ", " U ", " R ", " W ", " M ") + nestedText(r, leaves-left) + ")"
}

// positions returns where on a short lasso a term holds, a bit for each position.
func (s *store) positions(t term, lasso automata.Lasso) (set uint) {
	before := func(later uint) (earlier uint) {
		for position := range lasso.Size() {
			earlier |= later >> lasso.After(position) & 1 << position
		}
		return earlier
	}
	switch s.kind(t) {
	case present:
		for position := range lasso.Size() {
			if s.letters.Eval(s.shapes[t].letters, string(lasso.At(position))) {
				set |= 1 << position
			}
		}
	case next:
		return before(s.positions(s.left(t), lasso))
	case or:
		for _, part := range s.shapes[t].parts {
			set |= s.positions(part, lasso)
		}
	case until:
		hold, goal := s.positions(s.left(t), lasso), s.positions(s.right(t), lasso)
		for range lasso.Size() {
			set = goal | hold&before(set)
		}
	default:
		return 1<<lasso.Size() - 1 - s.positions(t.not(), lasso)
	}
	return set
}

func TestRewritingKeepsTheMeaning(t *testing.T) {
	r, lassos := rand.New(rand.NewPCG(8, 8)), shortLassos(2, 3)
	for i := range 20_000 {
		f, s := must(Parse(nestedText(r, 2+r.IntN(4)))), newStore(t.Context(), plenty)
		s.splitting = i%2 == 0
		rewritten := s.read(f, automata.SameWires(len(f.inputs)))
		for range 12 {
			lasso := lassos[r.IntN(len(lassos))].Project(automata.SameWires(len(f.inputs)))
			if want := f.Holds(lasso); s.positions(rewritten, lasso)&1 == 1 != want {
				t.Fatalf("%v on %v should be %v", f, lasso, want)
			}
		}
	}
}
