package ltl

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/minimise"
)

// maxSideBySide is how many conjuncts G F p get a mark each. That takes one state but an edge for
// every set of them, so more are awaited in turn.
const maxSideBySide = 6

// translator builds automata over one list of inputs.
type translator struct {
	*store
	inputs []string
	built  map[term]*automata.Automaton // deterministic
}

func (f *Formula) translate(ctx context.Context, memory int, method func(translator, term) (*automata.Automaton, error)) (a *automata.Automaton, err error) {
	defer catch(&err)
	defer bdd.Catch(&err)
	t := translator{newStore(ctx, memory), f.inputs, map[term]*automata.Automaton{}}
	return method(t, t.read(f, automata.SameWires(len(f.inputs))))
}

// Automaton returns a generalised Büchi automaton for the formula, in about that many bytes. It may
// have exponentially many states.
func (f *Formula) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	return f.translate(ctx, memory, translator.nondeterministic)
}

// Deterministic returns a deterministic automaton for the formula, perhaps incomplete and with any
// acceptance, in about that many bytes. Parts joined by Boolean operators are translated apart.
func (f *Formula) Deterministic(ctx context.Context, memory int) (*automata.Automaton, error) {
	return f.translate(ctx, memory, translator.deterministic)
}

func (t translator) nondeterministic(f term) (*automata.Automaton, error) {
	recurring, others := partition(t.operands(f, and), t.isRecurrence)
	if len(recurring) <= maxSideBySide {
		return t.reduced(t.generalisedBuchi(f, t.inputs))
	}
	inTurn, err := t.recurrence(t.goals(recurring), false, t.inputs)
	if err != nil {
		return nil, err
	}
	rest, err := t.reduced(t.generalisedBuchi(t.and(others...), t.inputs))
	if err != nil {
		return nil, err
	}
	return t.reduced(t.product(automata.And, inTurn, rest))
}

// isRecurrence reports whether f is G F of a cosafe term.
func (t translator) isRecurrence(f term) bool {
	return t.isAlways(f) && t.eventual(t.right(f)) && t.cosafe(t.right(f))
}

func (t translator) goals(recurring []term) []term {
	goals := make([]term, len(recurring))
	for i, f := range recurring {
		goals[i] = t.right(f)
	}
	return goals
}

func (t translator) reduced(a *automata.Automaton, err error) (*automata.Automaton, error) {
	if err != nil {
		return nil, err
	}
	if a, err = a.Trimmed(t.ctx); err != nil {
		return nil, err
	}
	return minimise.Automaton(t.ctx, withoutAbsentMarks(a))
}

func (t translator) deterministic(f term) (a *automata.Automaton, err error) {
	if t.built[f] == nil {
		t.built[f], err = t.reduced(t.construct(f))
	}
	return t.built[f], err
}

func (t translator) construct(f term) (*automata.Automaton, error) {
	switch {
	case t.safe(f):
		return t.safety(f, t.inputs)
	case t.cosafe(f):
		return t.recurrence([]term{f}, true, t.inputs)
	case t.isRecurrence(f):
		return t.recurrence([]term{t.right(f)}, false, t.inputs)
	case t.kind(f) == and:
		return t.conjunction(t.shapes[f].parts)
	case t.kind(f) == or || t.isRecurrence(f.not()):
		opposite, err := t.deterministic(f.not())
		if err != nil {
			return nil, err
		}
		return t.product(func(accepts ...automata.Formula) automata.Formula { return automata.Not(accepts[0]) }, opposite)
	}
	a, err := t.nondeterministic(f)
	if err != nil {
		return nil, err
	}
	return determinise.Automaton(t.ctx, a, t.memory)
}

func (t translator) conjunction(parts []term) (whole *automata.Automaton, err error) {
	if recurring, others := partition(parts, t.isRecurrence); len(recurring) > maxSideBySide {
		if whole, err = t.recurrence(t.goals(recurring), false, t.inputs); err != nil {
			return nil, err
		}
		parts = others
	}
	for i, part := range parts {
		factor, err := t.deterministic(part)
		if err == nil && whole != nil {
			if factor, err = t.product(automata.And, whole, factor); i < len(parts)-1 {
				factor, err = t.reduced(factor, err)
			}
		}
		if err != nil {
			return nil, err
		}
		whole = factor
	}
	return whole, nil
}

// product runs automata side by side, and judges by a combination of their verdicts.
func (t translator) product(combine func(...automata.Formula) automata.Formula, parts ...*automata.Automaton) (*automata.Automaton, error) {
	var factors []automata.Factor
	var accepts []automata.Formula
	offset := 0
	for _, part := range parts {
		factors = append(factors, automata.Factor{Automaton: part, Wires: automata.SameWires(len(t.inputs))})
		own := part.Acceptance.AsFormula().Substitute(func(mark int) automata.Formula { return automata.Var(offset + mark) })
		sunk := offset + part.Acceptance.Sets
		accepts, offset = append(accepts, automata.And(own, automata.Literal(sunk, false))), sunk+1
	}
	product, _, err := automata.Product(t.ctx, t.inputs, factors, t.memory)
	if err == nil {
		product.Acceptance.Formula = combine(accepts...)
	}
	return product, err
}

// withoutAbsentMarks drops the marks that no edge carries, such as those of a product's sinks once
// they are trimmed away.
func withoutAbsentMarks(a *automata.Automaton) *automata.Automaton {
	var carried automata.Marks
	for _, set := range a.Marks {
		carried.AddAll(a.MarkSets[set])
	}
	if carried.Count() == a.Acceptance.Sets {
		return a
	}
	numbers := make([]int, a.Acceptance.Sets)
	fewer := *a
	fewer.Acceptance, fewer.MarkSets = automata.Acceptance{}, make([]automata.Marks, len(a.MarkSets))
	for mark := range carried.All() {
		numbers[mark] = fewer.Acceptance.Sets
		fewer.Acceptance.Sets++
	}
	for i, set := range a.MarkSets {
		for mark := range set.All() {
			if carried.Has(mark) {
				fewer.MarkSets[i].Add(numbers[mark])
			}
		}
	}
	if a.Nodes() > 0 {
		fewer.Acceptance.Formula = a.Acceptance.AsFormula().Substitute(func(mark int) automata.Formula {
			if carried.Has(mark) {
				return automata.Var(numbers[mark])
			}
			return automata.False()
		})
	}
	return &fewer
}
