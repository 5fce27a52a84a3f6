package unroll

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// The lassos of one shape can be dealt with in three ways: by the solver; by a sweep, which simulates
// the closure query on all of them, 64 at a time; or by judging each. Each way may spend only a share
// of what the next would cost, so little is lost where it fails.
const (
	freeNodes     = 20_000  // an unrolling this small is always worth building
	nodesPerLasso = 32      // building these takes about as long as judging an easy lasso
	sweptPerSlice = 1 << 27 // nodes times lassos that a sweep does in the time of two slices
	freeSlices    = 16      // the solver always gets these, once it is loaded
	longestSweep  = 1 << 13 // in slices; beyond it only the solver can hope to finish
	smallQuery    = 3000    // nodes; the solver is loaded with these at no noticeable cost
	fewBits       = 14      // sweeping the lassos of so many bits is quicker than loading the solver
)

// room returns how many nodes the unrolling of a shape may have.
func (s *searcher) room(form shape) int {
	if s.solverOnly {
		return freeNodes
	}
	return min(freeNodes+nodesPerLasso<<min(form.bits(), 20), sat.MaxNodes)
}

// exhaustShape deals with every lasso of a shape, and reports whether the search goes on.
func (s *searcher) exhaustShape(ctx context.Context, form shape) bool {
	c := s.close(ctx, newStream(form, nil), s.setting, s.room(form))
	if c == nil && s.setting != coarsest {
		s.setting = coarsest
		c = s.close(ctx, newStream(form, nil), s.setting, s.room(form))
	}
	if c == nil {
		return s.sweep(ctx, newStream(form, nil), aig.True, nil)
	}
	var judged []automata.Lasso
	s.failures = failures{}
	for source := s.propose(c, nil); ; {
		lasso, result := source.next(ctx)
		switch {
		case result == sat.Unsatisfiable:
			return true
		case result == sat.Unfinished:
			goOn := ctx.Err() == nil && s.sweep(ctx, c.stream, c.goal.Possible, judged)
			if goOn && s.failures.count*nodesPerLasso > c.graph.Len() {
				s.refine(ctx, form) // for the shapes to come
			}
			return goOn
		case !s.decide(ctx, lasso):
			return false
		}
		judged = append(judged, lasso)
		if finer := s.refine(ctx, form); finer != nil {
			c, source = finer, s.propose(finer, judged)
		}
	}
}

// failures counts candidates that were no witness, and keeps an even sample of them.
type failures struct {
	count  int
	sample []automata.Lasso
	random rand.PCG
}

func (f *failures) add(lasso automata.Lasso) {
	if f.count++; f.count <= 64 {
		f.sample = append(f.sample, lasso)
	} else if slot := f.random.Uint64() % uint64(f.count); slot < 64 {
		f.sample[slot] = lasso
	}
}

// refine looks, once patience has run out, for a finer setting that rules out most of the failures.
// If there is one it moves to it and returns its query.
func (s *searcher) refine(ctx context.Context, form shape) *closure {
	if s.failures.count < s.patience {
		return nil
	}
	lassos := s.failures.sample
	s.failures = failures{}
	tried, exact := false, !slices.ContainsFunc(s.circuits(0), func(system *circuit.System) bool { return !system.Exact })
	for _, step := range []struct{ finer, times int }{{0, 2}, {1, 1}, {1, 2}, {0, 8}, {2, 4}} {
		at := setting{s.setting.refinement + step.finer, s.setting.horizon * step.times}
		if at.refinement > circuit.MaxRefinement || exact && step.finer > 0 {
			continue
		}
		c := s.close(ctx, newStream(form, nil), at, s.room(form))
		if c == nil {
			continue
		}
		values := make(aig.Lanes, c.graph.Len())
		for lane, lasso := range lassos {
			for i, lit := range c.lits {
				if lasso.At(i / form.width).Has(i % form.width) {
					values[lit.Node()] |= 1 << lane
				}
			}
		}
		c.graph.Simulate(values)
		if tried = true; 2*bits.OnesCount64(values.Of(c.goal.Possible)<<(64-len(lassos))) <= len(lassos) {
			s.setting, s.patience = at, firstPatience
			return c
		}
	}
	if tried {
		s.patience *= 2
	}
	return nil
}

// proposer yields, once each, the lassos that a closure query does not rule out.
type proposer struct {
	*closure
	wanted    aig.Lit
	sampled   []automata.Lasso // candidates that random simulation found
	unblocked []automata.Lasso // yielded, but not yet known to the solver
	slices    int              // what the solver may still spend; math.MaxInt is no limit
	solver    *sat.Solver
	blocks    sat.Guard
}

