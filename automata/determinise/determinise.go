// Package determinise turns any ω-automaton into a deterministic one, its complement, or a Büchi
// automaton.
//
// An accepting run ends up in one strongly connected component, so each component is followed by the
// cheapest construction that is right for it, and the result accepts if one of them does (Li, Turrini,
// Feng, Vardi and Zhang, "Divide-and-conquer determinization of Büchi automata based on SCC
// decomposition", 2022). For n states these cost at most:
//
//   - no accepting cycle, or no rejecting one in the whole automaton: subsets, 2^n;
//   - weak or co-Büchi: one shared breakpoint set (Miyano and Hayashi 1984), 3^n;
//   - deterministic inside, with any condition: a queue of runs by age, about n!;
//   - otherwise: a Safra forest with priorities (Piterman 2007), about n!², on the component's Büchi
//     form. That form can be exponential in the condition, as it must be for Streett pairs.
//
// Runs that direct simulation shows to be needless are dropped at every step.
package determinise

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Automaton returns a deterministic automaton for the same language, perhaps with missing edges, or a
// itself if it is deterministic. Past about that many bytes it returns automata.ErrTooLarge.
func Automaton(ctx context.Context, a *automata.Automaton, memory int) (result *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if deterministic, err := a.Deterministic(ctx); err != nil {
		return nil, err
	} else if deterministic {
		return a, nil
	}
	lazy, err := NewLazy(ctx, a, memory)
	if err != nil {
		return nil, err
	}
	b := automata.NewBuilder(ctx, a.Inputs, automata.Acceptance{})
	b.Letters = lazy.Letters
	if lazy.Start != Dead {
		b.Start = []int32{lazy.Start}
	}
	var moves []Move
	for state := int32(0); int(state) < lazy.States(); state++ {
		if moves, err = lazy.AppendMoves(moves[:0], state, bdd.True, memory-2*b.Size()); err != nil {
			return nil, err
		}
		for _, move := range moves {
			if move.To != Dead {
				b.AddEdge(move.Letters, move.To, move.Marks)
			}
		}
		b.EndState()
	}
	b.MarkSets, b.Acceptance = lazy.MarkSets(), lazy.Acceptance()
	return b.Automaton, nil
}

// Complement returns a deterministic automaton for the streams that a rejects. No edge is missing.
func Complement(ctx context.Context, a *automata.Automaton, memory int) (complement *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if a, err = Automaton(ctx, a, memory); err != nil {
		return nil, err
	}
	if complement, _, err = automata.Product(ctx, a.Inputs, []automata.Factor{a.AsFactor()}, memory); err != nil {
		return nil, err
	}
	complement.Acceptance = automata.Acceptance{Sets: a.Acceptance.Sets, Formula: automata.Not(a.Acceptance.AsFormula())}
	sunk := a.Acceptance.Sets
	if slices.ContainsFunc(complement.MarkSets, func(marks automata.Marks) bool { return marks.Has(sunk) }) {
		complement.Acceptance = automata.Acceptance{Sets: sunk + 1, Formula: automata.Or(automata.Var(sunk), complement.Acceptance.Formula)}
	}
	return complement, nil
}

// Buchi returns a nondeterministic automaton for the same language with acceptance Inf(0). Every
// state of it accepts some stream.
func Buchi(ctx context.Context, a *automata.Automaton, memory int) (*automata.Automaton, error) {
	return normalise(ctx, a, memory, false)
}
