package tomachine

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets"
)

// The tapes that belong to no cell.
const (
	scaleTape     = "scale"
	nextScaleTape = "next_scale"
	plusTape      = "plus"
	minusTape     = "minus"
)

// plan turns a network into its lists of sweeps.
type plan struct {
	program
	network *nets.Network
	layout  *sweeps.Layout
	names   map[string]bool // of tapes, taken or reserved
	// denominators has the least common denominator of each cell's sum.
	denominators []*big.Int
	// scale is the scale at time 0, and each step multiplies it by growth.
	scale, growth *big.Int
}

func newPlan(n *nets.Network) *plan {
	p := &plan{
		network: n,
		layout:  &sweeps.Layout{Scale: scaleTape, Boundary: "step", Read: "read"},
		names:   map[string]bool{scaleTape: true, nextScaleTape: true, plusTape: true, minusTape: true},
	}
	p.size = conditionSize(n.Meaningful) + 2 // Boundary and Read have a rule each
	for i := range n.Meaningful.Atoms {
		p.layout.Marks = append(p.layout.Marks, fmt.Sprint("atom", i))
	}
	p.use(scaleTape)
	for _, cell := range n.Cells {
		tape := p.freshName(cell.Name)
		p.use(tape)
		p.layout.Cells = append(p.layout.Cells, sweeps.Cell{Tape: tape, Scaled: cell.Kind == nets.Sigmoid})
	}
	p.chooseScale()
	if p.tooLarge() {
		return p
	}
	p.start()
	first := len(p.sweeps)
	p.step()
	p.layout.Start, p.layout.Step = p.sweeps[:first:first], p.sweeps[first:]
	return p
}

// freshName returns a short identifier that resembles the wish and names no other tape.
func (p *plan) freshName(wish string) string {
	const longest = 24
	stem := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, wish)
	stem = stem[:min(len(stem), longest)]
	if stem == "" || stem[0] == '_' || stem[0] <= '9' {
		stem = "cell" + stem
	}
	name := stem
	for suffix := len(p.names); p.names[name]; suffix++ {
		name = fmt.Sprint(stem, "_", suffix)
	}
	p.names[name] = true
	return name
}

// chooseScale makes every sigmoid value times the scale a whole number, at all times. Boolean cells
// only compare, so their denominators never enter the scale.
func (p *plan) chooseScale() {
	p.scale, p.growth = big.NewInt(1), big.NewInt(1)
	if p.network.Rounded && p.network.Count(nets.Sigmoid) > 0 {
		p.scale.Lsh(p.scale, uint(p.network.Precision))
	}
	for _, cell := range p.network.Cells {
		denominator := cell.Sum.Denominator()
		p.denominators = append(p.denominators, denominator)
		p.scale = nets.LCM(p.scale, cell.Start().Denom())
		if cell.Kind == nets.Sigmoid && !p.network.Rounded {
			p.growth = nets.LCM(p.growth, denominator)
		}
		// Every bit of either costs rules, so there is no point in going on to a huge product.
		if bits := p.scale.BitLen() + p.growth.BitLen(); bits > MaxSize/4 {
			p.size += 4 * bits
			return
		}
	}
}

func (p *plan) start() {
	p.topic = "start"
	p.assign(scaleTape, nil, p.scale, 1)
	for i, cell := range p.layout.Cells {
		value := p.network.Cells[i].Start()
		if value.Sign() == 0 || p.tooLarge() {
			continue
		}
		number := value.Num()
		if cell.Scaled {
			number = nets.Scaled(value, p.scale)
		}
		p.assign(cell.Tape, nil, number, 1)
	}
}

// step updates all cells at once. Each cell's shortfall waits on a spare tape until the last sum
// that reads the cell's old value is done; then the spare tape is free for another cell.
func (p *plan) step() {
	grows := p.growth.Cmp(big.NewInt(1)) > 0
	if grows {
		p.topic = scaleTape
		p.assign(nextScaleTape, []product{times(p.growth, scaleTape)}, new(big.Int), 1)
	}
	waiting := make([]string, len(p.network.Cells))
	var free []string
	spares := 0
	for cell, finished := range lastReadBy(p.network) {
		if p.tooLarge() {
			return
		}
		if len(free) == 0 {
			spares++
			free = append(free, p.freshName(fmt.Sprint("spare", spares)))
		}
		waiting[cell], free = free[len(free)-1], free[:len(free)-1]
		p.shortfall(cell, waiting[cell])
		for _, cell := range finished {
			p.update(cell, waiting[cell])
			free = append(free, waiting[cell])
		}
	}
	if grows {
		p.topic = scaleTape
		p.assign(scaleTape, []product{times(big.NewInt(1), nextScaleTape)}, new(big.Int), 1)
	}
}

