package randmodel

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// Disguises says how a copy may differ, besides the names and order of its hidden cells. Each
// disguise keeps the language, and those of HiddenDisguises keep the Boolean state at every time.
type Disguises struct {
	// Double gives cells a twin, and splits the weights on them between the two.
	Double bool
	// Mirror makes cells hold 1 − x, where that can be done exactly.
	Mirror bool
	// Rescale multiplies inequalities through, and moves cells that never saturate to another scale and offset.
	Rescale bool
	// Reweigh changes the weights of threshold cells that read a few bits, but not their truth tables.
	Reweigh bool
	// Soften turns threshold cells that read only bits into sigmoid cells that hold 0 or 1.
	Soften bool
	// Pad prunes the cells that no output needs, and adds dead and constant ones.
	Pad bool

	// Delay is the most steps by which outputs come late. Those that share an atom come equally late.
	Delay int
	// MixOutputs reorders and mirrors the outputs, and rewrites the condition to match.
	MixOutputs bool
}

// HiddenDisguises returns all the disguises that leave the outputs alone.
func HiddenDisguises() Disguises {
	return Disguises{Double: true, Mirror: true, Rescale: true, Reweigh: true, Soften: true, Pad: true}
}

// Disguise returns a copy of a network with the same language. Each disguise takes about one cell in three.
func Disguise(r Source, n *nets.Network, options Disguises) *nets.Network {
	if options.Pad {
		n = n.Observable()
	}
	d := &disguiser{r: r, Network: *n}
	d.Cells = slices.Clone(n.Cells)
	for i := n.Hidden(); i < len(n.Cells); i++ {
		d.outputs = append(d.outputs, i)
	}
	d.flipped = make([]bool, len(d.outputs))
	if options.Delay > 0 {
		d.delay(options.Delay)
	}
	if options.Reweigh {
		d.some(d.reweigh)
	}
	d.changeUnits(options)
	if options.Rescale {
		d.some(d.multiplyThrough)
	}
	if options.Soften {
		d.some(d.soften)
	}
	if options.Double {
		d.double()
	}
	if options.Pad {
		d.pad()
	}
	return d.shuffled(options.MixOutputs)
}

// disguiser holds a network whose cells are in any order until it is shuffled.
type disguiser struct {
	nets.Network
	r       Source
	outputs []int  // the cell of each original output
	flipped []bool // by original output
}

func ratio(numerator, denominator int) *big.Rat {
	return big.NewRat(int64(numerator), int64(denominator))
}

func shifted(sum nets.Sum, by *big.Rat) nets.Sum {
	sum.Bias = new(big.Rat).Add(sum.Bias, by)
	return sum
}

func reading(cell int, weight, bias *big.Rat) nets.Sum {
	return nets.NewSum(nil, []nets.Term{{From: cell, Weight: weight}}, bias)
}

func (d *disguiser) some(change func(*nets.Cell)) {
	for i := range d.Cells {
		if OneIn(d.r, 3) {
			change(&d.Cells[i])
		}
	}
}

// substitute replaces, in every sum, each cell for which replacement gives a sum.
func (d *disguiser) substitute(replacement func(nets.Term) (nets.Sum, bool)) {
	for i := range d.Cells {
		sum := d.Cells[i].Sum
		parts := []nets.Sum{{Inputs: sum.Inputs, Bias: sum.Bias}}
		for _, term := range sum.Cells {
			if other, ok := replacement(term); ok {
				parts = append(parts, other.Times(term.Weight))
			} else {
				parts[0].Cells = append(parts[0].Cells, term)
			}
		}
		d.Cells[i].Sum = nets.Total(parts...)
	}
}

