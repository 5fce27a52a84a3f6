// Package inclusion decides whether one ω-automaton accepts every stream that another does.
package inclusion

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
)

// Counterexample returns a short stream that left accepts and right rejects, or nil if there is none.
// The automata have the same inputs. Past about that many bytes it returns automata.ErrTooLarge.
func Counterexample(ctx context.Context, left, right *automata.Automaton, memory int) (*automata.Lasso, error) {
	right, err := determinise.Automaton(ctx, right, memory)
	if err != nil {
		return nil, err
	}
	return againstDeterministic(ctx, left, right, memory)
}

func againstDeterministic(ctx context.Context, left, right *automata.Automaton, memory int) (*automata.Lasso, error) {
	wires := automata.SameWires(len(left.Inputs))
	product, accepts, err := automata.Product(ctx, left.Inputs, []automata.Factor{{Automaton: left, Wires: wires}, {Automaton: right, Wires: wires}}, memory)
	if err != nil {
		return nil, err
	}
	return product.FindLasso(ctx, automata.AllOf(accepts[0], accepts[1].Not()))
}
