package ic3

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/sat"
)

// This is IC3 (Bradley, "SAT-based model checking without unrolling", 2011), arranged as by Eén,
// Mishchenko and Brayton (2011). Frame i is a set of states that has all those reachable within i steps.
// Bad states are traced backward until the start is reached or a frame can exclude them. When two
// frames become equal, they are an invariant.

const (
	// guardsPerSolver is how many retired guards a solver may gather before it is replaced.
	guardsPerSolver = 300
	// dropAttempts is how many literals in a row may fail to drop before generalising ends.
	dropAttempts = 6
	// maxLiterals bounds the memory of the cubes and obligations, at about 400 MB.
	maxLiterals = 1 << 25
)

type frames struct {
	work *meter
	*model
	// levels[i] has the cubes that frames 1 to i exclude, and no later one. Frame 0 is the start.
	levels [][]cube
	// activity counts, by latch, recent appearances in cubes. Idle latches are dropped first.
	activity []float64
	literals int

	solver  *sat.Solver
	guards  []sat.Guard // by level
	nodes   int
	retired int
}

// obligation is a cube whose states all step, under the inputs, into the next obligation, or are bad if there is none.
type obligation struct {
	cube   cube
	inputs automata.Bits
	next   *obligation
}

func newFrames(work *meter, m *model) *frames {
	f := &frames{work: work, model: m, levels: make([][]cube, 2), activity: make([]float64, len(m.latches))}
	f.renewSolver()
	return f
}

func (f *frames) renewSolver() {
	f.model = f.compact() // guards add variables to the graph
	f.solver, f.guards, f.nodes, f.retired, f.literals = sat.New(f.graph), nil, f.graph.Len(), 0, 0
	for level, cubes := range f.levels {
		f.guards = append(f.guards, f.solver.NewGuard())
		for _, excluded := range cubes {
			f.load(excluded, level)
		}
	}
	for _, latch := range f.latches {
		f.solver.Add(f.guards[0], latch.Not())
	}
	f.work.spend(10*f.nodes + f.literals)
}

func (f *frames) load(excluded cube, level int) {
	f.solver.Add(f.guards[level], mapped(excluded, aig.Lit.Not)...)
	f.literals += len(excluded)
}

func (f *frames) top() int { return len(f.levels) - 1 }

// ask solves within a frame.
func (f *frames) ask(level int, assumptions ...aig.Lit) sat.Result {
	all := make([]aig.Lit, 0, len(f.guards)+len(assumptions))
	for i, guard := range f.guards {
		all = append(all, guard.Lit().NotIf(i < level))
	}
	return f.work.solve(f.solver, f.nodes+f.literals/4, append(all, assumptions...)...)
}

func (f *frames) run() (verdict, error) {
	for f.work.err() == nil && f.literals < maxLiterals {
		switch f.ask(f.top(), f.bad()) {
		case sat.Satisfiable:
			if trace := f.block(f.predecessor(f.watched, nil)); trace != nil {
				return verdict{trace: trace, method: MethodIC3}, nil
			}
		case sat.Unsatisfiable:
			f.levels, f.guards = append(f.levels, nil), append(f.guards, f.solver.NewGuard())
			if level, closed := f.push(); closed {
				return certify(f.work, f.model, slices.Concat(f.levels[level:]...), MethodIC3)
			}
		}
	}
	if err := f.work.err(); err != nil {
		return verdict{}, err
	}
	return verdict{}, automata.ErrTooLarge
}

// predecessor lifts the solver's model, in which the targets hold.
func (f *frames) predecessor(targets []aig.Lit, next *obligation) *obligation {
	return &obligation{f.lift(f.evaluate(f.solver.Value), targets), valuesOf(f.inputs, f.solver.Value), next}
}

