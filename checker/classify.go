package checker

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/internal/suggest"
)

// Classification is the place of a language in the hierarchies.
type Classification struct {
	// Class is the least Borel class of the language if Exact, and otherwise one that holds it.
	Class wagner.Class
	Exact bool
	// Place is set if Exact. Its lassos are over Inputs.
	Place  *wagner.Result
	Inputs []string
	// Obstacle tells a person why the class is only a bound.
	Obstacle string
}

// observed is the face of a model that has no finite automaton, but whose verdict is that of a finite
// automaton on something that its run shows step by step.
type observed interface {
	observer(ctx context.Context) (*automata.Automaton, error)
}

// Classify places a model's language among all streams or, given an alphabet, among those of the alphabet.
func Classify(ctx context.Context, model Model, alphabet automata.OneHot) (*Classification, error) {
	if err := suggest.Alike("input", slices.Concat(model.Inputs(), alphabet)); err != nil {
		return nil, err
	}
	a, err := Deterministic(ctx, model)
	if source, ok := origin(model).(observed); ok && errors.Is(err, ErrNotListed) {
		return &Classification{Class: upperBound(ctx, source), Obstacle: err.Error()}, nil
	}
	if err == nil && len(alphabet) > 0 {
		a, err = within(ctx, a, alphabet)
	}
	if err != nil {
		return nil, err
	}
	place, err := wagner.Classify(ctx, a)
	if err != nil {
		return nil, err
	}
	if len(alphabet) > 0 {
		spellWithin(alphabet, place)
	}
	return &Classification{Class: place.Class, Exact: true, Place: place, Inputs: a.Inputs}, nil
}

// upperBound is the class of the observer's language. What a run shows depends continuously on the
// input, and a Borel class is closed under continuous preimages.
func upperBound(ctx context.Context, model observed) wagner.Class {
	if observer, err := model.observer(ctx); err == nil {
		if place, err := wagner.Classify(ctx, observer); err == nil {
			return place.Class
		}
	}
	return wagner.BooleanPi2
}

func within(ctx context.Context, a *automata.Automaton, alphabet automata.OneHot) (*automata.Automaton, error) {
	streams, err := alphabet.Streams(ctx)
	if err != nil {
		return nil, err
	}
	inputs, wires := extend(alphabet[:len(alphabet):len(alphabet)], a.Inputs, false)
	confined, err := automata.Intersection(ctx, inputs, []automata.Factor{{Automaton: a, Wires: wires}, streams.AsFactor()}, product.Memory)
	if err != nil {
		return nil, err
	}
	return alphabet.Retract(ctx, confined)
}

// spellWithin rewrites the evidence, which was found on a retracted automaton, in letters of the alphabet.
func spellWithin(alphabet automata.OneHot, place *wagner.Result) {
	chains, seen := []wagner.Chain{place.Longest}, map[*wagner.Tree]bool{}
	for trees := slices.Clone(place.Trees); len(trees) > 0; trees = trees[1:] {
		if tree := trees[0]; !seen[tree] {
			seen[tree], chains, trees = true, append(chains, tree.Chains...), append(trees, tree.Branches...)
		}
	}
	for _, chain := range chains {
		for i, cycle := range chain {
			chain[i].Lasso = automata.Lasso{Prefix: alphabet.Retracted(cycle.Lasso.Prefix), Cycle: alphabet.Retracted(cycle.Lasso.Cycle)}
		}
	}
}
