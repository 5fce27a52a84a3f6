package tail

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/membership/tail/recurrence"
	"github.com/omeganet/omeganet/checker/membership/work"
)

// Limits on one proof, which bound its memory and the time between two looks at the context.
const (
	maxDegree = 48      // of a recurrence
	maxBits   = 1 << 18 // of a denominator
	// maxPivotBits limits degree times bits, which is the size of the numbers in an elimination.
	maxPivotBits  = 1 << 20
	maxMarginBits = 1 << 30 // of all terms of all margins of all corners
	maxLoop       = 1 << 16 // steps, when a loop is repeated to undo a root of unity
)

// margin is the distance by which a sum keeps to one side of a boundary, round after round of a loop.
type margin struct {
	cell int
	// strict is set if touching the boundary leaves the pattern, as for a Boolean cell that is off.
	strict bool
	terms  []*big.Int
}

// track is the orbit of one corner under a loop's affine map.
type track struct {
	// points and the terms of margins begin after the first skipped rounds, in which roots 0 die out.
	// There are as many of each as the degree of the polynomial, which they all obey.
	skipped    int
	points     []point
	margins    []margin
	polynomial recurrence.Polynomial
	// growth is the factor by which a round multiplies the scale.
	growth *big.Int
	solver *recurrence.Solver
}

// forecast says for how many rounds a run is proved to follow a loop.
type forecast struct {
	recurrence.Horizon
	// cell is the one that may leave its regime first, or −1 if the loop was too large to study.
	cell int
	// tracks has an entry for each corner, unless the loop ended before they were all found.
	tracks []*track
}

// round takes a point once round the loop, and reports every margin on the way, always in the same
// order. A boundary that no values in [0, 1] can cross has no margin. The margins' bits are taken from
// room, and the result is nil if that or the meter runs out.
func (l loop) round(at point, room *int, meter *work.Meter, report func(cell int, strict bool, margin *big.Int)) point {
	for _, step := range l {
		*room -= 2 * len(step.stage.gates) * (at.scale().BitLen() + 512)
		if *room < 0 || meter.Stopped() || at.scale().BitLen() > 2*maxBits {
			return nil
		}
		r := step.stage.read(at, meter)
		for i := range step.stage.gates {
			g, sum, one := &step.stage.gates[i], r.sums[i], r.ones[i]
			switch reached := step.reached.regimes[g.cell]; {
			case reached == high:
				report(g.cell, false, new(big.Int).Sub(sum, one))
			case !g.sigmoid:
				report(g.cell, true, new(big.Int).Sub(one, sum))
			case reached == low:
				report(g.cell, false, new(big.Int).Neg(sum))
			default:
				if g.mayFall {
					report(g.cell, false, sum)
				}
				if g.mayRise {
					report(g.cell, false, new(big.Int).Sub(one, sum))
				}
			}
		}
		at = step.stage.advance(r, step.reached)
	}
	return at
}

// follow goes round the loop until the points obey a recurrence. It returns no track if a margin
// turns negative before that, or if a limit is met.
func (l loop) follow(from point, precision int, room *int, meter *work.Meter) (*track, forecast) {
	t := &track{points: []point{from}}
	var span recurrence.Krylov
	span.Add(from, meter)
	for rounds := 0; t.polynomial == nil; rounds++ {
		count, broken := 0, -1
		next := l.round(t.points[rounds], room, meter, func(cell int, strict bool, term *big.Int) {
			if rounds == 0 {
				t.margins = append(t.margins, margin{cell, strict, make([]*big.Int, 0, 4)})
			}
			t.margins[count].terms = append(t.margins[count].terms, term)
			count++
			if term.Sign() < 0 && broken < 0 {
				broken = cell
			}
			meter.Spend(80)
		})
		if broken >= 0 || next == nil || rounds == maxDegree || (rounds+1)*next.scale().BitLen() > maxPivotBits {
			return nil, forecast{Horizon: recurrence.After(rounds), cell: broken}
		}
		t.points, t.polynomial = append(t.points, next), span.Add(next, meter)
	}
	t.growth = new(big.Int).Quo(t.points[1].scale(), from.scale())
	t.skipped = slices.IndexFunc(t.polynomial, func(coefficient *big.Int) bool { return coefficient.Sign() != 0 })
	t.points, t.polynomial = t.points[t.skipped:len(t.points)-1], t.polynomial[t.skipped:]
	t.solver = recurrence.NewSolver(t.polynomial, t.growth, precision, meter)
	return t, forecast{}
}

// horizon returns for how many rounds margin i holds. If quick, it uses whole numbers alone and may
// leave that unsettled.
func (t *track) horizon(i int, strict, quick bool, limit recurrence.Horizon) (h recurrence.Horizon, settled bool) {
	terms := t.margins[i].terms
	for round, term := range terms[:t.skipped] {
		if !recurrence.Holds(term, strict) {
			return recurrence.After(round), true
		}
	}
	if quick {
		h, settled = t.solver.Quick(terms[t.skipped:], strict)
	} else {
		h, settled = t.solver.Horizon(terms[t.skipped:], strict, limit), true
	}
	if !h.Forever() {
		h.Terms = new(big.Int).Add(h.Terms, big.NewInt(int64(t.skipped)))
	}
	return h, settled
}

// marginHorizon returns for how many rounds the true run keeps margin i. All corners must keep it,
// but since each has a weight above 0, only one need keep it strictly.
func (f *forecast) marginHorizon(i int, quick bool) (h recurrence.Horizon, settled bool) {
	strict := f.tracks[0].margins[i].strict
	if len(f.tracks) == 1 {
		return f.tracks[0].horizon(i, strict, quick, f.Horizon)
	}
	if quick {
		return h, false
	}
	if strict {
		h = recurrence.After(0)
		for _, t := range f.tracks {
			if own, _ := t.horizon(i, true, false, f.Horizon); h.Before(own) {
				h = own
			}
		}
	}
	for _, t := range f.tracks {
		if own, _ := t.horizon(i, false, false, f.Horizon); own.Before(h) {
			h = own
		}
	}
	return h, true
}

// forecast studies the loop from a state in its last pattern. Its horizon is proved only if it has
// tracks, and counts rounds of Stride loops each.
func (l loop) forecast(corners []point, precision int, meter *work.Meter) forecast {
	var f forecast
	room := maxMarginBits
	for _, corner := range corners {
		t, failure := l.follow(corner, precision, &room, meter)
		if t == nil {
			return failure
		}
		f.tracks = append(f.tracks, t)
	}
	// The quick pass comes first, because an early end spares the other margins their closed forms.
	settled := make([]bool, len(f.tracks[0].margins))
	for _, quick := range []bool{true, false} {
		for i, m := range f.tracks[0].margins {
			if settled[i] {
				continue
			}
			if !meter.Spend(300) {
				f.Terms, f.tracks = new(big.Int), nil
				return f
			}
			var h recurrence.Horizon
			h, settled[i] = f.marginHorizon(i, quick)
			if h.Before(f.Horizon) {
				f.Horizon, f.cell = h, m.cell
			}
		}
	}
	if f.Stride > 1 && f.Stride*len(l) <= maxLoop {
		if longer := slices.Repeat(l, f.Stride).forecast(corners, precision, meter); longer.Forever() || longer.tracks != nil {
			longer.Stride = max(longer.Stride, 1) * f.Stride
			return longer
		}
	}
	f.Stride = 1
	return f
}
