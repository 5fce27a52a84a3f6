package analog

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/nets"
)

// Class is a network's entry in Table I of Redd, Senger and Obafemi-Ajayi. It bounds what networks of that
// kind decide about finite words in polynomial time, with bounded error if they have coins. It does not
// say that this network needs so much.
type Class struct {
	// Name is regular, P, BPP/log*, P/poly, or none for a network outside the table.
	Name string
	// Reason says why, and what the name would overstate.
	Reason string
}

// traits are what a Class depends on.
type traits struct {
	Model
	finite, stochastic, realProbability bool
}

func (t traits) class() Class {
	const computable = "; the advice needs a number that no program computes in polynomial time, and no run is super-Turing"
	kind := "deterministic"
	if t.stochastic {
		kind = "stochastic"
	}
	switch {
	case t.Evolution != Fixed:
		return Class{"none", "evolving weights are outside the table"}
	case t.finite:
		return Class{"regular", kind + ", with finitely many states, as with integer weights"}
	case t.Real:
		return Class{"P/poly", kind + ", with real weights" + computable}
	case !t.stochastic:
		return Class{"P", kind + ", with rational weights"}
	case t.realProbability:
		return Class{"BPP/log*", kind + ", with rational weights and a real probability" + computable}
	}
	return Class{"BPP/log*", kind + ", with rational weights; the probabilities are rational too, which gives only BPP, with no advice"}
}

// StaticClass returns the class of a network with static rational weights.
func StaticClass(n *nets.Network) Class { return traits{finite: n.Finite()}.class() }

// Class returns the narrowest class that the network is seen to fit. A coin counts only if a sum reads it
// and it can fall both ways.
func (s *Stochastic) Class(ctx context.Context) (Class, error) {
	model, err := s.Model(ctx)
	if err != nil || model.Evolution != Fixed {
		return traits{Model: model}.class(), err
	}
	w, err := s.driven.wire(ctx)
	if err != nil {
		return Class{}, err
	}
	t, width, phase, boolean := traits{Model: model}, len(s.Inputs()), w.eachPhase()[0], true
	for index, row := range w.rows {
		if cell := &w.Rational.Cells[index]; cell.Kind == nets.Sigmoid {
			boolean = boolean && cell.Start().IsInt() && !slices.ContainsFunc(row, func(c connection) bool {
				weight, rational := w.possible(&c, phase)[0].Rat() // it never changes
				return !rational || !weight.IsInt()
			})
		}
		for _, c := range row {
			if c.kind == fromInput && c.index >= width && !s.coins[c.index-width].isCertain() {
				t.stochastic, t.realProbability = true, t.realProbability || isIrrational(s.coins[c.index-width].probability)
			}
		}
	}
	t.finite = boolean || w.Rational.Rounded
	return t.class(), nil
}
