package checker

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/automata/minimise"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/membership"
)

// Automaton returns the language of a finite automaton. If name is not nil, decisions name the
// states that recur.
func Automaton(ctx context.Context, a *automata.Automaton, name func(state int32) string) (Model, error) {
	deterministic, err := a.Deterministic(ctx)
	if err != nil {
		return nil, err
	}
	model := &omega{inputs: a.Inputs, given: a}
	if deterministic {
		model = deterministicOmega(a)
	}
	model.name = name
	return model, nil
}

func deterministicOmega(a *automata.Automaton) *omega {
	return &omega{inputs: a.Inputs, given: a, givenDeterministic: true, deterministic: a}
}

// Positional is Automaton for one whose inputs have no names of their own, and so are matched by position.
func Positional(ctx context.Context, a *automata.Automaton) (Model, error) {
	model, err := Automaton(ctx, a, nil)
	if err == nil {
		model.(*omega).positional = true
	}
	return model, err
}

// LTL returns the language of a formula.
func LTL(f *ltl.Formula) Model { return &omega{inputs: f.Inputs(), formula: f} }

// omega is an ω-regular language, given by an automaton or by a formula.
type omega struct {
	inputs             []string
	positional         bool
	formula            *ltl.Formula
	given              *automata.Automaton
	name               func(state int32) string
	givenDeterministic bool

	// determinising is held during the long work, and mutex only to read or store its result.
	determinising, mutex sync.Mutex
	deterministic        *automata.Automaton
	refusedAt            int // the most memory that was too little
}

func (o *omega) Inputs() []string { return o.inputs }

func (o *omega) Finite() bool { return true }

func (o *omega) Formula() *ltl.Formula { return o.formula }

func (o *omega) Nondeterministic(ctx context.Context, memory int) (*automata.Automaton, error) {
	if o.formula != nil {
		return o.formula.Automaton(ctx, memory)
	}
	return o.given, nil
}

func (o *omega) determinised() *automata.Automaton {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.deterministic
}

func (o *omega) Automaton(ctx context.Context, memory int) (a *automata.Automaton, err error) {
	o.determinising.Lock()
	defer o.determinising.Unlock()
	switch a = o.determinised(); {
	case a != nil:
		return a, nil
	case memory <= o.refusedAt:
		return nil, automata.ErrTooLarge
	case o.formula != nil:
		a, err = o.formula.Deterministic(ctx, memory)
	default:
		if a, err = minimise.Automaton(ctx, o.given); err == nil {
			a, err = determinise.Automaton(ctx, a, memory)
		}
	}
	if errors.Is(err, automata.ErrTooLarge) {
		o.refusedAt = memory
	}
	if err != nil {
		return nil, err
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.deterministic = a
	return a, nil
}

// Circuit cannot be cancelled, so it uses only a deterministic automaton that is already there.
func (o *omega) Circuit(refinement int) (*circuit.System, error) {
	a := o.determinised()
	if a == nil || len(a.To) > circuit.MaxNodes {
		return nil, circuit.ErrTooLarge
	}
	m, err := turing.FromAutomaton(context.Background(), a)
	if err != nil {
		return nil, err
	}
	return circuit.OfMachine(m, refinement)
}

func (o *omega) NewDecider() membership.Decider { return o }

// Decide needs no effort: the question is decidable in polynomial time.
func (o *omega) Decide(ctx context.Context, lasso automata.Lasso, _ membership.Effort) membership.Decision {
	if o.formula != nil {
		return membership.Decision{Verdict: membership.VerdictOf(o.formula.Holds(lasso)), Method: "evaluation"}
	}
	decision, err := o.run(ctx, lasso)
	if err != nil {
		return membership.Decision{Obstacle: "the automaton's runs were not all followed"}
	}
	return decision
}

func (o *omega) run(ctx context.Context, lasso automata.Lasso) (membership.Decision, error) {
	a := o.given
	if !o.givenDeterministic {
		accepted, err := a.Accepts(ctx, lasso)
		return membership.Decision{Verdict: membership.VerdictOf(accepted), Method: "run search"}, err
	}
	edges, steps, err := a.Recurring(ctx, lasso)
	if edges == nil {
		return membership.Decision{Verdict: membership.Rejected, Method: "halting", Halted: o.name != nil, HaltedAt: steps}, err
	}
	var marks automata.Marks
	for i, edge := range edges {
		marks.AddAll(a.MarkSets[a.Marks[edge]])
		edges[i] = a.To[edge]
	}
	decision := membership.Decision{Verdict: membership.VerdictOf(a.Acceptance.Accepts(marks)), Method: "exact repeat"}
	if o.name != nil {
		slices.Sort(edges)
		for _, state := range slices.Compact(edges) {
			decision.Attractor = append(decision.Attractor, o.name(state))
		}
	}
	return decision, nil
}
