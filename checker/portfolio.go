package checker

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/abstract"
	"github.com/omeganet/omeganet/checker/explicit"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/regular"
	"github.com/omeganet/omeganet/checker/unroll"
	"github.com/omeganet/omeganet/checker/waves"
)

// Up to this many bits in a lasso, the explicit engine can afford to find the first witness.
const explicitBits = 16

// role is what an engine can show, besides a witness.
type role uint8

const (
	proves role = iota // that there is none
	covers             // that there is none up to some size
	hunts              // nothing
)

// attempt is an engine with its turn to start.
type attempt struct {
	engine query.Engine
	wave   *waves.Wave
	role   role
	// yields says that any proof stops it, even one of lower precedence. Only the method can change by that.
	yields bool
}

// lineUp returns the attempts in order of precedence, and their waves. Under a bound an answer waits for
// the attempts before it, so those that may take long come last.
func lineUp(search *query.Search) (attempts []attempt, turns []*waves.Wave) {
	first, early, late := &waves.Wave{Lead: headStart(search.Query)}, &waves.Wave{Lead: waves.HeadStart}, &waves.Wave{}
	lists, lassos, intervals := first, early, early
	if everySide(search.Sides, isFiniteNetwork) {
		if intervals = late; len(search.Inputs) > waves.FewInputs {
			lists, lassos = late, late
		}
	}
	add := func(wave *waves.Wave, role role, engine query.Engine) {
		attempts = append(attempts, attempt{engine: engine, wave: wave, role: role})
	}
	// Listing soon gives up on a model that may be infinite, but can take long over a large finite one.
	list := listingEngine(search.Query)
	listsLast := search.Bound > 0 && !everySide(search.Sides, isOmega) && everySide(search.Sides, isFinite)
	if !listsLast {
		add(lists, proves, list)
	} else if lists == first {
		add(first, proves, briefly(list))
		lists = early
	}
	add(intervals, proves, withCircuits(abstract.Search))
	add(early, proves, withCircuits(ic3.Search))
	attempts[len(attempts)-1].yields = listsLast // on finite models it may take seconds to give up
	add(early, proves, withFreeSets)
	if len(search.Inputs) > 0 {
		add(early, hunts, withCircuits(unroll.Hunt))
		add(lassos, covers, explicit.Search)
		add(early, covers, withCircuits(unroll.Search))
		if search.Bound > explicitBits/len(search.Inputs) {
			slices.Reverse(attempts[len(attempts)-2:])
		}
	}
	if listsLast {
		add(lists, proves, list)
	}
	add(early, proves, unconfined)
	if len(search.Inputs) == 0 {
		add(early, proves, onlyStream(membership.MaxEffort))
	}
	return attempts, []*waves.Wave{first, early, late}
}

// briefly is an engine's first, short attempt. The search must be its own.
func briefly(engine query.Engine) query.Engine {
	return func(ctx context.Context, search *query.Search) error {
		search.Brief = true
		return engine(ctx, search)
	}
}

// headStart is how long the listing engine has the cores to itself. It is complete on automata, and
// it settles small networks before the others would have started.
func headStart(q *query.Query) time.Duration {
	if everySide(q.Sides, isOmega) {
		return 5 * time.Second
	}
	return time.Millisecond
}

// listingEngine takes one product if every side is deterministic as it stands, and otherwise tests inclusions.
func listingEngine(q *query.Query) query.Engine {
	for _, side := range q.Sides {
		if model, ok := side.Model.(*omega); ok && !model.givenDeterministic {
			return regular.Search
		}
	}
	return product.Search
}

// withCircuits first makes the ω-regular sides deterministic, as their circuits need. A side for which
// that fails has no circuit, and the engine makes do.
func withCircuits(engine query.Engine) query.Engine {
	return func(ctx context.Context, search *query.Search) error {
		for _, side := range search.Sides {
			if model, ok := side.Model.(product.Source); ok && (isOmega(side.Model) || isCombination(side.Model) && model.Finite()) {
				_, _ = model.Automaton(ctx, product.Memory/32)
			} else if isCombination(side.Model) && search.Bound > 0 {
				// It has a circuit once it is listed, which must not depend on how far another engine has got.
				_, _ = product.List(ctx, search, side)
			}
		}
		return engine(ctx, search)
	}
}

// onlyStream is the search through lassos when there are no inputs. Deciding that one stream is a proof.
func onlyStream(most membership.Effort) query.Engine {
	const method = "only stream"
	return func(ctx context.Context, search *query.Search) error {
		only := automata.Lasso{Cycle: automata.Word{""}}
		if ruling := search.NewJudge().Rule(ctx, only, most); ruling.Outcome == query.Harmless {
			search.Prove(method)
		} else {
			search.Report(context.WithoutCancel(ctx), method, only, ruling)
		}
		return nil
	}
}

// unconfined tries for a proof without an assumption that is a network or a machine, and so is costly
// for every engine. What holds on all streams holds on the assumed ones.
func unconfined(ctx context.Context, search *query.Search) error {
	if everySide(search.Sides[rightSide+1:], isOmega) {
		return errors.ErrUnsupported
	}
	goal := search.Goal
	for side := rightSide + 1; side < len(search.Sides); side++ {
		goal = query.Given(goal, side, true)
	}
	wider := &query.Search{Query: &query.Query{Inputs: search.Inputs, Sides: search.Sides[:rightSide+1], Goal: goal}, Bound: search.Bound}
	if findings := runAll(ctx, wider); findings.Proved {
		search.Prove(findings.Method)
	}
	return nil
}
