package analog

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// maxReducedWeights bounds the size of a Reduction.
const maxReducedWeights = 1 << 21

var errLargeReduction = &IrreducibleError{Reason: fmt.Sprintf("following the weights through their period takes more than the limit of %d weights", maxReducedWeights)}

// Reduction is a static rational network that shows the Boolean states of another, Lag steps late.
type Reduction struct {
	Net *nets.Network
	// Lag is 1 if an output weighs an input by a weight that evolves, since no single threshold can
	// multiply; otherwise it is 0. With a lag the outputs start at 0, and from then on each output's sum
	// is the other network's output at that time.
	Lag int
	// Substituted says that some weights gave way to rationals that make their cells fire alike.
	Substituted bool
}

// Delayed returns a network that shows the Boolean states of n one step late, as a Reduction with a lag does.
func Delayed(n *nets.Network) *nets.Network {
	delayed := *n
	delayed.Cells = slices.Clone(n.Cells)
	for index := n.Hidden(); index < len(n.Cells); index++ {
		cell := &delayed.Cells[index]
		cell.Kind, cell.Name = nets.Threshold, cell.Name+"_now"
		delayed.Cells = append(delayed.Cells, nets.Cell{Name: n.Cells[index].Name, Kind: nets.Output, Sum: nets.CellSum(index)})
	}
	return &delayed
}

// phased builds one static network from the networks of all phases.
//
// A counter has one threshold cell for each phase. A cell is split if it weighs an input, or is itself
// weighed, differently in different phases. It then has a copy for each phase, held at 0 unless the last
// step was taken in that phase. So the cell is the sum of its copies, and each copy is read with the
// weight of the phase that follows. An evolving bias is a weight on the counter.
type phased struct {
	phases []*nets.Network
	prefix int
	cells  []nets.Cell
	// counter is the cell of phase 0. First places each cell, or its copy for phase 0 if it is split.
	counter int
	first   []int
	// copies[cell][phase] are those that may be other than 0 in that phase; nil if the cell is not split.
	copies [][][]int
}