func (d *disguiser) delay(most int) {
	delays := make([]int, len(d.outputs))
	for i := range delays {
		delays[i] = Between(d.r, 1, most)
	}
	for settled := d.Meaningful == nil; !settled; {
		settled = true
		for _, atom := range d.Meaningful.Atoms {
			outputs := atom.Variables()
			for _, output := range outputs {
				if first := outputs[0]; delays[output] != delays[first] {
					longer := max(delays[output], delays[first])
					delays[output], delays[first], settled = longer, longer, false
				}
			}
		}
	}
	for output, steps := range delays {
		for range steps {
			early := d.outputs[output]
			d.Cells[early].Kind, d.outputs[output] = nets.Threshold, len(d.Cells)
			d.Cells = append(d.Cells, nets.Cell{Name: d.Cells[early].Name, Kind: nets.Output, Sum: reading(early, ratio(1, 1), nil), Initial: ratio(d.r.IntN(2), 1)})
		}
	}
}

// gap returns a number of which a sum is always a whole multiple, or nil if it reads a sigmoid cell.
func (d *disguiser) gap(sum nets.Sum) *big.Rat {
	if slices.ContainsFunc(sum.Cells, func(term nets.Term) bool { return d.Cells[term.From].Kind == nets.Sigmoid }) {
		return nil
	}
	return new(big.Rat).SetFrac(big.NewInt(1), sum.Denominator())
}

// reweigh raises each number by so little that all of them together do not bridge a gap.
func (d *disguiser) reweigh(cell *nets.Cell) {
	const mostTerms = 20
	terms := len(cell.Sum.Inputs) + len(cell.Sum.Cells)
	if gap := d.gap(cell.Sum); gap != nil && cell.Kind != nets.Sigmoid && terms <= mostTerms {
		cell.Sum = cell.Sum.Map(func(weight *big.Rat) *big.Rat {
			nudge := ratio(d.r.IntN(4), 4*(terms+1))
			return nudge.Add(weight, nudge.Mul(nudge, gap))
		})
	}
}

func (d *disguiser) multiplyThrough(cell *nets.Cell) {
	if cell.Kind != nets.Sigmoid {
		cell.Sum = shifted(shifted(cell.Sum, ratio(-1, 1)).Times(ratio(Between(d.r, 1, 5), Between(d.r, 1, 3))), ratio(1, 1))
	}
}

func (d *disguiser) soften(cell *nets.Cell) {
	if gap := d.gap(cell.Sum); gap != nil && cell.Kind == nets.Threshold {
		cell.Kind, cell.Sum = nets.Sigmoid, shifted(shifted(cell.Sum, ratio(-1, 1)).Times(gap.Inv(gap)), ratio(1, 1))
	}
}

// neverSaturates reports whether a sum is in [0, 1] whenever all that it reads is.
func neverSaturates(sum nets.Sum) bool {
	low, high := new(big.Rat).Set(sum.Bias), new(big.Rat).Set(sum.Bias)
	for _, term := range slices.Concat(sum.Inputs, sum.Cells) {
		if term.Weight.Sign() < 0 {
			low.Add(low, term.Weight)
		} else {
			high.Add(high, term.Weight)
		}
	}
	return low.Sign() >= 0 && high.Cmp(ratio(1, 1)) <= 0
}

// changeUnits makes cells hold scale·x + offset, and has their readers undo that.
func (d *disguiser) changeUnits(options Disguises) {
	undo := map[int]nets.Sum{}
	for i := range d.Cells {
		cell := &d.Cells[i]
		scale, offset := ratio(-1, 1), ratio(1, 1)
		exact, gap := cell.Kind == nets.Sigmoid && !d.Rounded, d.gap(cell.Sum)
		switch {
		case !OneIn(d.r, 3):
			continue
		case exact && options.Rescale && neverSaturates(cell.Sum):
			scale, offset = ratio(1, Between(d.r, 2, 4)), ratio(d.r.IntN(3), 4)
			cell.Sum = shifted(cell.Sum.Times(scale), offset)
		case exact && options.Mirror:
			cell.Sum = shifted(cell.Sum.Times(scale), offset)
		case gap != nil && (cell.Kind == nets.Threshold && options.Mirror || cell.Kind == nets.Output && options.MixOutputs):
			cell.Sum = shifted(cell.Sum.Times(scale), gap.Sub(ratio(2, 1), gap)) // s < 1 is s ≤ 1 − gap
			if cell.Kind == nets.Output {
				d.flipped[slices.Index(d.outputs, i)] = true
			}
		default:
			continue
		}
		start := new(big.Rat).Mul(cell.Start(), scale)
		cell.Initial = start.Add(start, offset)
		undo[i] = reading(i, ratio(1, 1), offset.Neg(offset)).Times(scale.Inv(scale))
	}
	d.substitute(func(term nets.Term) (nets.Sum, bool) { sum, ok := undo[term.From]; return sum, ok })
}

