package crosscheck

import (
	"context"

	"github.com/omeganet/omeganet/checker/abstract"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/regular"
	"github.com/omeganet/omeganet/checker/unroll"
)

// engine is one of the checker's, to be run with no other beside it.
type engine struct {
	name   string
	search query.Engine
	// onLassos says that it needs an input, as it looks through lassos.
	onLassos bool
}

func engines() []engine {
	return []engine{
		{"explicit", explicit.Search, true},
		{"product", product.Search, false},
		{"regular", regular.Search, false},
		{"merge", merge.Search, false},
		{"unroll", onCircuits(unroll.Search), true},
		{"hunt", onCircuits(unroll.Hunt), true},
		{"abstract", onCircuits(abstract.Search), false},
		{"ic3", onCircuits(ic3.Search), false},
	}
}

// onCircuits lists the states of the sides that have a circuit only once that is done.
func onCircuits(search query.Engine) query.Engine {
	return func(ctx context.Context, s *query.Search) error {
		for _, side := range s.Sides {
			_, isNetwork := side.Model.(query.NetworkSource)
			if source, ok := side.Model.(product.Source); ok && !isNetwork && source.Finite() {
				_, _ = source.Automaton(ctx, product.BriefMemory) // without it the engine gives up
			}
		}
		return search(ctx, s)
	}
}

func provers() []diff.Prover {
	return []diff.Prover{
		{Method: "merge", SameOutputs: merge.SameOutputs},
		{Method: "abstract", SameOutputs: abstract.SameOutputs},
		{Method: "ic3", SameOutputs: ic3.SameOutputs},
	}
}
