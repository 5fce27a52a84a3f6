package checker

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
)

// combination is a Boolean combination of Π₂⁰ sets.
type combination struct {
	language *language.Language
	// terms are the distinct sets that the formula uses, and formula has a variable for each.
	terms   []term
	formula automata.Formula
	// joint, if not nil, is one network or machine with the same language.
	joint *term
	// listed is the language's automaton, once it has been built.
	listed atomic.Pointer[omega]
}

// term is a set as a model over some of the inputs of its language. A scripted set has no Model.
type term struct {
	query.Side
	set language.Set
	key string
}

// Language returns the language of a Boolean combination of Π₂⁰ sets. A verdict that depends on a
// scripted set is Unknown.
func Language(ctx context.Context, l *language.Language) (Model, error) {
	c, numbers, variables := &combination{language: l}, map[string]int{}, map[int]automata.Formula{}
	for _, i := range l.Formula.Variables() {
		key := language.Key(l.Sets[i])
		if _, known := numbers[key]; !known {
			side, err := sideOf(ctx, l.Names[i], l.Sets[i])
			if err != nil {
				return nil, fmt.Errorf("the set %q: %w", l.Names[i], err)
			}
			numbers[key], c.terms = len(c.terms), append(c.terms, term{side, l.Sets[i], key})
		}
		variables[i] = automata.Var(numbers[key])
	}
	c.formula = l.Formula.Substitute(func(i int) automata.Formula { return variables[i] })
	if joint := l.Joint(); joint != nil {
		model, err := joint.System.Judged(ctx, joint.Formula, joint.Atoms)
		if err != nil {
			return nil, err
		}
		c.joint = &term{Side: query.Side{Model: model, Wires: joint.Wires}}
	}
	return c, nil
}

func sideOf(ctx context.Context, name string, set language.Set) (side query.Side, err error) {
	side = query.Side{Name: name, Wires: automata.SameWires(set.Width())}
	switch set := set.(type) {
	case *language.Recurrence:
		side.Wires = set.Wires
		side.Model, err = set.System.Judged(ctx, automata.Var(0), []automata.Formula{set.Atom})
	case interface {
		Automaton(ctx context.Context, memory int) (*automata.Automaton, error)
	}:
		var a *automata.Automaton
		if a, err = set.Automaton(ctx, product.Memory); err == nil {
			side.Model = deterministicOmega(a)
		}
	}
	return side, err
}

func (c *combination) Inputs() []string { return c.language.Inputs }

// asOneModel returns a network or machine with the same inputs and language, or nil.
func (c *combination) asOneModel() Model {
	if c.joint == nil || !slices.Equal(c.joint.Model.Inputs(), c.Inputs()) {
		return nil
	}
	return c.joint.Model
}

// simplest returns the language as a formula over the fewest terms.
func (c *combination) simplest() ([]term, automata.Formula) {
	if c.joint != nil {
		return []term{*c.joint}, automata.Var(0)
	}
	return c.terms, c.formula
}

func (c *combination) Finite() bool {
	return !slices.ContainsFunc(c.terms, func(t term) bool { return !isFinite(t.Model) })
}

func (c *combination) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	if listed := c.listed.Load(); listed != nil {
		return listed.given, nil
	}
	terms, formula := c.simplest()
	for _, t := range terms {
		if _, ok := t.Model.(product.Source); !ok {
			return nil, fmt.Errorf("%w: it has a set that is given by a script, or by weights that are not rational", ErrNotListed)
		}
	}
	factors := make([]automata.Factor, len(terms))
	for i, t := range terms {
		a, err := t.Model.(product.Source).Automaton(ctx, memory)
		if err != nil {
			return nil, err
		}
		factors[i] = automata.Factor{Automaton: a, Wires: t.Wires}
	}
	a, err := combine(ctx, c.Inputs(), factors, formula, memory)
	if err == nil {
		c.listed.Store(deterministicOmega(a))
	}
	return a, err
}

// Circuit, like that of an ω-regular model, uses only an automaton that is already there.
func (c *combination) Circuit(refinement int) (*circuit.System, error) {
	if listed := c.listed.Load(); listed != nil {
		return listed.Circuit(refinement)
	}
	return nil, circuit.ErrTooLarge
}

// combine returns a deterministic automaton for a formula in which variable i means that the
// deterministic factor i accepts.
func combine(ctx context.Context, inputs []string, factors []automata.Factor, formula automata.Formula, memory int) (*automata.Automaton, error) {
	joint, err := automata.Universal(ctx, inputs, automata.True())
	if err != nil {
		return nil, err
	}
	accepts := make([]automata.Formula, len(factors))
	for i, factor := range factors {
		pair := []automata.Factor{{Automaton: joint, Wires: automata.SameWires(len(inputs))}, factor}
		if joint, _, err = automata.Product(ctx, inputs, pair, memory); err != nil {
			return nil, err
		}
		if joint.Size() > memory {
			return nil, automata.ErrTooLarge
		}
		// The product's last marks are the factor's, and then that of its sink.
		sink := joint.Acceptance.Sets - 1
		shifted := func(mark int) automata.Formula { return automata.Var(sink - factor.Acceptance.Sets + mark) }
		accepts[i] = automata.And(automata.Not(automata.Var(sink)), factor.Acceptance.AsFormula().Substitute(shifted))
	}
	joint.Acceptance.Formula = formula.Substitute(func(i int) automata.Formula { return accepts[i] })
	return joint, nil
}
