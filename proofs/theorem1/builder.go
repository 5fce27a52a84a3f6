package theorem1

import (
	"math/big"
	"strconv"

	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

// signal is the sum of some cells, each given by its index; input i is written ^i. Nil is 0.
type signal []int

// term is a weight on a signal.
type term struct {
	weight *big.Rat
	signal signal
}

// The weights that nearly all terms share.
var plusOne, minusOne = big.NewRat(1, 1), big.NewRat(-1, 1)

func plus(s signal) term  { return term{plusOne, s} }
func minus(s signal) term { return term{minusOne, s} }

func times(factor int, s signal) term { return fraction(factor, 1, s) }

func fraction(numerator, denominator int, s signal) term {
	return term{big.NewRat(int64(numerator), int64(denominator)), s}
}

// builder collects the cells of a network. Hidden cells must all come before the first output.
type builder struct {
	network nets.Network
	// taken maps each name in use to the last number tried after it.
	taken map[string]int
}

func newBuilder(inputs []string) *builder {
	b := &builder{network: nets.Network{Inputs: inputs}, taken: map[string]int{}}
	for _, input := range inputs {
		b.taken[input] = 1
	}
	return b
}

// unique returns the name, with a number after it if an input or another cell has it already.
func (b *builder) unique(wanted string) string {
	name := wanted
	for b.taken[name] > 0 {
		b.taken[wanted]++
		name = wanted + "_" + strconv.Itoa(b.taken[wanted])
	}
	b.taken[name] = 1
	return name
}

// cell adds a sigmoid cell.
func (b *builder) cell(name string, bias int, terms ...term) signal {
	cell := signal{len(b.network.Cells)}
	b.network.Cells = append(b.network.Cells, nets.Cell{Name: b.unique(name), Sum: nets.Sum{Bias: big.NewRat(int64(bias), 1)}})
	b.feed(cell, terms...)
	return cell
}

// output adds an output cell.
func (b *builder) output(name string, terms ...term) signal {
	cell := b.cell(name, 0, terms...)
	b.network.Cells[cell[0]].Kind = nets.Output
	return cell
}

// feed adds terms to the sum of a cell, which is how loops are closed.
func (b *builder) feed(cell signal, terms ...term) {
	sum := &b.network.Cells[cell[0]].Sum
	for _, term := range terms {
		for _, from := range term.signal {
			if from < 0 {
				sum.Inputs = append(sum.Inputs, nets.Term{From: ^from, Weight: term.weight})
			} else {
				sum.Cells = append(sum.Cells, nets.Term{From: from, Weight: term.weight})
			}
		}
	}
}

// carried is a number on its way through a step: element p holds it in phase p. Element 0 is the
// register, which exists only once its outcomes do.
type carried [stacks.Period]signal

// carry adds the cells that hold a number in phases 1 to 3.
func (b *builder) carry(name string) *carried {
	var number carried
	for phase := 1; phase < stacks.Period; phase++ {
		number[phase] = b.cell(name+"_phase"+strconv.Itoa(phase), 0, plus(number[phase-1]))
	}
	return &number
}

// settle makes the sum of the outcomes, of which at most one is open, the number's next value.
func (b *builder) settle(number *carried, outcomes ...signal) stacks.Register {
	var register stacks.Register
	for _, outcome := range outcomes {
		number[0] = append(number[0], outcome...)
		register = append(register, b.name(outcome))
	}
	b.feed(number[1], plus(number[0]))
	return register
}

func (b *builder) name(cell signal) string { return b.network.Cells[cell[0]].Name }

func (b *builder) finish() *nets.Network {
	for i := range b.network.Cells {
		sum := &b.network.Cells[i].Sum
		*sum = nets.NewSum(sum.Inputs, sum.Cells, sum.Bias)
	}
	return &b.network
}

// literal is a signal that is 0 or 1, or its negation.
type literal struct {
	signal  signal
	negated bool
}

// atLeast adds a cell that is 1 if that many of the literals hold, and otherwise 0.
func (b *builder) atLeast(name string, count int, literals []literal) signal {
	bias := 1 - count
	terms := make([]term, len(literals))
	for i, l := range literals {
		terms[i] = plus(l.signal)
		if l.negated {
			terms[i] = minus(l.signal)
			bias++
		}
	}
	return b.cell(name, bias, terms...)
}
