package wagner

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// maxCycles bounds the cycles that are remembered at once, and so the memory to about 300 MB.
const maxCycles = 1 << 21

var errManyCycles = fmt.Errorf("%w: the acceptance condition tells more than %d nested cycles apart", automata.ErrTooLarge, maxCycles)

// decomposition explores the alternating cycle decomposition (Casares, Colcombet and Fijalkow 2021) of
// a graph. The tree can have factorial size, so equal cycles are visited once. After err is set, no
// cycle has parts and all results are void.
type decomposition struct {
	ctx      context.Context
	graph    *automata.Graph
	splitter *automata.Splitter
	condition
	// work is how many more states may be visited.
	work   int
	depths map[cycleKey]depth
	// fewest is the fewest marks on an edge of the maximal cycle that is being measured.
	fewest int
	err    error
}

// cycleKey identifies a component, which is the largest cycle through any of its states with only its marks.
type cycleKey struct {
	state int32
	marks string
}

func keyOf(c automata.Component) cycleKey { return cycleKey{slices.Min(c.Nodes), c.Marks.Key()} }

// depth is the length of the longest chain that ends in a cycle, and the cut below which it goes on.
// With noCut the length is only an upper bound.
type depth struct{ sets, cut int32 }

const noCut = -1

func newDecomposition(ctx context.Context, g *automata.Graph, acceptance automata.Acceptance, work int) *decomposition {
	return &decomposition{ctx: ctx, graph: g, splitter: g.NewSplitter(), condition: newCondition(acceptance), work: work, depths: map[cycleKey]depth{}}
}

func (d *decomposition) stopped() bool {
	if d.err == nil {
		d.err = d.ctx.Err()
	}
	return d.err != nil
}

func (d *decomposition) split(c automata.Component, cut automata.Marks) []automata.Component {
	d.work -= len(c.Nodes)
	if d.work < 0 {
		d.err = automata.ErrTooLarge
	}
	if d.stopped() {
		return nil
	}
	return d.splitter.Split(c, cut)
}

// measure returns the length of the longest alternating chain in a maximal cycle, and whether the
// innermost cycle of such a chain accepts. All of them agree on that, since each can be widened to
// end in the maximal cycle.
func (d *decomposition) measure(c automata.Component) (sets int, accepts bool) {
	g := d.graph
	if len(d.depths) > maxCycles/4 {
		clear(d.depths)
	}
	d.fewest = math.MaxInt
	for _, state := range c.Nodes {
		for _, set := range g.Marks[g.First[state]:g.First[state+1]] {
			d.fewest = min(d.fewest, g.MarkSets[set].Count())
		}
	}
	accepts = d.Accepts(c.Marks)
	sets = int(d.depthOf(c, accepts, 0).sets)
	return sets, accepts == (sets%2 == 1)
}

// depthOf is a branch and bound over the cuts. Any cycle of the other verdict lies in one of their
// parts, and a chain loses nothing when its outermost cycle is widened to a part of the same verdict.
// A depth of at most floor is of no use to the caller, and may be overstated up to that.
func (d *decomposition) depthOf(c automata.Component, accepts bool, floor int32) depth {
	most := int32(d.mostSets(c.Marks, accepts, d.fewest))
	if most <= max(floor, 1) {
		return depth{max(most, 1), noCut}
	}
	key := keyOf(c)
	if known, ok := d.depths[key]; ok && (known.cut != noCut || known.sets <= max(floor, 1)) {
		return known
	}
	best := depth{max(floor, 1), noCut}
	for i, cut := range d.judge(c.Marks).cuts {
		if best.sets >= most {
			break
		}
		if d.mostSets(c.Marks.Minus(cut), !accepts, d.fewest) < int(best.sets) {
			continue
		}
		for _, part := range d.split(c, cut) {
			if sets := d.depthThrough(part, accepts, best.sets); sets > best.sets {
				best = depth{sets, int32(i)}
			}
		}
	}
	d.depths[key] = best
	if len(d.depths) > maxCycles {
		d.err = errManyCycles
	}
	return best
}

// depthThrough is the length of the longest chain that goes on in a part of a cycle with that verdict.
func (d *decomposition) depthThrough(part automata.Component, outerAccepts bool, floor int32) int32 {
	accepts := d.Accepts(part.Marks)
	step := int32(index(accepts != outerAccepts))
	return d.depthOf(part, accepts, floor-step).sets + step
}

// longestChain returns a longest alternating chain in a maximal cycle, innermost first.
func (d *decomposition) longestChain(c automata.Component) []automata.Component {
	d.measure(c)
	chain := []automata.Component{c}
	for {
		accepts := d.Accepts(c.Marks)
		best := d.depthOf(c, accepts, 0)
		if best.sets == 1 {
			slices.Reverse(chain)
			return chain
		}
		parts := d.split(c, d.judge(c.Marks).cuts[best.cut])
		at := slices.IndexFunc(parts, func(part automata.Component) bool { return d.depthThrough(part, accepts, best.sets-1) == best.sets })
		if d.err != nil {
			return nil
		}
		c = parts[at]
		if d.Accepts(c.Marks) != accepts {
			chain = append(chain, c)
		}
	}
}

// opposites returns cycles within c that have the other verdict, all the maximal ones among them.
// Each comes after all that contain it.
func (d *decomposition) opposites(c automata.Component, accepts bool) []automata.Component {
	var found []automata.Component
	seen := map[cycleKey]bool{}
	for waiting := []automata.Component{c}; len(waiting) > 0; {
		c, waiting = waiting[len(waiting)-1], waiting[:len(waiting)-1]
		for _, cut := range d.judge(c.Marks).cuts {
			for _, part := range d.split(c, cut) {
				key := keyOf(part)
				if seen[key] {
					continue
				}
				seen[key] = true
				if d.Accepts(part.Marks) != accepts {
					found = append(found, part)
				} else {
					waiting = append(waiting, part)
				}
			}
			if len(seen) > maxCycles+d.graph.Nodes() {
				d.err = errManyCycles
			}
		}
	}
	slices.SortStableFunc(found, func(a, b automata.Component) int { return b.Marks.Count() - a.Marks.Count() })
	return found
}
