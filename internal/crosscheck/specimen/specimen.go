// Package specimen draws small models of every kind as the text that a user would write, each with an
// oracle that follows the definition of its kind and shares no code with the engines.
//
// A specimen of width w reads some of the inputs u0 … u(w−1), and its oracle takes lassos over all of them.
// An oracle may say Unknown, and is never wrong.
package specimen

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// Specimen is a model with what is known of it by construction.
type Specimen struct {
	Kind string
	// Text is a file's content, or an inline source such as ltl:GFa.
	Text string
	// Judge is the oracle.
	Judge func(automata.Lasso) membership.Decision
	// Twin draws another model with the same language, and Mutant one that is slightly changed. Those of a
	// network keep its outputs' names, and its twin has the same outputs at every time.
	Twin, Mutant func() *Specimen
	// LooseTwin is Twin, except that a network's outputs may be late, mirrored or reordered. It may be nil.
	LooseTwin func() *Specimen
	// States returns the Boolean states or machine states from time 0, for that many steps or until a
	// halt. It is nil if the model has no run, or has real weights.
	States func(stream automata.Lasso, steps int) []string
	// Network is nil unless the model is one.
	Network *Network
}

// Kind is one way to draw a specimen.
type Kind struct {
	Name string
	// LeastWidth and MostWidth bound the number of inputs.
	LeastWidth, MostWidth int
	draw                  func(d drawer) *Specimen
}

// MaxWidth is the most inputs of a specimen.
const MaxWidth = 3

// drawer is what the relatives of a specimen have in common.
type drawer struct {
	randmodel.Source
	kind  string
	width int
}

func (d drawer) inputs() []string { return randmodel.Names("u", d.width) }

// Networks returns the kinds of network.
func Networks() []Kind {
	return []Kind{
		{"threshold network", 0, MaxWidth, drawer.thresholdNetwork},
		{"sigmoid network", 0, MaxWidth, drawer.sigmoidNetwork},
		{"rounded network", 0, MaxWidth, drawer.roundedNetwork},
		{"evolving network", 0, MaxWidth, drawer.evolvingNetwork},
		{"real network", 0, MaxWidth, drawer.realNetwork},
	}
}

// Runners returns the kinds that have one run on each stream.
func Runners() []Kind {
	return append(Networks(), []Kind{
		{"machine without tapes", 0, MaxWidth, drawer.finiteMachine},
		{"machine with tapes", 0, MaxWidth, drawer.tapeMachine},
	}...)
}

// Kinds returns every kind. One that fits a single width comes several times, so that it is not rare.
func Kinds() []Kind {
	beaver := Kind{"bb machine", 0, 0, drawer.beaver}
	return append(Runners(), []Kind{
		beaver, beaver, beaver, beaver,
		{"deterministic automaton", 0, MaxWidth, drawer.deterministic},
		{"nondeterministic automaton", 0, MaxWidth, drawer.nondeterministic},
		{"alternating automaton", 0, MaxWidth, drawer.alternating},
		{"named automaton", 0, MaxWidth, drawer.namedAutomaton},
		{ltlKind, 1, MaxWidth, func(d drawer) *Specimen { return DrawProperty(d, d.inputs(), 3).Specimen(d, d.width) }},
		{"expression", 1, MaxWidth, drawer.expression},
		{bitsKind, 1, 1, drawer.expression},
		{"language", 1, MaxWidth, drawer.language},
	}...)
}

// Draw draws a specimen of one of those kinds that can have the width.
func Draw(r randmodel.Source, kinds []Kind, width int) *Specimen {
	var fitting []Kind
	for _, kind := range kinds {
		if kind.LeastWidth <= width && width <= kind.MostWidth {
			fitting = append(fitting, kind)
		}
	}
	kind := pick(r, fitting...)
	return kind.draw(drawer{r, kind.Name, width})
}

func pick[T any](r randmodel.Source, choices ...T) T { return choices[r.IntN(len(choices))] }

// always makes an oracle of a test that always has an answer.
func always(accepts func(automata.Lasso) bool) func(automata.Lasso) membership.Decision {
	return func(lasso automata.Lasso) membership.Decision {
		return membership.Decision{Verdict: membership.VerdictOf(accepts(lasso))}
	}
}
