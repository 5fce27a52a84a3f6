// Package minimise makes ω-automata smaller without changing their language.
//
// It trims, merges bisimilar states, and replaces the condition by the least parity condition that
// fits the same edges, if one does. A deterministic automaton whose language has a weak one comes out
// minimal, in time about edges times log states. For the rest the problem is NP-hard or worse, so they
// get what a fixed budget of work finds: merging by language if they are deterministic, and direct
// simulation if not. The result does not depend on the machine's speed.
package minimise

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/simulation"
)

const (
	// comparedEdges is the budget for merging by language, in pairs of edges.
	comparedEdges = 1 << 19
	// comparedSets is the most marks with which languages are compared under a condition other than
	// parity, where the comparison can be exponential in them.
	comparedSets = 8
	// Another round follows only one that removed at least 1/worthwhile of the states and edges.
	worthwhile = 64
)

// Automaton returns a trimmed automaton for the same language, with no more states. It is deterministic
// if a is. Its condition may be another, but Inf(0) stays Inf(0) or becomes true, with no marks.
func Automaton(ctx context.Context, a *automata.Automaton) (small *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if a, err = a.Trimmed(ctx); err != nil {
		return nil, err
	}
	letters := bdd.New(ctx)
	a.Labels, a.Letters = a.LabelsIn(letters), letters
	m := minimiser{comparer: comparer{ctx, comparedEdges}}
	// The given marks get the first turn, since those on no cycle may have been chosen well.
	if a, err = m.reduced(a); err != nil {
		return nil, err
	}
	for {
		var found kind
		before, wasDeterministic := a.Nodes()+len(a.To), m.deterministic
		if a, found, err = remarked(ctx, a); err != nil {
			return nil, err
		}
		if a, err = m.reduced(a); err != nil {
			return nil, err
		}
		if wasDeterministic && found == weakKind {
			return a, nil
		}
		if m.deterministic && (found == parityKind || a.Acceptance.Sets <= comparedSets) {
			if a, err = m.byLanguage(a); err != nil {
				return nil, err
			}
		}
		if wasDeterministic == m.deterministic && a.Nodes()+len(a.To) >= before-before/worthwhile {
			return a, nil
		}
	}
}

// minimiser remembers what one round learns for the next.
type minimiser struct {
	comparer
	deterministic      bool
	tooLargeToSimulate bool
}

// reduced merges by bisimulation, and then by simulation if that can do more.
func (m *minimiser) reduced(a *automata.Automaton) (*automata.Automaton, error) {
	a, err := merged(m.ctx, a)
	if err == nil && !m.deterministic {
		m.deterministic, err = a.Deterministic(m.ctx)
	}
	if err != nil || m.deterministic || m.tooLargeToSimulate {
		return a, err
	}
	pruned, _, err := simulation.Reduce(m.ctx, a)
	m.tooLargeToSimulate = errors.Is(err, automata.ErrTooLarge)
	if m.tooLargeToSimulate {
		return a, nil
	} else if err != nil {
		return nil, err
	}
	m.deterministic, err = pruned.Deterministic(m.ctx)
	return pruned, err
}