// lastReadBy lists under each cell those cells, up to and including it, that may be overwritten
// once its sum is done and no sooner.
func lastReadBy(n *nets.Network) [][]int {
	last := make([]int, len(n.Cells))
	for reader, cell := range n.Cells {
		last[reader] = reader
		for _, term := range cell.Sum.Cells {
			last[term.From] = max(last[term.From], reader)
		}
	}
	lists := make([][]int, len(n.Cells))
	for cell, reader := range last {
		lists[reader] = append(lists[reader], cell)
	}
	return lists
}

// shortfall assigns how far the cell's sum is below 1, times its denominator and the scale. For a
// sigmoid cell a negative sum counts as 0.
func (p *plan) shortfall(cell int, to string) {
	p.topic = p.layout.Cells[cell].Tape
	sum, denominator := p.network.Cells[cell].Sum, p.denominators[cell]
	if !p.layout.Cells[cell].Scaled {
		below := nets.Total(sum.Times(big.NewRat(-1, 1)), nets.NewSum(nil, nil, big.NewRat(1, 1)))
		p.assign(to, p.products(below, denominator), new(big.Int), 1)
		return
	}
	p.assign(to, p.products(sum, denominator), new(big.Int), 1)
	p.assign(to, []product{p.scaleTimes(denominator), times(big.NewInt(-1), to)}, new(big.Int), 1)
}

// products returns a sum times a multiple of its denominator and the scale.
func (p *plan) products(sum nets.Sum, multiple *big.Int) []product {
	products := []product{times(nets.Scaled(sum.Bias, multiple), scaleTape)}
	for _, term := range sum.Inputs {
		products = append(products, product{nets.Scaled(term.Weight, multiple), scaleTape, sweeps.Gate{Input: p.network.Inputs[term.From]}})
	}
	for _, term := range sum.Cells {
		weight, from := nets.Scaled(term.Weight, multiple), p.layout.Cells[term.From]
		if from.Scaled {
			products = append(products, times(weight, from.Tape))
		} else {
			products = append(products, product{weight, scaleTape, sweeps.Gate{Flag: from.Tape}})
		}
	}
	return products
}

// scaleTimes returns a multiple of the scale, from the next scale if that has it ready.
func (p *plan) scaleTimes(factor *big.Int) product {
	if factor.Cmp(p.growth) == 0 && factor.BitLen() > 1 {
		return times(big.NewInt(1), nextScaleTape)
	}
	return times(factor, scaleTape)
}

// update gives a cell its next value, from its shortfall.
func (p *plan) update(cell int, shortfall string) {
	to, denominator := p.layout.Cells[cell].Tape, p.denominators[cell]
	p.topic = to
	switch {
	case !p.layout.Cells[cell].Scaled:
		p.assign(to, []product{times(big.NewInt(-1), shortfall)}, big.NewInt(1), 1)
	case p.network.Rounded:
		p.round(to, shortfall, denominator)
	default:
		factor := new(big.Int).Quo(p.growth, denominator)
		p.assign(to, []product{p.scaleTimes(p.growth), times(factor.Neg(factor), shortfall)}, new(big.Int), 1)
	}
}

// round adds half a unit in the last place to the clamped sum, and divides by that unit.
func (p *plan) round(to, shortfall string, denominator *big.Int) {
	spacing := new(big.Int).Rsh(p.scale, uint(p.network.Precision)) // above 1 if an initial value is off the grid
	unit := new(big.Int).Mul(denominator, spacing)
	half := new(big.Int).Rsh(unit, 1)
	most := new(big.Int).Mul(denominator, p.scale)
	p.divide(to, []product{p.scaleTimes(denominator), times(big.NewInt(-1), shortfall)}, half, unit, most.Add(most, half))
	if spacing.BitLen() > 1 {
		p.assign(to, []product{times(spacing, to)}, new(big.Int), 1)
	}
}
