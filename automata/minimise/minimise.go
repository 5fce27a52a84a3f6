// Package minimise makes ω-automata smaller without changing their language.
package minimise

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Automaton returns an automaton for the same language with no more states. It is deterministic if a is.
func Automaton(ctx context.Context, a *automata.Automaton) (small *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if a, err = a.Trimmed(ctx); err != nil {
		return nil, err
	}
	letters := bdd.New(ctx)
	a.Labels, a.Letters = a.LabelsIn(letters), letters
	return merged(ctx, a)
}
