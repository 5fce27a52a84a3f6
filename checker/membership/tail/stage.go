package tail

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership/work"
	"github.com/omeganet/omeganet/nets"
)

// pattern is the regime of every cell at one time.
type pattern struct {
	regimes string
	// stages caches the step from here on each letter.
	stages map[automata.Letter]*stage
}

// point gives the linear cells of a pattern their values: a numerator for each, in order, and last
// their positive common denominator. Its numbers are never changed in place.
type point []*big.Int

func (p point) scale() *big.Int { return p[len(p)-1] }

// stage is one step of the network, specialised to a pattern and a letter. Only the sums whose
// outcome depends on a linear cell are left in it, which in a compiled machine are few.
type stage struct {
	// next is the following pattern, but for the cells of gates.
	next  []regime
	gates []gate
	// unit is that of every sigmoid gate, and so the factor by which a point's scale grows.
	unit *big.Int
	// cost is the work of building the stage.
	cost int
}

// gate is a cell's sum as a linear form on points. The sum is form/(unit·scale).
type gate struct {
	cell    int
	sigmoid bool
	form    []entry
	unit    *big.Int
	// mayFall and mayRise say whether values in [0, 1] can take the sum below 0, and above 1.
	mayFall, mayRise bool
}

type entry struct {
	index  int
	weight *big.Int
}

// draft is a sum while a stage is built.
type draft struct {
	begun                 bool
	constant, least, most big.Int // least and most bound the linear cells' share
	form                  []entry
}

// stages builds and caches the patterns and stages of a network. A hit is charged as a miss is, so
// that no verdict depends on what was decided before.
type stages struct {
	*Prover
	patterns map[string]*pattern
	// bytes estimates the memory that the cache holds.
	bytes  int
	drafts []draft
}

// maxCacheBytes is the size at which the cache is dropped.
const maxCacheBytes = 32 << 20

func (s *stages) pattern(regimes []regime) *pattern {
	known := s.patterns[string(regimes)]
	if known == nil {
		known = &pattern{regimes: string(regimes), stages: map[automata.Letter]*stage{}}
		s.patterns[known.regimes] = known
		s.bytes += len(regimes) + 300
	}
	return known
}

func (s *stages) stage(from *pattern, letter automata.Letter) *stage {
	known := from.stages[letter]
	if known == nil {
		known = s.specialise(from.regimes, letter)
		from.stages[letter] = known
		s.bytes += known.cost
	}
	return known
}

// specialise visits only the weights that read something other than 0.
func (s *stages) specialise(regimes string, letter automata.Letter) *stage {
	built := &stage{next: slices.Clone(s.resting), unit: big.NewInt(1), cost: 200 + 2*len(regimes)}
	var touched []int
	touch := func(cell int) *draft {
		d := &s.drafts[cell]
		if !d.begun {
			d.begun, d.form, touched = true, d.form[:0], append(touched, cell)
			d.constant.Set(s.cells[cell].bias)
			d.least.SetInt64(0)
			d.most.SetInt64(0)
		}
		built.cost += 30 + s.weightBits/8
		return d
	}
	fire := func(readers []link) {
		for _, link := range readers {
			d := touch(link.reader)
			d.constant.Add(&d.constant, link.weight)
		}
	}
	for _, cell := range s.restless {
		touch(cell)
	}
	for input, readers := range s.inputReaders {
		if letter.Has(input) {
			fire(readers)
		}
	}
	linearCells := 0
	for source := range len(regimes) {
		switch regimes[source] {
		case high:
			fire(s.cells[source].readers)
		case linear:
			for _, link := range s.cells[source].readers {
				d := touch(link.reader)
				d.form = append(d.form, entry{linearCells, link.weight})
				if link.weight.Sign() < 0 {
					d.least.Add(&d.least, link.weight)
				} else {
					d.most.Add(&d.most, link.weight)
				}
			}
			linearCells++
		}
	}
	slices.Sort(touched)
	for _, cell := range touched {
		s.finishDraft(built, cell, linearCells)
	}
	built.shareUnit()
	return built
}

// finishDraft enters a cell's sum in a stage: as a regime if its bounds settle that, and else as a gate. A point has
// its scale at scaleIndex.
func (s *stages) finishDraft(built *stage, index, scaleIndex int) {
	d, c := &s.drafts[index], &s.cells[index]
	d.begun = false
	least, most := d.least.Add(&d.least, &d.constant), d.most.Add(&d.most, &d.constant)
	built.next[index] = c.regimeBetween(least, most)
	if built.next[index] != linear {
		return
	}
	if d.constant.Sign() != 0 {
		d.form = append(d.form, entry{scaleIndex, new(big.Int).Set(&d.constant)})
	}
	built.cost += 100 + 50*len(d.form)
	built.gates = append(built.gates, gate{
		cell: index, sigmoid: c.Kind == nets.Sigmoid, form: slices.Clone(d.form), unit: c.unit,
		mayFall: least.Sign() < 0, mayRise: most.Cmp(c.unit) > 0,
	})
}

// shareUnit puts the sigmoid gates over one denominator.
func (s *stage) shareUnit() {
	for _, g := range s.gates {
		if g.sigmoid && g.unit.Cmp(s.unit) != 0 {
			s.unit = nets.LCM(s.unit, g.unit)
		}
	}
	for i := range s.gates {
		if g := &s.gates[i]; g.sigmoid && g.unit.Cmp(s.unit) != 0 {
			factor := new(big.Int).Quo(s.unit, g.unit)
			for j := range g.form {
				g.form[j].weight = new(big.Int).Mul(g.form[j].weight, factor)
			}
			g.unit = s.unit
		}
	}
}

// reading is a stage's sums at one point, and for each the number that stands for 1.
type reading struct {
	sums, ones []*big.Int
	scale      *big.Int // of the next point
}

func (s *stage) read(at point, meter *work.Meter) reading {
	numbers, pointers := make([]big.Int, len(s.gates)+2), make([]*big.Int, 2*len(s.gates))
	product, scale := &numbers[len(s.gates)], &numbers[len(s.gates)+1]
	r := reading{pointers[:len(s.gates)], pointers[len(s.gates):], scale.Mul(s.unit, at.scale())}
	meter.Spend(200)
	for i := range s.gates {
		g, sum := &s.gates[i], &numbers[i]
		for j, entry := range g.form {
			meter.Product(entry.weight, at[entry.index])
			if j == 0 {
				sum.Mul(entry.weight, at[entry.index])
			} else {
				sum.Add(sum, product.Mul(entry.weight, at[entry.index]))
			}
		}
		meter.Spend(80)
		r.sums[i], r.ones[i] = sum, scale
		if !g.sigmoid {
			r.ones[i] = new(big.Int).Mul(g.unit, at.scale())
		}
	}
	return r
}

// advance returns the point that follows a reading if the next pattern is the given one.
func (s *stage) advance(r reading, next *pattern) point {
	advanced := make(point, 0, len(s.gates)+1)
	for i := range s.gates {
		if next.regimes[s.gates[i].cell] == linear {
			advanced = append(advanced, r.sums[i])
		}
	}
	return append(advanced, r.scale)
}