func (d *disguiser) double() {
	twins := map[int]int{}
	for i, cell := range d.Cells {
		if OneIn(d.r, 3) {
			cell.Kind = min(cell.Kind, nets.Threshold)
			twins[i], d.Cells = len(d.Cells), append(d.Cells, cell)
		}
	}
	d.substitute(func(term nets.Term) (nets.Sum, bool) {
		twin, ok := twins[term.From]
		if !ok {
			return nets.Sum{}, false
		}
		share := Between(d.r, -1, 5)
		return nets.Total(reading(term.From, ratio(share, 4), nil), reading(twin, ratio(4-share, 4), nil)), true
	})
}

// pad adds a cell that keeps itself at 1, which takes over a part of some biases, and cells that nothing reads.
func (d *disguiser) pad() {
	lit := len(d.Cells)
	d.some(func(cell *nets.Cell) { cell.Sum = nets.Total(cell.Sum, reading(lit, ratio(1, 1), ratio(-1, 1))) })
	d.Cells = append(d.Cells, nets.Cell{Kind: nets.Threshold, Sum: reading(lit, ratio(1, 1), nil), Initial: ratio(1, 1)})
	for range 1 + lit/10 {
		sum := nets.Total(reading(d.r.IntN(lit), ratio(2, 3), nil), reading(d.r.IntN(lit), ratio(1, 2), nil))
		d.Cells = append(d.Cells, nets.Cell{Kind: nets.Threshold, Sum: sum})
	}
}

func shuffle(r Source, items []int) {
	for i := range items {
		other := i - r.IntN(i+1)
		items[i], items[other] = items[other], items[i]
	}
}

func (d *disguiser) shuffled(mixOutputs bool) *nets.Network {
	var order []int
	for i := range d.Cells {
		if d.Cells[i].Kind != nets.Output {
			order = append(order, i)
		}
	}
	hidden := len(order)
	shuffle(d.r, order)
	slices.SortStableFunc(order, func(a, b int) int { return int(d.Cells[a].Kind) - int(d.Cells[b].Kind) })
	order = append(order, d.outputs...)
	if mixOutputs {
		shuffle(d.r, order[hidden:])
	}
	place := make([]int, len(order))
	for i, old := range order {
		place[old] = i
	}
	d.substitute(func(term nets.Term) (nets.Sum, bool) { return reading(place[term.From], ratio(1, 1), nil), true })
	n := d.Network
	n.Cells = make([]nets.Cell, len(order))
	for i, name := range Names("cell", hidden) {
		d.Cells[order[i]].Name = name
	}
	for i, old := range order {
		n.Cells[i] = d.Cells[old]
	}
	if d.Meaningful != nil {
		n.Meaningful = &automata.Condition{Acceptance: d.Meaningful.Acceptance}
		for _, atom := range d.Meaningful.Atoms {
			n.Meaningful.Atoms = append(n.Meaningful.Atoms, atom.Substitute(func(output int) automata.Formula {
				return automata.Literal(place[d.outputs[output]]-hidden, !d.flipped[output])
			}))
		}
	}
	return &n
}