// enters asks whether a step leads into a cube from a state of the frame outside it. If not, it also returns
// a wider cube, still without the start, that no such step enters.
func (f *frames) enters(c cube, level int) (sat.Result, cube) {
	if f.retired++; f.retired > guardsPerSolver {
		f.renewSolver()
	}
	outside := f.solver.NewGuard()
	defer f.solver.Retire(outside)
	f.solver.Add(outside, mapped(c, aig.Lit.Not)...)
	if result := f.ask(level, append([]aig.Lit{outside.Lit()}, mapped(c, f.after)...)...); result != sat.Unsatisfiable {
		return result, nil
	}
	failed := f.solver.Failed()
	slices.Sort(failed)
	core := slices.DeleteFunc(slices.Clone(c), func(lit aig.Lit) bool {
		_, blamed := slices.BinarySearch(failed, f.after(lit))
		return !blamed
	})
	if core.holdsAtStart() {
		core = append(core, c[slices.IndexFunc(c, func(lit aig.Lit) bool { return !lit.Negated() })])
		slices.Sort(core)
	}
	return sat.Unsatisfiable, core
}

// block excludes an obligation from the top frame, or returns a trace that leads to it.
func (f *frames) block(first *obligation) trace {
	waiting, literals := make([][]*obligation, len(f.levels)), 0
	waiting[f.top()] = append(waiting[f.top()], first)
	for level := f.top(); level <= f.top() && f.work.err() == nil && literals < maxLiterals; {
		if len(waiting[level]) == 0 {
			level++
			continue
		}
		last := len(waiting[level]) - 1
		o := waiting[level][last]
		if o.cube.holdsAtStart() {
			var found trace
			for ; o != nil; o = o.next {
				found = append(found, o.inputs)
			}
			return found
		}
		excluded := f.excludedUpTo(o.cube, level)
		if excluded < level {
			result, core := f.enters(o.cube, level-1)
			if result == sat.Satisfiable {
				level, literals = level-1, literals+len(f.latches)
				waiting[level] = append(waiting[level], f.predecessor(mapped(o.cube, f.after), o))
			}
			if result != sat.Unsatisfiable {
				continue
			}
			excluded = f.learn(core, level)
		}
		// Trying again in a later frame finds traces that are longer than the frames are many.
		if waiting[level] = waiting[level][:last]; excluded < f.top() {
			waiting[excluded+1] = append(waiting[excluded+1], o)
		}
	}
	return nil
}

// excludedUpTo returns the last level, from least on, with a cube that covers c, or else 0.
func (f *frames) excludedUpTo(c cube, least int) int {
	for level := f.top(); level >= least; level-- {
		if slices.ContainsFunc(f.levels[level], func(known cube) bool { return known.covers(c) }) {
			return level
		}
	}
	return 0
}

// learn widens a cube that the level may exclude, excludes it as far up as it can, and returns how far.
func (f *frames) learn(c cube, level int) int {
	order := slices.Clone(c)
	slices.SortStableFunc(order, func(a, b aig.Lit) int { return cmp.Compare(f.activity[f.index(a)], f.activity[f.index(b)]) })
	failures := 0
	for _, lit := range order {
		wider := slices.DeleteFunc(slices.Clone(c), func(other aig.Lit) bool { return other == lit })
		if len(wider) == len(c) || wider.holdsAtStart() {
			continue
		}
		if result, core := f.enters(wider, level-1); result == sat.Unsatisfiable {
			c, failures = core, 0
		} else if failures++; failures == dropAttempts {
			break
		}
	}
	for ; level < f.top(); level++ {
		result, core := f.enters(c, level)
		if result != sat.Unsatisfiable {
			break
		}
		c = core
	}
	for latch := range f.activity {
		f.activity[latch] *= 0.99
	}
	for _, lit := range c {
		f.activity[f.index(lit)]++
	}
	f.exclude(c, level)
	return level
}

func (f *frames) exclude(c cube, level int) {
	for i := 1; i <= level; i++ {
		f.levels[i] = slices.DeleteFunc(f.levels[i], c.covers)
	}
	f.levels[level] = append(f.levels[level], c)
	f.load(c, level)
}

// push moves each cube up if no step from its frame enters it. It stops at a level that it empties.
func (f *frames) push() (level int, closed bool) {
	for level = 1; level < f.top() && f.work.err() == nil; level++ {
		for _, c := range slices.Clone(f.levels[level]) {
			if f.ask(level, mapped(c, f.after)...) == sat.Unsatisfiable {
				f.exclude(c, level+1)
			}
		}
		if len(f.levels[level]) == 0 {
			return level, true
		}
	}
	return 0, false
}
