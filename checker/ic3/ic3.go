// Package ic3 answers a query on all streams by induction over the circuits of its sides, without
// listing their states.
//
// It applies when every side has a circuit, and is complete, given time, when all are exact. An interval
// circuit only has more runs than its model, so a proof about it holds of the model too. The cost is
// that of many small SAT calls on one step of the circuits; at worst it is exponential in the latches.
//
// Simulation only ever suggests. A proof rests on unsatisfiable questions alone, and a witness on a Judge.
package ic3

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
)

// The names of this engine in results.
const (
	MethodInduction = "induction"
	MethodIC3       = "ic3"
)

// Refinements are the same for intervals, tape windows and patience with steps that do not read.
const (
	intervalRefinements = 3
	exactRefinements    = 10
)

var errTooCoarse = errors.New("the circuits have a run that the models do not have")

// Search is the engine.
func Search(ctx context.Context, search *query.Search) error {
	var work *meter
	for refinement := 0; ; refinement++ {
		sides, exact := make([]side, len(search.Sides)), true
		for i, asked := range search.Sides {
			source, ok := asked.Model.(circuit.Source)
			if !ok {
				return errors.ErrUnsupported
			}
			system, err := source.Circuit(refinement)
			if err != nil {
				return fmt.Errorf("%s: %w", asked.Name, err)
			}
			sides[i], exact = side{system, asked.Wires, system.Frame.Marks, marksOf}, exact && system.Exact
		}
		if work == nil {
			work = newMeter(ctx, allowance(search.Bound, exact))
			work.frugal = search.Frugal && !exact
		}
		joint, err := lockstep(sides, len(search.Inputs), 2<<refinement)
		if err != nil {
			return err
		}
		err = newLiveness(search, sides).settle(work, joint)
		if !errors.Is(err, errTooCoarse) || refinement+1 == exactRefinements || !exact && refinement+1 == intervalRefinements {
			return err
		}
	}
}

func allowance(bound int, exact bool) int {
	switch {
	case bound == 0 && exact:
		return endless
	case bound == 0:
		return 10 * second
	case exact:
		return 3 * second
	}
	return second / 4
}

// SameOutputs tries to prove that two networks, with the same inputs and equally many outputs, have the
// same Boolean state at every time on every input. Otherwise it may return a word after which they part.
// That word is empty, but not nil, if they differ at the start.
func SameOutputs(ctx context.Context, left, right *nets.Network) (proved bool, candidate automata.Word, err error) {
	width, outputs := len(left.Inputs), left.Count(nets.Output)
	if len(right.Inputs) != width || right.Count(nets.Output) != outputs {
		return false, nil, errors.New("the networks differ in their numbers of inputs or outputs")
	}
	pair, wires := diff.Pair{Left: left, Right: right}, automata.SameWires(width)
	for refinement := range intervalRefinements {
		var sides []side
		for _, n := range []*nets.Network{left.Observable(), right.Observable()} {
			system, err := circuit.OfNetwork(n, refinement)
			if err != nil {
				return false, nil, err
			}
			sides = append(sides, side{system, wires, system.Frame.Outputs, outputsOf})
		}
		joint, err := lockstep(sides, width, 1)
		if err != nil {
			return false, nil, err
		}
		work := newMeter(ctx, allowance(0, sides[0].Exact && sides[1].Exact))
		result, err := decideFully(work, joint.watching(0, 0, func(g *aig.Graph, now moment) ([]aig.Lit, aig.Lit) {
			return nil, g.Equal(now.watched[:outputs], now.watched[outputs+1:][:outputs]).Not()
		}))
		if err != nil || result.safe {
			return result.safe, nil, err
		}
		if word := pair.Parting(ctx, result.trace[:len(result.trace)-1].word(width)); word != nil {
			return false, word, nil
		}
	}
	return false, nil, errors.Join(errTooCoarse, ctx.Err())
}
