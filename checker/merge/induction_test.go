package merge

import (
	"bytes"
	"context"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func TestNumbersMatchBigRationals(t *testing.T) {
	edges := rapid.OneOf(rapid.Int64Range(1, 12), rapid.Int64Range(1<<31-3, 1<<31+3), rapid.Int64Min(1))
	draw := func(t *rapid.T) *big.Rat {
		return big.NewRat(rapid.Int64Range(-1, 1).Draw(t, "sign")*edges.Draw(t, "above"), edges.Draw(t, "below"))
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			x, y := draw(t), draw(t)
			a, b := numberOf(x), numberOf(y)
			same := func(name string, got number, want *big.Rat) {
				if got.rat().Cmp(want) != 0 || !bytes.Equal(got.appendKey(nil), numberOf(want).appendKey(nil)) {
					t.Fatalf("%s of %v and %v is %v, not %v", name, x, y, got.rat(), want)
				}
			}
			same("difference", a.minus(b), new(big.Rat).Sub(x, y))
			same("product", a.times(b), new(big.Rat).Mul(x, y))
			same("floor", a.floor(), new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())))
			if a.less(b) != (x.Cmp(y) < 0) || bytes.Equal(a.appendKey(nil), b.appendKey(nil)) != (x.Cmp(y) == 0) {
				t.Fatalf("%v and %v are misordered", x, y)
			}
			if y.Sign() != 0 {
				quotient := new(big.Rat).Quo(x, y)
				same("quotient", a.over(b), quotient)
				same("gcd", a.gcd(b), new(big.Rat).Quo(new(big.Rat).Abs(y), new(big.Rat).SetInt(quotient.Denom())))
			}
		}
	})
}

func TestDiagramsNumberTruthTables(t *testing.T) {
	r, d := randmodel.Seeded(1), diagrams{nodes: map[decision]int32{}}
	nodes, tables := map[uint32]int32{}, map[int32]uint32{}
	for range 5000 {
		var terms []term
		for variable := range 5 {
			if weight := int32(r.IntN(13) - 6); weight != 0 {
				terms = append(terms, term{variable, whole(weight)})
			}
		}
		d.load(terms, whole(1))
		for range 3 {
			level, table := int64(r.IntN(17)-8), uint32(0)
			for row := range 32 {
				sum := int64(0)
				for _, t := range terms {
					sum += t.weight.above() * int64(row>>t.variable&1)
				}
				if sum >= level {
					table |= 1 << row
				}
			}
			node := d.atLeast(0, level).node
			earlierNode, knownTable := nodes[table]
			if _, knownNode := tables[node]; knownNode != knownTable || knownTable && earlierNode != node {
				t.Fatalf("%v ≥ %d has the table %x and the node %d", terms, level, table, node)
			}
			nodes[table], tables[node] = node, table
		}
	}
}

// drawTwins returns a network and a disguised copy, in which the rounding or a bias may be changed.
func drawTwins(t rapid.TB, r randmodel.Source) (*system, []*nets.Network) {
	n := randmodel.Network(r, randmodel.AnyNetworkShape(r, 2, 6))
	other := randmodel.Disguise(r, n, randmodel.HiddenDisguises())
	switch r.IntN(4) {
	case 0:
		other = other.WithPrecision(r.IntN(4))
	case 1:
		n, other = n.WithPrecision(2), other.WithPrecision(2)
	case 2:
		sum := &other.Cells[r.IntN(len(other.Cells))].Sum
		sum.Bias = new(big.Rat).Add(sum.Bias, big.NewRat(int64(r.IntN(5)-2), 8))
	}
	s := &system{inputs: 2, tableBits: fewBits}
	s.add(n, []int{0, 1})
	s.add(other, []int{0, 1})
	if err := s.bound(context.Background()); err != nil {
		t.Fatal(err)
	}
	return s, []*nets.Network{n, other}
}

// holdsOnARun compares a relation, and the domains that come from it, with the reference stepper.
func holdsOnARun(r randmodel.Source, m *merged, networks []*nets.Network) bool {
	left, right := networks[0].Start(), networks[1].Start()
	for _, letter := range randmodel.Word(r, 2, 25) {
		left, right = networks[0].Next(left, letter), networks[1].Next(right, letter)
		seen := map[int]number{}
		for index, value := range slices.Concat(left, right) {
			change, tie := numberOf(value).minus(m.cells[index].start), m.ties[index]
			if tie.class == constant {
				if !change.isZero() {
					return false
				}
				continue
			}
			z, d := change.over(tie.scale), m.domains[m.inputs+tie.class]
			if earlier, known := seen[tie.class]; known && !earlier.minus(z).isZero() ||
				z.less(d.low) || d.high.less(z) || !d.step.isZero() && !z.modulo(d.step).isZero() {
				return false
			}
			seen[tie.class] = z
		}
	}
	return true
}

func TestGuessesPassTheCheckAndHoldOnRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		for range 5 {
			s, networks := drawTwins(t, r)
			if m := modeltest.Must(mergeCells(t.Context(), s))(t); !holdsOnARun(r, m, networks) {
				t.Fatalf("a run breaks the ties between\n%v\n%v", networks[0], networks[1])
			}
		}
	})
}

func TestTheCheckRefusesWrongGuesses(t *testing.T) {
	refused := 0
	for seed := range uint64(2000) {
		r := randmodel.Seeded(seed)
		s, networks := drawTwins(t, r)
		guessed := modeltest.Must(guess(t.Context(), s))(t)
		switch tie := &guessed.ties[r.IntN(len(s.cells))]; r.IntN(4) {
		case 0:
			*tie = guessed.ties[r.IntN(len(s.cells))]
		case 1:
			tie.scale = tie.scale.times(fraction(int64(r.IntN(7)-2), 2))
		case 2:
			tie.class = constant
		case 3:
			guessed.binary = slices.Repeat([]bool{true}, len(guessed.binary))
		}
		if m, err := check(t.Context(), s, guessed); err != nil {
			refused++
		} else if !holdsOnARun(r, m, networks) {
			t.Fatalf("seed %d: a false relation passed", seed)
		}
	}
	if refused < 500 {
		t.Errorf("only %d changed relations were refused", refused)
	}
}