func (s *searcher) propose(c *closure, judged []automata.Lasso) *proposer {
	p := &proposer{closure: c, wanted: c.graph.And(c.candidate, c.shortest()), unblocked: slices.Clone(judged), slices: math.MaxInt}
	if s.solverOnly {
		return p
	}
	if sweep := math.Ldexp(float64(c.graph.Len()), c.bits()) / sweptPerSlice; c.bits() <= fewBits && c.graph.Len() > smallQuery {
		p.slices = 0
	} else if sweep < longestSweep {
		p.slices = freeSlices + int(sweep)
	}
	random, values, known := rand.New(rand.NewPCG(1, 1)), make(aig.Lanes, c.graph.Len()), spellings(judged)
	for _, variable := range slices.Concat(c.lits, c.guesses) {
		values.Set(variable, random.Uint64())
	}
	c.graph.Simulate(values)
	for lanes := values.Of(p.wanted); lanes != 0; lanes &= lanes - 1 {
		if lasso := c.inLane(values, bits.TrailingZeros64(lanes)); !known[lasso.String()] {
			known[lasso.String()], p.sampled = true, append(p.sampled, lasso)
		}
	}
	return p
}

func spellings(lassos []automata.Lasso) map[string]bool {
	known := make(map[string]bool, len(lassos))
	for _, lasso := range lassos {
		known[lasso.String()] = true
	}
	return known
}

// next returns a lasso if the result is Satisfiable.
func (p *proposer) next(ctx context.Context) (lasso automata.Lasso, result sat.Result) {
	switch {
	case p.wanted == aig.False:
		return lasso, sat.Unsatisfiable
	case len(p.sampled) > 0:
		lasso, p.sampled = p.sampled[0], p.sampled[1:]
	case p.slices <= 0:
		return lasso, sat.Unfinished
	default:
		if result = p.solve(ctx); result != sat.Satisfiable {
			return lasso, result
		}
		lasso = p.solution(p.solver.Value)
	}
	p.unblocked = append(p.unblocked, lasso)
	return lasso, sat.Satisfiable
}

func (p *proposer) solve(ctx context.Context) sat.Result {
	if p.solver == nil {
		p.solver = sat.New(p.graph)
		p.blocks = p.solver.NewGuard()
	}
	differs := make([]aig.Lit, len(p.lits))
	for _, lasso := range p.unblocked {
		for i, lit := range p.lits {
			differs[i] = lit.NotIf(lasso.At(i / p.width).Has(i % p.width))
		}
		p.solver.Add(p.blocks, differs...)
	}
	if p.unblocked = nil; p.slices == math.MaxInt {
		return p.solver.Solve(ctx, p.blocks.Lit(), p.wanted)
	}
	result, used := p.solver.SolveWithin(ctx, p.slices, p.blocks.Lit(), p.wanted)
	p.slices -= used
	return result
}

// sweep judges every shortest lasso of a free stream on which doubt holds, except those judged
// already, and reports whether the search goes on. Doubt depends on the letters alone.
func (s *searcher) sweep(ctx context.Context, whole stream, doubt aig.Lit, judged []automata.Lasso) bool {
	doubt = whole.graph.And(doubt, whole.shortest())
	lean, known := newStream(whole.shape, nil), spellings(judged)
	doubt = lean.graph.Copy(whole.graph, whole.lits, lean.lits, doubt).Of(doubt)
	values := make(aig.Lanes, lean.graph.Len())
	// The first six bits take all their values across the lanes, and the others count the batches.
	counting := [...]uint64{0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000}
	across := min(len(lean.lits), len(counting))
	for i, lit := range lean.lits[:across] {
		values.Set(lit, counting[i])
	}
	for batch := uint64(0); batch>>(len(lean.lits)-across) == 0; batch++ {
		if ctx.Err() != nil {
			return false
		}
		for i, lit := range lean.lits[across:] {
			values.Set(lit, -(batch >> i & 1))
		}
		lean.graph.Simulate(values)
		for lanes := values.Of(doubt) & (math.MaxUint64 >> (64 - 1<<across)); lanes != 0; lanes &= lanes - 1 {
			lasso := lean.inLane(values, bits.TrailingZeros64(lanes))
			if (len(known) == 0 || !known[lasso.String()]) && !s.decide(ctx, lasso) {
				return false
			}
		}
	}
	return true
}
