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
	goal := search.Goal.Substitute(func(side int) automata.Formula {
		if side > rightSide {
			return automata.True()
		}
		return automata.Var(side)
	})
	wider := &query.Search{Query: &query.Query{Inputs: search.Inputs, Sides: search.Sides[:rightSide+1], Goal: goal}, Bound: search.Bound}
	if findings := runAll(ctx, wider); findings.Proved {
		search.Prove(findings.Method)
	}
	return nil
}

// runAll gives each engine a goroutine, so the scheduler shares the cores among those that are still
// trying. The searches through lassos skip the sizes that the other has covered.
func runAll(ctx context.Context, search *query.Search) query.Findings {
	if search.Findings().Proved || runAlike(ctx, search.Query) {
		search.Prove(identical)
		return search.Findings()
	}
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
	withinBound, reachBound := context.WithCancel(unsettled)
	defer reachBound()
	blind := slices.ContainsFunc(search.Sides, func(side query.Side) bool { return neverDecided(ctx, side) }) // then no lasso is a witness
	search.Watch(func(f query.Findings) {
		if f.Settled() {
			settle()
		} else if search.Beyond(f.Covered+1) || blind && f.Stuck != nil && f.Stuck.Lasso.Size() <= f.Covered+1 {
			reachBound()
		}
	})
	// An engine that gives up only leaves its share of the time to the others.
	first, early, late := &waves.Wave{Lead: headStart(search.Query)}, &waves.Wave{Lead: waves.HeadStart}, &waves.Wave{}
	lists, lassos, intervals := first, early, early
	if finiteNetworks(search.Sides) {
		if intervals = late; len(search.Inputs) > waves.FewInputs {
			lists, lassos = late, late
		}
	}
	attempt := func(wave *waves.Wave, ctx context.Context, engine query.Engine) {
		wave.Add(ctx, func(ctx context.Context) { _ = engine(ctx, search) })
	}
	sweep := func(wave *waves.Wave, engine query.Engine) {
		wave.Add(withinBound, func(ctx context.Context) {
			if engine(ctx, search) == nil {
				reachBound()
			}
		})
	}
	attempt(lists, unsettled, listingEngine(search.Query))
	if len(search.Inputs) == 0 {
		sweep(early, onlyStream(membership.MaxEffort))
	} else {
		sweep(lassos, explicit.Search)
		sweep(early, withCircuits(unroll.Search))
		attempt(early, withinBound, withCircuits(unroll.Hunt))
	}
	attempt(intervals, unsettled, abstract.Search)
	for _, prover := range []query.Engine{withCircuits(ic3.Search), withFreeSets, unconfined} {
		attempt(early, unsettled, prover)
	}
	waves.Run(unsettled, first, early, late)
	return withSmallerWitness(ctx, search)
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
			}
		}
		return engine(ctx, search)
	}
}

// withSmallerWitness looks briefly below a witness that some engine found out of order.
func withSmallerWitness(ctx context.Context, search *query.Search) query.Findings {
	findings := search.Findings()
	if findings.Witness == nil || findings.Witness.Size() <= findings.Covered+1 {
		return findings
	}
	words := uint64(closingWords)
	if allOmega(search.Sides) {
		// The witness is short already, and took little time. On a large automaton each lasso is a long walk.
		if words /= 16; slices.ContainsFunc(search.Sides, func(side query.Side) bool { return side.Model.(*omega).isLarge() }) {
			return findings
		}
	}
	below := &query.Search{Query: search.Query, Bound: findings.Witness.Size() - 1}
	below.Cover(findings.Method, findings.Covered)
	if explicit.Glance(words)(ctx, below) == nil && below.Findings().Witness != nil {
		return below.Findings()
	}
	return findings
}
