package abstract

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/nets"
)

// maxDoubts is the most Boolean cells that one step may leave open; each doubles its edges.
const maxDoubts = 12

var errTooVague = errors.New("intervals leave too many Boolean cells open")

// wired is a network with, for each of its inputs, the input of the system that feeds it.
type wired struct {
	*nets.Network
	wires []int
}

// system is some networks, as one list of cells, beside one complete finite automaton.
type system struct {
	stepper
	rows  []*row // by cell
	start box
	// stepCost is the work of one step.
	stepCost int
	// outputs are those of all networks in order. Switches are the Boolean cells that some cell reads.
	// Keepers are the sigmoid cells that do not shrink differences, and so may never forget.
	outputs, switches, keepers []int

	// shared holds the diagrams and sets of marks that all abstractions of the system use.
	shared  *automata.Builder
	classes []bdd.Node
	samples []automata.Letter

	finite       *automata.Automaton
	finiteLabels []bdd.Node

	marksOf func(outputs automata.Bits) automata.Marks
	// choices lists the sets of marks that a step may carry, for each entry of choiceIDs.
	choices   [][]int32
	choiceIDs map[choiceKey]int32
}

type choiceKey struct {
	outputs     string
	finiteMarks int32
}

// everyStream returns the automaton with one state and no marks.
func everyStream(ctx context.Context, inputs []string) *automata.Automaton {
	b := automata.NewBuilder(ctx, inputs, automata.Acceptance{})
	b.Start = []int32{0}
	b.AddEdge(bdd.True, 0, b.MarkSet(nil))
	b.EndState()
	return b.Automaton
}

// newSystem joins the networks. A step carries the marks of finite's edge, and marksOf the outputs
// that it enters.
func newSystem(ctx context.Context, networks []wired, finite *automata.Automaton, marksOf func(automata.Bits) automata.Marks) (*system, error) {
	s := &system{
		shared: automata.NewBuilder(ctx, finite.Inputs, automata.Acceptance{}), finite: finite,
		marksOf: marksOf, choiceIDs: map[choiceKey]int32{},
	}
	joint, cells := &nets.Network{Inputs: finite.Inputs}, 0
	for _, n := range networks {
		cells += len(n.Cells)
	}
	for _, n := range networks {
		first := len(joint.Cells)
		for _, cell := range n.Cells {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			cell.Sum = nets.NewSum(moved(cell.Sum.Inputs, func(i int) int { return n.wires[i] }),
				moved(cell.Sum.Cells, func(i int) int { return first + i }), cell.Sum.Bias)
			r, err := newRule(cell, n.Network, cells)
			if err != nil {
				return nil, err
			}
			start := placeOf(cell.Start())
			joint.Cells, s.rules, s.start = append(joint.Cells, cell), append(s.rules, r), append(s.start, interval{start, start})
			s.rows = append(s.rows, newRow(cell.Sum))
			s.stepCost += 10 + len(r.terms)
		}
	}
	s.stepCost += 20 + len(finite.Inputs)
	s.assignRoles(joint.Cells)
	s.finiteLabels = finite.LabelsIn(s.shared.Letters)
	var err error
	s.classes, s.samples, err = joint.LetterClasses(ctx, s.shared.Letters)
	return s, err
}

func moved(terms []nets.Term, to func(int) int) []nets.Term {
	terms = slices.Clone(terms)
	for i := range terms {
		terms[i].From = to(terms[i].From)
	}
	return terms
}

func (s *system) assignRoles(cells []nets.Cell) {
	read := make([]bool, len(cells))
	for i, cell := range cells {
		gain := new(big.Rat)
		for _, t := range cell.Sum.Cells {
			if read[t.From] = true; cells[t.From].Kind == nets.Sigmoid {
				gain.Add(gain, new(big.Rat).Abs(t.Weight))
			}
		}
		if cell.Kind == nets.Output {
			s.outputs = append(s.outputs, i)
		} else if cell.Kind == nets.Sigmoid && gain.Cmp(big.NewRat(1, 1)) >= 0 {
			s.keepers = append(s.keepers, i)
		}
	}
	for i, cell := range cells {
		if read[i] && cell.Kind != nets.Sigmoid {
			s.switches = append(s.switches, i)
		}
	}
}

// eachCase visits b with those Boolean cells settled in every way that it allows. It leaves b as it was.
func eachCase(b box, cells []int, visit func() error) error {
	var open []int
	for _, cell := range cells {
		if !b[cell].isPlace() {
			open = append(open, cell)
		}
	}
	if len(open) > maxDoubts {
		return errTooVague
	}
	for choice := range int64(1) << len(open) {
		for i, cell := range open {
			value := choice >> i & 1 * one
			b[cell] = interval{value, value}
		}
		if err := visit(); err != nil {
			return err
		}
	}
	for _, cell := range open {
		b[cell] = interval{0, one}
	}
	return nil
}

// choiceOf returns the index in choices for a step along a finite edge that enters a box.
func (s *system) choiceOf(entered box, finiteEdge int32, spent *budget) (int32, error) {
	outputs := make([]byte, 0, 32)
	for _, cell := range s.outputs {
		outputs = append(outputs, byte((entered[cell].low+entered[cell].high)/one))
	}
	finiteMarks := s.finite.Marks[finiteEdge]
	if id, known := s.choiceIDs[choiceKey{string(outputs), finiteMarks}]; known {
		return id, nil
	}
	var markSets []int32
	err := eachCase(entered, s.outputs, func() error {
		state := automata.MakeBits(len(s.outputs), func(i int) bool { return entered[s.outputs[i]].low == one })
		markSets = append(markSets, s.shared.MarkSet(s.marksOf(state).Plus(s.finite.MarkSets[finiteMarks])))
		return spent.add(200, 16)
	})
	if err != nil {
		return 0, err
	}
	slices.Sort(markSets)
	id := int32(len(s.choices))
	s.choiceIDs[choiceKey{string(outputs), finiteMarks}], s.choices = id, append(s.choices, slices.Compact(markSets))
	return id, nil
}
