package ic3

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

const (
	maxDelay  = 16
	maxWarmUp = 40
	// maxObserved is how many broken proposals it takes to give up on links.
	maxObserved = 24
)

// link claims that from time warmUp on, each step with the cause has one of the effects delay steps
// later, or earlier if that is negative. If so, and the cause recurs, some effect does.
type link struct {
	cause         int
	effects       []int
	delay, warmUp int
	// mutual says that the converse seems to hold too. Such links are less often an accident of sampling.
	mutual bool
}

// lags returns how far the step that checks a link looks back for the cause, and for the effects.
func (l link) lags() (cause, effects int) { return max(l.delay, 0), max(-l.delay, 0) }

// linker guesses links from simulation. Its model watches distinct events, of which the first is true.
type linker struct {
	model   *model
	goal    automata.Formula // over the events
	history [][][]uint64     // by sample, time and event
	// merged says that the model's latches were merged as they stand, so a monitor that adds and drops none needs no merging.
	merged bool
}

func newLinker(work *meter, m *model, goal automata.Formula) *linker {
	distinct, sources := map[aig.Lit]automata.Formula{aig.False: automata.False(), aig.True: automata.True()}, []int(nil)
	for i, event := range m.watched {
		if _, known := distinct[event]; !known {
			sources = append(sources, i)
			distinct[event] = automata.Var(len(sources))
		}
	}
	l := &linker{goal: goal.Substitute(func(i int) automata.Formula { return distinct[m.watched[i]] })}
	l.model = newModel(len(m.inputs), len(m.latches), func(g *aig.Graph, state, inputs []aig.Lit) ([]aig.Lit, []aig.Lit) {
		next, watched := m.step(g, state, inputs)
		return next, append([]aig.Lit{aig.True}, mapped(sources, func(i int) aig.Lit { return watched[i] })...)
	})
	l.observe(work, nil)
	return l
}

// observe adds runs that begin with the trace.
func (l *linker) observe(work *meter, prefix trace) {
	l.history = append(l.history, l.model.simulate(work, prefix).watched)
}

// fit returns the link with the least warm-up that the history allows, if that is short enough.
func (l *linker) fit(work *meter, cause int, effects []int, delay int) (fitted link, fits bool) {
	fitted = link{cause: cause, effects: effects, delay: delay}
	causeLag, effectLag := fitted.lags()
	for _, rows := range l.history {
		t := len(rows) - 1
		for ; t >= max(fitted.warmUp, causeLag); t-- {
			broken := rows[t-causeLag][cause]
			for i := 0; i < len(effects) && t >= effectLag; i++ {
				broken &^= rows[t-effectLag][effects[i]]
			}
			if broken != 0 {
				fitted.warmUp = t + 1
			}
		}
		if work.spend(1 + (len(rows)-t)/16); fitted.warmUp > maxWarmUp {
			return fitted, false
		}
	}
	return fitted, true
}

// between returns the best link from one event to another: a mutual one if possible, and the nearest in time.
func (l *linker) between(work *meter, cause, effect int) (best link, found bool) {
	for turn := 0; turn <= 2*maxDelay && !best.mutual; turn++ {
		delay := (turn + 1) / 2 * (turn%2*2 - 1)
		if fitted, fits := l.fit(work, cause, []int{effect}, delay); fits {
			if _, fitted.mutual = l.fit(work, effect, []int{cause}, -delay); fitted.mutual || !found {
				best, found = fitted, true
			}
		}
	}
	return best, found
}

// candidates returns links between two events, those that say that an event ceases, and those that say
// that an event is the union of its special cases, as an atom is of the states in a table.
func (l *linker) candidates(work *meter) (links []link) {
	for cause := 0; cause < len(l.model.watched) && work.err() == nil; cause++ {
		if ceases, fits := l.fit(work, cause, nil, 0); fits {
			links = append(links, ceases)
		}
		var cases []int
		for effect := 1; effect < len(l.model.watched); effect++ {
			if effect == cause {
				continue
			}
			if best, found := l.between(work, cause, effect); found {
				links = append(links, best)
			} else if _, fits := l.fit(work, effect, []int{cause}, 0); fits {
				cases = append(cases, effect)
			}
		}
		if union, fits := l.fit(work, cause, cases, 0); fits && len(cases) > 1 {
			links = append(links, union)
		}
	}
	return links
}

// propose returns a model whose safety rules the goal out, or nil.
func (l *linker) propose(work *meter) *model {
	if len(l.history) > maxObserved {
		return nil
	}
	if _, enough := l.suffice(work, nil); enough {
		return l.monitor(nil)
	}
	all := l.candidates(work)
	mutual := slices.DeleteFunc(slices.Clone(all), func(k link) bool { return !k.mutual })
	for _, links := range [][]link{mutual, all} {
		if core, enough := l.suffice(work, links); enough {
			// The core is asked about again, so the proof does not depend on how it was found.
			if _, enough := l.suffice(work, core); enough {
				return l.monitor(core)
			}
		}
	}
	return nil
}

// suffice reports whether no set of recurring events respects the links and satisfies the goal, and
// which links that takes.
func (l *linker) suffice(work *meter, links []link) (core []link, enough bool) {
	g := aig.New()
	recurs := append([]aig.Lit{aig.True}, g.Vars(len(l.model.watched)-1)...)
	solver, assumptions := sat.New(g), []aig.Lit{g.Formula(l.goal, recurs)}
	byGuard := map[aig.Lit]link{}
	for _, k := range links {
		guard := solver.NewGuard()
		solver.Add(guard, append(mapped(k.effects, func(effect int) aig.Lit { return recurs[effect] }), recurs[k.cause].Not())...)
		assumptions, byGuard[guard.Lit()] = append(assumptions, guard.Lit()), k
	}
	if work.solve(solver, g.Len(), assumptions...) != sat.Unsatisfiable {
		return nil, false
	}
	for _, lit := range solver.Failed() {
		if k, isLink := byGuard[lit]; isLink {
			core = append(core, k)
		}
	}
	return core, true
}

// monitor returns the model in which a broken link is bad. It remembers each event for a while; the
// past of the first, which is always true, is its clock. Latches that no link needs are dropped later.
func (l *linker) monitor(links []link) *model {
	depth := 0
	for _, k := range links {
		depth = max(depth, k.delay, -k.delay, k.warmUp)
	}
	return l.model.watching(0, depth*len(l.model.watched), func(g *aig.Graph, now moment) ([]aig.Lit, aig.Lit) {
		past, bad := slices.Concat(now.watched, now.ownLatches), aig.False
		ago := func(steps, event int) aig.Lit { return past[steps*len(now.watched)+event] }
		for _, k := range links {
			causeLag, effectLag := k.lags()
			effect := g.Any(mapped(k.effects, func(effect int) aig.Lit { return ago(effectLag, effect) })...)
			bad = g.Or(bad, g.All(ago(causeLag, k.cause), effect.Not(), ago(k.warmUp, 0)))
		}
		return past[:len(now.ownLatches)], bad
	})
}
