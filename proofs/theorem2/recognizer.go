// Package theorem2 holds the construction behind Lemma 1 of Cabessa and Villa: every Boolean combination of Π₂⁰
// sets is the language of a network with real weights, and of one with bi-valued evolving weights.
//
// Each set gets one weight, which holds its code, a reader that turns the weight into one bit a tick, and a copy of
// pi2.Machine as Theorem 1 compiles it. All other weights depend only on the number of inputs. Both readers deliver
// each bit at the same tick, so the two networks have the same outputs throughout. docs/theorem2.md has the proofs.
package theorem2

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

// MaxCells limits a recognizer, whose cells are linear in the number of sets times the number of inputs.
const MaxCells = 1 << 19

// Weights is the kind of weight that holds a code.
type Weights uint8

// The kinds of weight.
const (
	Real     Weights = iota // Σ (2·bit(i) + 1)·4^−(i+1)
	Evolving                // bit(t) at time t
)

// Recognizer makes the networks for one language. It is safe for concurrent use.
type Recognizer struct {
	Language *language.Language
	// Codes has the code of each set.
	Codes []*language.Code

	compiled *nets.Network
	layout   *stacks.Layout
}

// New prepares the recognizers of a language.
func New(l *language.Language) (*Recognizer, error) {
	compiled, layout, err := theorem1.ToNetwork(pi2.Machine(len(l.Inputs)))
	if err != nil {
		return nil, err
	}
	if cells := len(l.Sets) * len(compiled.Cells); cells > MaxCells {
		return nil, fmt.Errorf("a recognizer for %d sets over %d inputs needs about %d cells, and the limit is %d", len(l.Sets), len(l.Inputs), cells, MaxCells)
	}
	r := &Recognizer{Language: l, compiled: compiled, layout: layout}
	for _, set := range l.Sets {
		r.Codes = append(r.Codes, language.NewCode(set))
	}
	return r, nil
}

// Network returns a strict network with the language, and says how it is put together. Its outputs are one for each
// set, which gives a pulse for each row passed, and then spent, which never fires.
func (r *Recognizer) Network(weights Weights) (*analog.Network, *recognizer.Layout) {
	f := r.frame(weights)
	n := &analog.Network{Rational: &f.Network}
	for i, set := range f.layout.Sets {
		n.Weights = append(n.Weights, analog.Weight{Name: set.Weight, Evolving: weights == Evolving, Code: r.Codes[i]})
		n.Products = append(n.Products, nets.Product{Cell: f.loads[i], Times: []int{i}, Sum: nets.NewSum(nil, nil, big.NewRat(1, 1))})
	}
	return n, &f.layout
}

// frame is a recognizer without the weights that hold its codes.
type frame struct {
	nets.Network
	layout recognizer.Layout
	// loads has, for each set, the cell whose bias lacks the weight.
	loads []int
}

func (r *Recognizer) frame(weights Weights) *frame {
	l := r.Language
	f := &frame{Network: nets.Network{Inputs: l.Inputs}, layout: recognizer.Layout{Machine: r.layout}}
	own := ownPrefix(slices.Concat(l.Inputs, l.Names))
	var pulses, spent []nets.Term
	for i, name := range l.Names {
		number := strconv.Itoa(i + 1)
		first := len(f.Cells)
		load, bit := f.addReader(own+"reader"+number+"_", weights)
		set := recognizer.Set{Name: name, Output: name, Weight: own + "code" + number, Bit: f.Cells[bit].Name, Prefix: own + "set" + number + "_"}
		for _, cell := range f.Cells[first:] {
			set.Reader = append(set.Reader, cell.Name)
		}
		offset := f.addCopy(r.compiled, set.Prefix, bit)
		pulses, spent = append(pulses, term(1, offset+r.stateCell(pi2.Pulse))), append(spent, term(1, offset+r.stateCell(pi2.Spent)))
		f.loads, f.layout.Sets = append(f.loads, load), append(f.layout.Sets, set)
	}
	var atoms []automata.Formula
	for i, name := range l.Names {
		f.add(name, nets.Output, 0, pulses[i])
		atoms = append(atoms, automata.Var(i))
	}
	f.layout.Spent = language.Spent
	for slices.Contains(l.Inputs, f.layout.Spent) {
		f.layout.Spent += "_"
	}
	f.add(f.layout.Spent, nets.Output, 0, spent...)
	f.Meaningful = new(automata.FormulaCondition(l.Formula, atoms))
	return f
}

// ownPrefix returns the underscores, most often none, that keep the construction's names apart from the user's.
func ownPrefix(names []string) (prefix string) {
	for slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc([]string{"reader", "code", "set"}, func(stem string) bool { return strings.HasPrefix(name, prefix+stem) })
	}) {
		prefix += "_"
	}
	return prefix
}

func (r *Recognizer) stateCell(state int) int {
	return slices.IndexFunc(r.compiled.Cells, func(cell nets.Cell) bool { return cell.Name == r.layout.States[state].Cell })
}

func term(weight int64, cell int) nets.Term {
	return nets.Term{From: cell, Weight: big.NewRat(weight, 1)}
}

func (f *frame) add(name string, kind nets.Kind, bias int64, terms ...nets.Term) int {
	f.Cells = append(f.Cells, nets.Cell{Name: name, Kind: kind, Sum: nets.NewSum(nil, terms, big.NewRat(bias, 1))})
	return len(f.Cells) - 1
}

// addReader adds cells such that, once the weight is added to load's bias, bit holds the code pi2.Lag ticks late.
func (f *frame) addReader(prefix string, weights Weights) (load, bit int) {
	if weights == Evolving {
		load = f.add(prefix+"load", nets.Sigmoid, 0)
		return load, f.add(prefix+"bit", nets.Sigmoid, 0, term(1, load))
	}
	// A bias is added at every tick, so on cancels it from the second tick on.
	on := f.add(prefix+"on", nets.Sigmoid, 1)
	load = f.add(prefix+"load", nets.Sigmoid, 0, term(-1, on))
	// The digits yet to be read are s = load + low − bit + high. A first digit 1 leaves the rest in low, with
	// the other two at 0. A first digit 3 leaves it in high, with the other two at 1.
	low, bit, high := load+1, load+2, load+3
	for i, name := range []string{"low", "bit", "high"} {
		f.add(prefix+name, nets.Sigmoid, -int64(i+1), term(4, load), term(4, low), term(-4, bit), term(4, high))
	}
	return load, bit
}

// addCopy adds the hidden cells of the compiled machine, with a cell in place of its last input. It returns the
// index of the first.
func (f *frame) addCopy(compiled *nets.Network, prefix string, bit int) (offset int) {
	offset = len(f.Cells)
	for _, cell := range compiled.Cells[:compiled.Hidden()] {
		var inputs, cells []nets.Term
		for _, t := range cell.Sum.Inputs {
			if t.From < len(f.Inputs) {
				inputs = append(inputs, t)
			} else {
				cells = append(cells, nets.Term{From: bit, Weight: t.Weight})
			}
		}
		for _, t := range cell.Sum.Cells {
			cells = append(cells, nets.Term{From: offset + t.From, Weight: t.Weight})
		}
		f.Cells = append(f.Cells, nets.Cell{Name: prefix + cell.Name, Sum: nets.NewSum(inputs, cells, cell.Sum.Bias)})
	}
	return offset
}
