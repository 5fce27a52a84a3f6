package ltl

import (
	"math/rand/v2"
	"testing"
)

func TestFormulasThatShareATermAgree(t *testing.T) {
	s, r := newStore(t.Context(), plenty), rand.New(rand.NewPCG(7, 7))
	s.splitting, s.alike = true, s.newSkeletons()
	parse := func(text string) *Formula { return must(Parse("(a | b | 1) & (" + text + ")")) }
	read := func(f *Formula) term { return s.read(f, []int{0, 1}) }
	for _, pair := range [][2]string{{"G(a <-> XXb)", "G(a & XXb | !a & XX!b)"}, {"a U X(a & !b)", "a U (Xa & !Xb)"}} {
		if read(parse(pair[0])) != read(parse(pair[1])) {
			t.Errorf("%s and %s are different terms", pair[0], pair[1])
		}
	}
	first, lassos := map[term]*Formula{}, shortLassos(2, 3)
	for range 2000 {
		f := parse(randomText(r, 3+r.IntN(6), "ab"))
		other, seen := first[read(f)]
		if !seen {
			first[read(f)] = f
			continue
		}
		for _, lasso := range lassos {
			if f.Holds(lasso) != other.Holds(lasso) {
				t.Fatalf("%v and %v are one term, but differ on %v", f, other, lasso)
			}
		}
	}
}
