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
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/regular"
	"github.com/omeganet/omeganet/checker/unroll"
	"github.com/omeganet/omeganet/checker/waves"
)

// Engine chooses how a comparison searches.
type Engine uint8

// The engines. SAT and Explicit only search through lassos, and return a witness of the smallest
// size, the same one on every run.
const (
	Auto     Engine = iota // all methods at once, sharing the cores
	SAT                    // unrolls both models over a symbolic lasso
	Explicit               // decides each lasso in turn
)

const (
	// A first glance at this many words takes less time than starting the other engines.
	openingWords = 32
	// A last glance, for a smaller witness, takes a fraction of a second.
	closingWords = 1 << 10
	// Up to this many bits in a lasso, the explicit engine can afford to find the first witness.
	explicitBits = 16
	// glanceLead is about how long the first glance takes on small models.
	glanceLead = 2 * time.Millisecond
)

func (e Engine) run(ctx context.Context, search *query.Search) (findings query.Findings, gaveUp error) {
	switch {
	case e == Auto:
		return runAll(ctx, search), nil
	case len(search.Inputs) == 0:
		gaveUp = onlyStream(membership.MaxEffort)(ctx, search)
	case e == SAT:
		gaveUp = withCircuits(unroll.Search)(ctx, search)
	default:
		gaveUp = explicit.Search(ctx, search)
	}
	return search.Findings(), gaveUp
}

// openingGlance runs before any proof is tried, so on a large model, where it is not quick, it leaves
// the rest of its lassos to the search that follows.
func openingGlance(ctx context.Context, search *query.Search) error {
	ctx, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
	defer cancel()
	return explicit.Glance(openingWords)(ctx, search)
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
	if allOmega(search.Sides[rightSide+1:]) {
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

// runAll gives each engine a goroutine, so the scheduler shares the cores among those that are still trying.
func runAll(ctx context.Context, search *query.Search) query.Findings {
	switch {
	case search.Findings().Proved || runAlike(ctx, search.Query):
		search.Prove(identical)
		return search.Findings()
	case search.Bound > 0:
		return runSteadily(ctx, search)
	}
	return race(ctx, search)
}

// race takes the first answer that any engine gives. The searches through lassos skip the sizes that the
// other has covered.
func race(ctx context.Context, search *query.Search) query.Findings {
	glance := query.Engine(openingGlance)
	if len(search.Inputs) == 0 {
		glance = onlyStream(1)
	}
	for _, quick := range []query.Engine{glance, merge.Search} {
		if _ = quick(ctx, search); ctx.Err() != nil || search.Findings().Settled() {
			return search.Findings()
		}
	}
	unsettled, settle := context.WithCancel(ctx)
	defer settle()
	sweeping, endSweeps := context.WithCancel(unsettled)
	defer endSweeps()
	blind := isBlind(ctx, search.Sides)
	search.Watch(func(f query.Findings) {
		if f.Settled() {
			settle()
		} else if blind && isBlocked(f) {
			endSweeps()
		}
	})
	attempts, turns := lineUp(search)
	for _, a := range attempts {
		live := sweeping
		if a.role == proves {
			live = unsettled
		}
		// An engine that gives up only leaves its share of the time to the others.
		a.wave.Add(live, func(ctx context.Context) { _ = a.engine(ctx, search) })
	}
	waves.Run(unsettled, turns...)
	return withSmallerWitness(ctx, search.Query, search.Findings())
}

// isBlind reports whether some side decides no lasso, so that none is a witness.
func isBlind(ctx context.Context, sides []query.Side) bool {
	return slices.ContainsFunc(sides, func(side query.Side) bool { return neverDecided(ctx, side) })
}

// isBlocked reports whether the next size cannot be covered.
func isBlocked(f query.Findings) bool { return f.Stuck != nil && f.Stuck.Lasso.Size() <= f.Covered+1 }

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
}

// lineUp returns the attempts in order of precedence, and their waves. Under a bound an answer waits for
// the attempts before it, so those that may take long come last.
func lineUp(search *query.Search) (attempts []attempt, turns []*waves.Wave) {
	first, early, late := &waves.Wave{Lead: headStart(search.Query)}, &waves.Wave{Lead: waves.HeadStart}, &waves.Wave{}
	lists, lassos, intervals := first, early, early
	if finiteNetworks(search.Sides) {
		if intervals = late; len(search.Inputs) > waves.FewInputs {
			lists, lassos = late, late
		}
	}
	add := func(wave *waves.Wave, role role, engine query.Engine) {
		attempts = append(attempts, attempt{engine, wave, role})
	}
	// Listing soon gives up on a model that may be infinite, but can take long over a large finite one.
	list := listingEngine(search.Query)
	listsLast := search.Bound > 0 && !allOmega(search.Sides) && !slices.ContainsFunc(search.Sides, func(side query.Side) bool { return !isFinite(side.Model) })
	if !listsLast {
		add(lists, proves, list)
	} else if lists == first {
		add(first, proves, briefly(list))
		lists = early
	}
	add(intervals, proves, withCircuits(abstract.Search))
	add(early, proves, withCircuits(ic3.Search))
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

func finiteNetworks(sides []query.Side) bool {
	return !slices.ContainsFunc(sides, func(side query.Side) bool {
		source, isNetwork := side.Model.(query.NetworkSource)
		return !isNetwork || !source.Network().Finite()
	})
}

func allOmega(sides []query.Side) bool {
	return !slices.ContainsFunc(sides, func(side query.Side) bool { return !isOmega(side.Model) })
}

func isLargeAutomaton(side query.Side) bool {
	return isOmega(side.Model) && side.Model.(*omega).isLarge()
}

// headStart is how long the listing engine has the cores to itself. It is complete on automata, and
// it settles small networks before the others would have started.
func headStart(q *query.Query) time.Duration {
	if allOmega(q.Sides) {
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
			if model, ok := side.Model.(product.Source); ok && (isOmega(side.Model) || isCombination(side) && model.Finite()) {
				_, _ = model.Automaton(ctx, product.Memory/32)
			} else if isCombination(side) && search.Bound > 0 {
				// It has a circuit once it is listed, which must not depend on how far another engine has got.
				_, _ = product.List(ctx, search, side)
			}
		}
		return engine(ctx, search)
	}
}

// withSmallerWitness looks briefly below a witness that some engine found out of order.
func withSmallerWitness(ctx context.Context, q *query.Query, findings query.Findings) query.Findings {
	if findings.Witness == nil || findings.Witness.Size() <= findings.Covered+1 {
		return findings
	}
	words := uint64(closingWords)
	if allOmega(q.Sides) {
		// The witness is short already, and took little time. On a large automaton each lasso is a long walk.
		if words /= 16; slices.ContainsFunc(q.Sides, isLargeAutomaton) {
			return findings
		}
	}
	below := &query.Search{Query: q, Bound: findings.Witness.Size() - 1}
	below.Cover(findings.Method, findings.Covered)
	if explicit.Glance(words)(ctx, below) == nil && below.Findings().Witness != nil {
		return below.Findings()
	}
	return findings
}
