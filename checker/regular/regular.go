// Package regular answers a query on all streams when every side has a finite automaton, which need
// not be deterministic.
//
// A witness is accepted by some sides and rejected by others. For each way that the goal allows, the
// engine intersects the accepting sides and asks whether that lies within the rejecting one. So
// nothing is determinised unless inclusion needs it, and a formula is simply negated. At worst, time and
// memory are exponential in the states of the rejecting side.
package regular

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/inclusion"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
)

// Method names this engine in results.
const Method = "inclusion"

// Source is the face of an ω-regular model. Other sides need the face product.Source.
type Source interface {
	// Nondeterministic returns an automaton for the language, in about that many bytes.
	Nondeterministic(ctx context.Context, memory int) (*automata.Automaton, error)
	// Formula returns the language as a formula over the same inputs, or nil.
	Formula() *ltl.Formula
}

// Search is the engine. Under a bound, a witness waits for the ways before its own, so all get a little
// memory before any gets much.
func Search(ctx context.Context, search *query.Search) error {
	listed, err := listOthers(ctx, search)
	if err != nil {
		return err
	}
	if search.Bound > 0 {
		if err := tryWays(ctx, search, listed, product.BriefMemory); search.Brief || !errors.Is(err, automata.ErrTooLarge) {
			return err
		}
	}
	return tryWays(ctx, search, listed, product.Memory)
}

// tryWays tries the ways to be a witness side by side. It reports the first witness to be found or, under
// a bound, that of the first way that has one.
func tryWays(ctx context.Context, search *query.Search, listed []*automata.Automaton, memory int) error {
	ways := slices.DeleteFunc(automata.Alphabet(len(search.Sides)), func(accepting automata.Bits) bool { return !search.Goal.Holds(accepting) })
	// A witness is confirmed at once, in a search apart, so that it stands if ctx ends during the wait.
	apart, failures := make([]query.Search, len(ways)), make([]error, len(ways))
	var group sync.WaitGroup
	// Each way's context lies within that of the way before, so to stop one is to stop all after it.
	next, stopAll := context.WithCancel(ctx)
	defer stopAll()
	for i, accepting := range ways {
		own := next
		later, stopLater := context.WithCancel(own)
		defer stopLater()
		next, apart[i].Query = later, search.Query
		group.Go(func() {
			lasso, err := way{search.Query, listed, accepting, memory}.find(own)
			if lasso != nil {
				err = product.Confirm(own, &apart[i], Method, *lasso)
			}
			if failures[i] = err; search.Bound == 0 && (lasso != nil || err != nil) {
				stopAll()
			} else if lasso != nil && err == nil {
				stopLater()
			}
		})
	}
	group.Wait()
	for i := range apart {
		if found := apart[i].Findings(); found.Witness != nil {
			search.Report(ctx, Method, *found.Witness, query.Ruling{Outcome: query.Witness, Decisions: found.Decisions})
			return nil
		}
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	search.Prove(Method)
	return nil
}

// listOthers returns the automaton of each side that is not a Source, and nil for the rest.
func listOthers(ctx context.Context, search *query.Search) ([]*automata.Automaton, error) {
	listed := make([]*automata.Automaton, len(search.Sides))
	for i, side := range search.Sides {
		if _, isRegular := side.Model.(Source); !isRegular {
			var err error
			if listed[i], err = product.List(ctx, search, side); err != nil {
				return nil, err
			}
		}
	}
	return listed, nil
}

// way is one choice of the sides that accept a witness.
type way struct {
	*query.Query
	listed    []*automata.Automaton
	accepting automata.Bits
	memory    int
}

func (w way) formula(side int) *ltl.Formula {
	if source, ok := w.Sides[side].Model.(Source); ok {
		return source.Formula()
	}
	return nil
}

func (w way) find(ctx context.Context) (*automata.Lasso, error) {
	if len(w.Sides) == 2 && w.accepting.Has(0) != w.accepting.Has(1) && w.areNamedFormulas() {
		return w.separateFormulas(ctx)
	}
	var inside, outside []automata.Factor
	for i, side := range w.Sides {
		automaton, negated, err := w.automaton(ctx, i)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", side.Name, err)
		}
		if factor := (automata.Factor{Automaton: automaton, Wires: side.Wires}); w.accepting.Has(i) || negated {
			inside = append(inside, factor)
		} else {
			outside = append(outside, factor)
		}
	}
	left, err := automata.Intersection(ctx, w.Inputs, inside, w.memory)
	switch {
	case err != nil:
		return nil, err
	case len(outside) == 0:
		return left.FindLasso(ctx, left.Acceptance.Goal(0, true))
	case len(outside) > 1:
		return nil, errors.ErrUnsupported
	}
	right, err := automata.Intersection(ctx, w.Inputs, outside, w.memory)
	if err != nil {
		return nil, err
	}
	return inclusion.Counterexample(ctx, left, right, w.memory)
}

// automaton returns one for a side's language or, if the side is to reject and that is free, for its complement.
func (w way) automaton(ctx context.Context, side int) (a *automata.Automaton, negated bool, err error) {
	if w.listed[side] != nil {
		return w.listed[side], false, nil
	}
	if formula := w.formula(side); formula != nil && !w.accepting.Has(side) {
		a, err = formula.Not().Automaton(ctx, w.memory)
		return a, true, err
	}
	a, err = w.Sides[side].Model.(Source).Nondeterministic(ctx, w.memory)
	return a, false, err
}

// areNamedFormulas reports whether all sides are formulas, each wired to the inputs of its own names.
func (w way) areNamedFormulas() bool {
	for i, side := range w.Sides {
		if w.formula(i) == nil || !slices.EqualFunc(side.Wires, side.Model.Inputs(), func(wire int, name string) bool { return w.Inputs[wire] == name }) {
			return false
		}
	}
	return true
}

func (w way) separateFormulas(ctx context.Context) (*automata.Lasso, error) {
	holding, failing := w.formula(0), w.formula(1)
	if w.accepting.Has(1) {
		holding, failing = failing, holding
	}
	lasso, err := ltl.Counterexample(ctx, holding, failing, w.memory)
	if lasso == nil {
		return nil, err
	}
	names := slices.Clone(holding.Inputs())
	for _, name := range failing.Inputs() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	wires := make([]int, len(w.Inputs))
	for i, name := range w.Inputs {
		wires[i] = slices.Index(names, name)
	}
	return new(lasso.Project(wires)), nil
}
