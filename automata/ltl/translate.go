package ltl

import (
	"context"
	"reflect"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/minimise"
)

// maxSideBySide is how many conjuncts G F p get a mark each. That takes one state but an edge for
// every set of them, so more are awaited in turn.
const maxSideBySide = 6

// maxSimulated is the most edges of a tableau that is minimised. Past it, simulation takes many times
// as long as the translation did.
const maxSimulated = 1 << 15

// translator builds automata over one list of inputs.
type translator struct {
	*store
	inputs []string
	built  map[term]*automata.Automaton // deterministic
}

func (f *Formula) translate(ctx context.Context, memory int, method func(translator, term) (*automata.Automaton, error)) (a *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	t := translator{newStore(ctx, memory), f.inputs, map[term]*automata.Automaton{}}
	return method(t, t.read(f, automata.SameWires(len(f.inputs))))
}

// Automaton returns a generalised Büchi automaton for the formula, in about that many bytes. It may
// have exponentially many states.
func (f *Formula) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	return f.translate(ctx, memory, translator.smallest)
}

// Deterministic returns a deterministic automaton for the formula, perhaps incomplete and with any
// acceptance, in about that many bytes. Parts joined by Boolean operators are translated apart.
func (f *Formula) Deterministic(ctx context.Context, memory int) (*automata.Automaton, error) {
	return f.translate(ctx, memory, translator.deterministic)
}

// smallest also tries a deterministic automaton where that needs only subsets, since it is often smaller.
func (t translator) smallest(f term) (*automata.Automaton, error) {
	a, err := t.nondeterministic(f)
	if err != nil || !t.isObligation(f) || a.Nodes() <= 2 {
		return a, err
	}
	if deterministic, err := a.Deterministic(t.ctx); err != nil || deterministic {
		return a, err
	}
	if rival := t.attempt(a, t.deterministic, f); rival != nil && rival.Nodes() <= a.Nodes() && isGeneralisedBuchi(rival) {
		return rival, nil
	}
	return a, t.ctx.Err()
}

// isObligation reports whether f is safe or cosafe, or joins such terms by one Boolean operator.
func (t translator) isObligation(f term) bool {
	mixed := func(f term) bool { return !t.safe(f) && !t.cosafe(f) }
	return !mixed(f) || (t.kind(f) == and || t.kind(f) == or) && !slices.ContainsFunc(t.shapes[f].parts, mixed)
}

func isGeneralisedBuchi(a *automata.Automaton) bool {
	return reflect.DeepEqual(a.Acceptance.AsFormula(), everyMark(a.Acceptance.Sets).Formula)
}

// attempt translates f with memory in proportion to an automaton at hand, or returns nil.
func (t translator) attempt(yardstick *automata.Automaton, method func(term) (*automata.Automaton, error), f term) (a *automata.Automaton) {
	const base, factor = 1 << 16, 64
	var givenUp error
	defer bdd.Catch(&givenUp)
	defer func(memory int) { t.memory = memory }(t.memory)
	t.memory = min(t.memory, base+factor*yardstick.Size())
	if a, givenUp = method(f); givenUp != nil {
		return nil
	}
	return a
}

func (t translator) nondeterministic(f term) (*automata.Automaton, error) {
	// The tableau would pursue many overlapping instances of a goal that spans several steps.
	recurring, others := partition(t.operands(f, and), t.isRecurrence)
	if len(recurring) <= maxSideBySide {
		var instant []term
		instant, recurring = partition(recurring, func(f term) bool { return t.isEventually(t.body(f)) && t.kind(t.body(t.body(f))) == present })
		others = append(others, instant...)
	}
	if len(recurring) == 0 {
		return t.reducedBuchi(t.generalisedBuchi(t.postponed(f), t.inputs))
	}
	inTurn, err := t.reducedBuchi(t.recurrence(t.goals(recurring), false, unpromising, t.inputs))
	if err != nil || len(others) == 0 {
		return inTurn, err
	}
	rest, err := t.reducedBuchi(t.generalisedBuchi(t.postponed(t.and(others...)), t.inputs))
	if err != nil {
		return nil, err
	}
	return t.reducedBuchi(t.intersection(inTurn, rest))
}

