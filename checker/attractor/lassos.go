package attractor

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/orbit"
	"github.com/omeganet/omeganet/nets"
)

// lassoSearch finds the sets of a network whose states cannot be listed. Each comes from a decider's
// proof that exactly those Boolean states recur on a lasso.
type lassoSearch struct {
	network *nets.Network
	found   *list
	decider membership.Decider
}

func newLassoSearch(n *nets.Network, found *list) *lassoSearch {
	// A decider looks no closer than its condition demands, so this one asks about every output.
	var atoms, all []automata.Formula
	for output := range n.Count(nets.Output) {
		all = append(all, automata.Var(2*output), automata.Var(2*output+1))
		atoms = append(atoms, automata.Literal(output, true), automata.Literal(output, false))
	}
	watched := withCondition(n, automata.FormulaCondition(automata.And(all...), atoms))
	return &lassoSearch{n, found, orbit.New(watched).NewDecider()}
}

func withCondition(n *nets.Network, condition automata.Condition) *nets.Network {
	changed := *n
	changed.Meaningful = &condition
	return &changed
}

// try adds the set that recurs on a lasso, if that much effort proves one.
func (s *lassoSearch) try(ctx context.Context, lasso automata.Lasso, most membership.Effort) (proved bool, err error) {
	for effort := membership.Effort(0); effort <= most && ctx.Err() == nil; effort++ {
		decision := s.decider.Decide(ctx, lasso, effort)
		if decision.Attractor != nil {
			entry := Attractor{Witness: lasso}
			for _, state := range decision.Attractor {
				entry.States = append(entry.States, automata.Bits(state))
			}
			return true, s.found.add(entry)
		}
		if decision.Hopeless {
			break
		}
	}
	return false, ctx.Err()
}

// insist is try for a lasso without which the list cannot be complete.
func (s *lassoSearch) insist(ctx context.Context, lasso automata.Lasso) error {
	proved, err := s.try(ctx, lasso, membership.MaxEffort)
	if err == nil && !proved {
		return obstacle(fmt.Sprintf("the states that recur on %v could not be determined", lasso))
	}
	return err
}

func (s *lassoSearch) onlyStream(ctx context.Context) error {
	s.found.Method = OnlyStream
	return s.insist(ctx, automata.Lasso{Cycle: automata.Word{""}})
}

// hasEverySet reports whether all sets of Boolean states but the empty one are found.
func (s *lassoSearch) hasEverySet() bool {
	const maxOutputs = 4 // five have more sets than a list can hold
	outputs := s.network.Count(nets.Output)
	return outputs <= maxOutputs && len(s.found.Attractors) == 1<<(1<<outputs)-1
}

// sample tries lassos of rising size, until several sizes bring nothing new.
func (s *lassoSearch) sample(ctx context.Context) error {
	const patience = 6
	for size, fruitful := 1, 0; size <= fruitful+patience && !s.hasEverySet(); size++ {
		known := len(s.found.Attractors)
		if err := s.trySize(ctx, size); err != nil {
			return err
		}
		if len(s.found.Attractors) > known {
			fruitful = size
		}
	}
	return nil
}

// shorten looks for smaller witnesses for a complete list, until ctx ends. A walk in the state graph
// must bring the hidden cells back in one round, and a lasso need not.
func (s *lassoSearch) shorten(ctx context.Context) {
	const maxSize = 6
	for size := 1; size <= maxSize; size++ {
		isLonger := func(entry Attractor) bool { return entry.Witness.Size() > size }
		if !slices.ContainsFunc(s.found.Attractors, isLonger) || s.trySize(ctx, size) != nil {
			return
		}
	}
}

// trySize tries some lassos of one size, the same on every run.
func (s *lassoSearch) trySize(ctx context.Context, size int) error {
	const draws = 256
	random, tried := rand.New(rand.NewPCG(1, uint64(size))), map[string]bool{}
	for range draws {
		word := make(automata.Word, size)
		for t := range word {
			word[t] = automata.MakeBits(len(s.network.Inputs), func(int) bool { return random.IntN(2) == 1 })
		}
		prefix := random.IntN(2) * random.IntN(size)
		lasso := automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]}.Shortest()
		if key := lasso.String(); !tried[key] {
			tried[key] = true
			if _, err := s.try(ctx, lasso, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// close makes a Muller table of the sets found, and asks whether the network then accepts every
// stream. A proof completes the list, and a counterexample has a new set.
func (s *lassoSearch) close(ctx context.Context) error {
	everyStream, err := checker.Network(withCondition(&nets.Network{Inputs: s.network.Inputs}, automata.Condition{}))
	if err != nil {
		return err
	}
	for !s.hasEverySet() {
		var rows [][]automata.Bits
		for _, entry := range s.found.Attractors {
			rows = append(rows, entry.States)
		}
		listed, err := checker.Network(withCondition(s.network, automata.TableCondition(rows, automata.Minterm)))
		if err != nil {
			return err
		}
		result, err := checker.Implies(ctx, everyStream, listed, checker.Options{ByPosition: true})
		switch {
		case err != nil:
			return err
		case result.Verdict == checker.Proved:
			s.found.Method = result.Method
			return nil
		case result.Witness == nil:
			return unproved(ctx, result)
		}
		if err := s.insist(ctx, *result.Witness); err != nil {
			return err
		}
		if len(s.found.Attractors) == len(rows) {
			return fmt.Errorf("internal error: two proofs disagree on the states that recur on %v", result.Witness)
		}
	}
	s.found.Method = EverySet
	return nil
}

func unproved(ctx context.Context, result *checker.Result) obstacle {
	text := "no proof was found that the list is complete"
	if ctx.Err() != nil {
		text = outOfTime(ctx)
	}
	if result.Bound > 0 {
		text += fmt.Sprintf("; no lasso of size up to %d has another attractor", result.Bound)
	}
	if result.Undecided != nil {
		text += fmt.Sprintf("; the states that recur on %v could not be determined", result.Undecided)
	}
	return obstacle(text)
}
