package language

import (
	"context"
	"errors"
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Source is a model whose language has a finite automaton.
type Source struct {
	// Deterministic is an automaton for the language.
	Deterministic *automata.Automaton
	// Wires gives, for each input of the automaton, the input of the set that feeds it.
	Wires []int
	// Encode writes the model inline, as the value of a key.
	Encode func(w *yamldoc.Writer, key string)
}

// Regular is a set that is the ω-regular language of a model. A prefix holds if its last letter takes
// a marked edge of a deterministic Büchi automaton.
type Regular struct {
	letters
	// Buchi is deterministic, and over the set's inputs.
	Buchi  *automata.Automaton
	encode func(w *yamldoc.Writer, key string)
}

// NotPi2 reports a model whose language is too complex to be one set.
type NotPi2 struct{ Class wagner.Class }

func (e *NotPi2) Error() string {
	return fmt.Sprintf("the model's language is not Π₂⁰: its class is %s. Build it from several sets with ! & |, as `translate --to language` does", e.Class)
}

// NewRegular returns the set of a model's streams, or a *NotPi2.
func NewRegular(ctx context.Context, inputs []string, source Source) (*Regular, error) {
	buchi, err := wagner.Buchi(ctx, source.Deterministic)
	if errors.Is(err, wagner.ErrNotPi2) {
		var place *wagner.Result
		if place, err = wagner.Classify(ctx, source.Deterministic); err == nil {
			err = &NotPi2{place.Class}
		}
	}
	if err != nil {
		return nil, err
	}
	// One factor is only rewired, which takes no memory worth a limit.
	buchi, err = automata.Intersection(ctx, inputs, []automata.Factor{{Automaton: buchi, Wires: source.Wires}}, 0)
	if err != nil {
		return nil, err
	}
	return &Regular{inputs, buchi, source.Encode}, nil
}

// Automaton returns the deterministic Büchi automaton.
func (r *Regular) Automaton(context.Context, int) (*automata.Automaton, error) { return r.Buchi, nil }

// Encode writes the key `model`.
func (r *Regular) Encode(w *yamldoc.Writer) { r.encode(w, "model") }

// Root returns the empty prefix, which does not hold.
func (r *Regular) Root(context.Context) (pi2.Prefix, error) {
	return buchiPrefix{automaton: r.Buchi, states: r.Buchi.Start}, nil
}

type buchiPrefix struct {
	automaton *automata.Automaton
	// states has one state, or none if the language is empty.
	states []int32
	marked bool
}

func (p buchiPrefix) Holds() bool { return p.marked }

func (p buchiPrefix) Extend(_ context.Context, letter automata.Letter) (pi2.Prefix, error) {
	a := p.automaton
	for _, state := range p.states {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if a.Letters.Eval(a.Labels[edge], string(letter)) {
				return buchiPrefix{a, a.To[edge : edge+1], a.MarkSets[a.Marks[edge]].Has(0)}, nil
			}
		}
	}
	return nil, nil
}