// joinPhases joins networks that differ only in their sums. After the last phase comes phase prefix.
func joinPhases(ctx context.Context, phases []*nets.Network, prefix int) (*Reduction, error) {
	first, lag := phases[0], 0
	split, evolves := make([]bool, len(first.Cells)), false
	for _, other := range phases[1:] {
		for index, cell := range first.Cells {
			change := nets.Total(cell.Sum.Times(big.NewRat(-1, 1)), other.Cells[index].Sum)
			evolves = evolves || !change.IsConstant() || change.Bias.Sign() != 0
			for _, term := range change.Cells {
				split[term.From] = true
			}
			split[index] = split[index] || len(change.Inputs) > 0
			if len(change.Inputs) > 0 && cell.Kind == nets.Output {
				lag = 1
			}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if !evolves {
		return &Reduction{Net: first}, nil
	}
	for i := 0; i < len(phases) && lag > 0; i++ {
		phases[i] = Delayed(phases[i])
	}
	p := &phased{phases: phases, prefix: prefix}
	p.place(split)
	if err := p.connect(ctx); err != nil {
		return nil, err
	}
	net := *first
	net.Cells = p.cells
	makeNamesUnique(&net)
	return &Reduction{Net: &net, Lag: lag}, nil
}

func (p *phased) next(phase int) int {
	if phase+1 == len(p.phases) {
		return p.prefix
	}
	return phase + 1
}

func (p *phased) add(name string, kind nets.Kind, initial *big.Rat) int {
	p.cells = append(p.cells, nets.Cell{Name: name, Kind: kind, Sum: nets.Total(), Initial: initial})
	return len(p.cells) - 1
}

// place makes the hidden cells, sorted by kind. The copies of a cell follow each other by phase.
func (p *phased) place(split []bool) {
	cells := p.phases[0].Cells
	p.first, p.copies = make([]int, len(cells)), make([][][]int, len(cells))
	for index, cell := range cells {
		switch {
		case index < len(split) && split[index]:
			kind := min(cell.Kind, nets.Threshold)
			p.copies[index] = make([][]int, len(p.phases))
			p.first[index] = len(p.cells)
			for phase := range p.phases {
				arrival := &p.copies[index][p.next(phase)]
				*arrival = append(*arrival, p.add(fmt.Sprint(cell.Name, "_", phase), kind, nil))
			}
			if cell.Start().Sign() != 0 {
				p.copies[index][0] = append(p.copies[index][0], p.add(cell.Name+"_start", kind, cell.Initial))
			}
		case cell.Kind != nets.Output:
			p.first[index] = p.add(cell.Name, cell.Kind, cell.Initial)
		}
	}
	p.counter = p.add("phase_0", nets.Threshold, big.NewRat(1, 1))
	for phase := 1; phase < len(p.phases); phase++ {
		p.add(fmt.Sprint("phase_", phase), nets.Threshold, nil)
	}
	for phase := range p.phases {
		next := &p.cells[p.counter+p.next(phase)]
		next.Sum = nets.Total(next.Sum, nets.CellSum(p.counter+phase))
	}
}

func (p *phased) connect(ctx context.Context) error {
	cells := p.phases[0].Cells
	// Outputs come last, and any cell may read them, so they are placed before any sum is made. One that is
	// split stays whole as well.
	outputs := map[int]int{}
	for index, cell := range cells {
		if cell.Kind == nets.Output {
			outputs[index] = p.add(cell.Name, cell.Kind, cell.Initial)
			if p.copies[index] == nil {
				p.first[index] = outputs[index]
			}
		}
	}
	weights := 0
	set := func(cell int, sum nets.Sum) {
		p.cells[cell].Sum, weights = sum, weights+1+len(sum.Cells)+len(sum.Inputs)
	}
	for index := range cells {
		if output, isOutput := outputs[index]; isOutput {
			set(output, p.wholeSum(index))
		} else if p.copies[index] == nil {
			set(p.first[index], p.wholeSum(index))
		}
		for phase := range p.copies[index] {
			set(p.first[index]+phase, p.copySum(index, phase))
		}
		if weights > maxReducedWeights {
			return errLargeReduction
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// read returns a cell's terms in a phase: those on cells that are not split, and those on copies.
func (p *phased) read(cell, phase int) (steady, copied []nets.Term) {
	for _, term := range p.phases[phase].Cells[cell].Sum.Cells {
		if p.copies[term.From] == nil {
			steady = append(steady, nets.Term{From: p.first[term.From], Weight: term.Weight})
			continue
		}
		for _, from := range p.copies[term.From][phase] {
			copied = append(copied, nets.Term{From: from, Weight: term.Weight})
		}
	}
	return steady, copied
}

// wholeSum is right in every phase, for a cell whose weights on inputs do not evolve.
func (p *phased) wholeSum(cell int) nets.Sum {
	first := p.phases[0].Cells[cell].Sum
	terms, _ := p.read(cell, 0)
	bias := first.Bias
	var biases []nets.Term
	for phase, network := range p.phases {
		_, copied := p.read(cell, phase)
		own := network.Cells[cell].Sum.Bias
		terms, biases = append(terms, copied...), append(biases, nets.Term{From: p.counter + phase, Weight: own})
		if own.Cmp(first.Bias) != 0 {
			bias = nil
		}
	}
	if bias == nil {
		terms = append(terms, biases...)
	}
	return nets.NewSum(first.Inputs, terms, bias)
}

// copySum is the cell's sum in that phase, and at most 0 in any other.
func (p *phased) copySum(cell, phase int) nets.Sum {
	own := p.phases[phase].Cells[cell].Sum
	steady, copied := p.read(cell, phase)
	// In another phase the copies that it reads are 0. Rounding each weight up keeps the gate shut even if
	// the weights are rounded later.
	most := new(big.Int)
	for _, term := range slices.Concat(steady, own.Inputs, []nets.Term{{Weight: own.Bias}}) {
		if term.Weight.Sign() > 0 {
			most.Sub(most, new(big.Int).Div(new(big.Int).Neg(term.Weight.Num()), term.Weight.Denom()))
		}
	}
	gate := nets.Term{From: p.counter + phase, Weight: new(big.Rat).SetInt(most)}
	return nets.NewSum(own.Inputs, slices.Concat(steady, copied, []nets.Term{gate}), new(big.Rat).Sub(own.Bias, gate.Weight))
}

// makeNamesUnique renames hidden cells until no name is used twice.
func makeNamesUnique(n *nets.Network) {
	taken := map[string]bool{}
	for _, name := range slices.Concat(n.Inputs, n.OutputNames()) {
		taken[name] = true
	}
	for index := range n.Hidden() {
		cell := &n.Cells[index]
		for taken[cell.Name] {
			cell.Name += "_"
		}
		taken[cell.Name] = true
	}
}
