// Package query states the one question that all engines answer: is there a stream on which the
// verdicts of some models satisfy a goal? Such a stream is a witness. Equivalence, inclusion and
// emptiness differ only in the goal.
//
// Engines tell a Search what they find. A witness comes only with a Judge's ruling, the covered size only
// grows, and the first witness or proof stands.
package query

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/nets"
)

// Model is a language of infinite streams. This is the face that every kind of model has; an engine
// that needs another, such as a circuit, declares it as an interface and asks each model for it.
type Model interface {
	// Inputs names the bits of a letter.
	Inputs() []string
	// NewDecider returns a decider for one goroutine.
	NewDecider() membership.Decider
}

// Side is a model's place in a query.
type Side struct {
	// Name is how messages refer to the model.
	Name  string
	Model Model
	// Wires gives, for each input of the model, the input of the query that feeds it.
	Wires []int
}

// Query asks for a stream that satisfies Goal, in which variable i means "Sides[i] accepts it".
type Query struct {
	Inputs []string
	Sides  []Side
	Goal   automata.Formula
}

// NetworkSource is the face of a model that is a network, for engines that reason about cells.
type NetworkSource interface {
	// Network returns the network, which has a language.
	Network() *nets.Network
}

// Given returns what is left of a formula over verdicts, such as a Goal, once one of them is known.
func Given(f automata.Formula, variable int, accepts bool) automata.Formula {
	return f.Substitute(func(i int) automata.Formula {
		if i == variable {
			return automata.Constant(accepts)
		}
		return automata.Var(i)
	})
}
