// Package circuit gives every kind of model one finite face: a transition circuit over a vector of
// bits, the latches.
//
// A value of the latches is an abstract state, which stands for a set of the model's configurations.
// The start stands for a set that has the model's first configuration, and a step leads to a set that
// has the successors of all that it came from. In an exact System each such set is one configuration.
package circuit

import (
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
)

// MaxNodes is the most nodes that one step of a System may have.
const MaxNodes = 1 << 18

// MaxRefinement is the finest refinement. Asking for more gives the same.
const MaxRefinement = 8

// ErrTooLarge reports a model whose step would pass MaxNodes.
var ErrTooLarge = fmt.Errorf("one step of the model needs a circuit of more than the limit of %d gates", MaxNodes)

// Source is a model that has a circuit. Refinements count from 0; a higher one is larger, and unsure
// less often. An exact System is the same at all of them.
type Source interface {
	Circuit(refinement int) (*System, error)
}

// Truth is what an abstract state tells of a fact: it is Sure if it holds in all the configurations,
// and not Possible if it holds in none. In an exact System the two are one literal.
type Truth struct{ Sure, Possible aig.Lit }

// Exactly returns the Truth of a fact that is known either way.
func Exactly(fact aig.Lit) Truth { return Truth{fact, fact} }

// Not returns the Truth of the opposite fact.
func (t Truth) Not() Truth { return Truth{t.Possible.Not(), t.Sure.Not()} }

// Evaluate returns the Truth of a formula, given that of its variables.
func Evaluate(g *aig.Graph, f automata.Formula, variable func(i int) Truth) Truth {
	join := func(unit aig.Lit, connect func(a, b aig.Lit) aig.Lit) func(...Truth) Truth {
		return func(args ...Truth) Truth {
			result := Exactly(unit)
			for _, arg := range args {
				result = Truth{connect(result.Sure, arg.Sure), connect(result.Possible, arg.Possible)}
			}
			return result
		}
	}
	return automata.Fold(f, automata.Algebra[Truth]{Var: variable, Not: Truth.Not, And: join(aig.True, g.And), Or: join(aig.False, g.Or)})
}

// Frame is one step, as literals of some graph. Outputs, Marks and Halted speak of the state before
// the step, and do not depend on the letter.
type Frame struct {
	// Next is the state after the step.
	Next []aig.Lit
	// Outputs are a network's, in order.
	Outputs []Truth
	// Marks are those of the System's Acceptance.
	Marks []Truth
	// Halted, once it holds, holds forever; the run then rejects.
	Halted Truth
	// Reads says that the step uses up its letter. Otherwise the next step sees the same one.
	Reads aig.Lit
}

// Dynamics builds the logic of a model in any graph.
type Dynamics interface {
	// Step builds one step from the given literals. It simplifies with them in hand, so models that
	// agree on those literals share far more gates than copies of their System.Graph would.
	Step(g *aig.Graph, state, letter []aig.Lit) Frame
	// Contains returns whether earlier stands for every configuration that later does. For each mark
	// it returns the same of the part of the model on which that mark depends, at any distance.
	Contains(g *aig.Graph, earlier, later []aig.Lit) (whole aig.Lit, marks []aig.Lit)
}

// System is a model as a transition circuit. It is not changed once built, so goroutines may share it.
type System struct {
	Dynamics
	// Start is the first value of each latch: aig.True or aig.False.
	Start []aig.Lit
	// Acceptance judges the marks that recur. It is nil for a network that has no language.
	Acceptance *automata.Acceptance
	// Exact says that the circuit is the model itself, and never unsure.
	Exact bool
	// Cells locates a network's cells among the latches.
	Cells []Cell

	// Graph holds one step, Frame, over the variables Letter and State. It is only to be read.
	Graph         *aig.Graph
	Letter, State []aig.Lit
	Frame         Frame
}

// flatten completes a System whose Dynamics and Start are set, by building its Graph.
func (s System) flatten(inputs int) (*System, error) {
	s.Graph = aig.New()
	s.Letter, s.State = s.Graph.Vars(inputs), s.Graph.Vars(len(s.Start))
	if s.Frame = s.Step(s.Graph, s.State, s.Letter); s.Graph.Len() > MaxNodes {
		return nil, ErrTooLarge
	}
	return &s, nil
}

// Simulation is 64 runs of a System, one in each bit of a word.
type Simulation struct {
	// Values are those of the System's Graph in the last step taken.
	Values aig.Lanes
	// State holds the latches for the next step.
	State  []uint64
	system *System
}

// Simulate returns 64 runs at their start.
func (s *System) Simulate() *Simulation {
	runs := &Simulation{make(aig.Lanes, s.Graph.Len()), make([]uint64, len(s.Start)), s}
	for i, start := range s.Start {
		runs.State[i] = runs.Values.Of(start)
	}
	return runs
}

// Step advances every run. The letter has a word for each input.
func (r *Simulation) Step(letter []uint64) {
	for i, input := range r.system.Letter {
		r.Values.Set(input, letter[i])
	}
	for i, latch := range r.system.State {
		r.Values.Set(latch, r.State[i])
	}
	r.system.Graph.Simulate(r.Values)
	for i, next := range r.system.Frame.Next {
		r.State[i] = r.Values.Of(next)
	}
}
