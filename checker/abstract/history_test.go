package abstract

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func (b box) holds(values nets.Values) bool {
	return slices.EqualFunc(b, values, func(v interval, value *big.Rat) bool {
		return v.low <= placeOf(value) && placeOf(value) <= v.high
	})
}

// Every proof rests on this: an exact run stays within the boxes of the histories that it follows.
func TestRunsStayWithinTheirHistories(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		shape := randmodel.AnyNetworkShape(r, randmodel.Between(r, 1, 2), 5)
		if randmodel.OneIn(r, 2) {
			shape.FanIn, shape.Denominator, shape.Spread = 0, 997, 500
			shape.Precision = r.IntN(9)
		}
		n := randmodel.Network(r, shape)
		if randmodel.OneIn(r, 3) {
			n = n.WithPrecision([]int{0, 6, 12, 31, 32, 33, 90}[r.IntN(7)])
		}
		if randmodel.OneIn(r, 3) {
			n = n.WithWeightBits(80)
		}
		noMarks := func(automata.Bits) automata.Marks { return nil }
		s := modeltest.Must(newSystem(t.Context(), []wired{{n, automata.SameWires(len(n.Inputs))}}, everyStream(t.Context(), n.Inputs), noMarks))(t)
		l := layout{bands: int64(r.IntN(2)), opening: int32(r.IntN(3)), tied: !randmodel.OneIn(r, 4)}
		a := modeltest.Must(s.newAbstraction(l, &budget{ctx: t.Context(), limit: 1 << 40}))(t)
		for rounds := 0; rounds < 8 && len(a.histories) < 500; rounds++ {
			g := modeltest.Must(a.graph())(t)
			if err := a.refine(those(g.steps, func(s step) bool { return s.history%3 != 2 }), g.steps); err != nil {
				t.Fatal(err)
			}
		}
		modeltest.Must(a.graph())(t)
		run, h := n.Begin(), a.histories[0]
		for time, letter := range randmodel.Word(r, len(n.Inputs), 60) {
			run.Step(letter)
			values := run.Values()
			taken := slices.IndexFunc(a.regions[h.region].exits, func(e exit) bool {
				return a.shared.Letters.Eval(e.label, string(letter)) && a.regions[e.to].box.holds(values)
			})
			if a.stepFrom(a.next, h, letter); taken < 0 || h.moves[taken].choice == none || !a.next.holds(values) {
				t.Fatalf("at time %d no edge leads to %v\n%v", time, values, n)
			}
			if h = a.histories[a.after(h, int32(taken))]; !h.box.holds(values) {
				t.Fatalf("at time %d, %v escapes %v\n%v", time, values, h.box, n)
			}
		}
	})
}