// postponed makes the timeless conjuncts of f wait for one moment at which all their F G have begun
// to hold, rather than for a moment each.
func (t translator) postponed(f term) term {
	timeless, others := partition(t.operands(f, and), t.timeless)
	if len(timeless) == 0 {
		return f
	}
	whole := t.and(timeless...)
	if begun := t.begun(whole, map[term]term{}); begun != whole {
		return t.intern(and, append(others, t.intern(until, top, begun))...)
	}
	return f
}

// begun drops the F from each F G in a timeless Boolean combination.
func (t translator) begun(f term, known map[term]term) term {
	if t.isEventually(f) && t.universal(t.body(f)) {
		return t.body(f)
	}
	if t.kind(f) != and && t.kind(f) != or {
		return f
	}
	if _, done := known[f]; !done {
		parts := slices.Clone(t.shapes[f].parts)
		for i, part := range parts {
			parts[i] = t.begun(part, known)
		}
		switch {
		case slices.Equal(parts, t.shapes[f].parts):
			known[f] = f
		case t.kind(f) == and:
			known[f] = t.and(parts...)
		default:
			known[f] = t.or(parts...)
		}
	}
	return known[f]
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
	return minimise.Automaton(t.ctx, a)
}

// reducedBuchi is reduced for an automaton that must stay generalised Büchi.
func (t translator) reducedBuchi(a *automata.Automaton, err error) (*automata.Automaton, error) {
	if err == nil && len(a.To) > maxSimulated {
		return a.Trimmed(t.ctx)
	}
	if small, err := t.reduced(a, err); err != nil || isGeneralisedBuchi(small) {
		return small, err
	}
	return a.Trimmed(t.ctx)
}

// deterministic remembers only what was built without an error, since work goes on after a failed attempt.
func (t translator) deterministic(f term) (*automata.Automaton, error) {
	if t.built[f] == nil {
		a, err := t.construct(f)
		if err != nil {
			return nil, err
		}
		t.built[f] = a
	}
	return t.built[f], nil
}

func (t translator) construct(f term) (*automata.Automaton, error) {
	switch {
	case t.safe(f):
		return t.reduced(t.safety(f, t.inputs))
	case t.cosafe(f):
		return t.reduced(t.recurrence([]term{f}, true, inputsFirst, t.inputs))
	case t.isRecurrence(f):
		return t.reduced(t.recurrence([]term{t.right(f)}, false, inputsFirst, t.inputs))
	case t.kind(f) == and:
		return t.conjunction(t.shapes[f].parts)
	case t.kind(f) == or || t.isRecurrence(f.not()):
		opposite, err := t.deterministic(f.not())
		if err != nil {
			return nil, err
		}
		return t.reduced(determinise.Complement(t.ctx, opposite, t.memory))
	}
	a, err := t.nondeterministic(f)
	if err != nil {
		return nil, err
	}
	if deterministic, err := a.Deterministic(t.ctx); err != nil || deterministic {
		return a, err
	}
	if opposite := t.attempt(a, t.nondeterministic, f.not()); opposite != nil {
		if deterministic, _ := opposite.Deterministic(t.ctx); deterministic || 2*opposite.Nodes() <= a.Nodes() {
			return t.reduced(determinise.Complement(t.ctx, opposite, t.memory))
		}
	}
	return t.reduced(determinise.Automaton(t.ctx, a, t.memory))
}

func (t translator) conjunction(parts []term) (whole *automata.Automaton, err error) {
	if recurring, others := partition(parts, t.isRecurrence); len(recurring) > maxSideBySide {
		if whole, err = t.recurrence(t.goals(recurring), false, inputsFirst, t.inputs); err != nil {
			return nil, err
		}
		parts = others
	}
	for _, part := range parts {
		factor, err := t.deterministic(part)
		if err == nil && whole != nil {
			factor, err = t.reduced(t.intersection(whole, factor))
		}
		if err != nil {
			return nil, err
		}
		whole = factor
	}
	return whole, nil
}

func (t translator) intersection(a, b *automata.Automaton) (*automata.Automaton, error) {
	return automata.Intersection(t.ctx, t.inputs, []automata.Factor{a.AsFactor(), b.AsFactor()}, t.memory)
}
