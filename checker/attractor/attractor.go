// Package attractor lists the attractors of a network: the sets of Boolean states that recur on some
// stream (Cabessa and Villa, Definition 1), or the simple cycles of its states.
//
// Every entry has a witness that was confirmed on the network, and a list is complete only with a
// proof. A network whose states can be listed costs a few passes over them for each entry. Any other
// is searched through lassos, and its list is closed by an emptiness query.
package attractor

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/nets"
)

// The values of Result.Method, besides those of the engines that answer an emptiness query.
const (
	StateGraph = "state graph"
	LassoTrial = "lasso search"
	EverySet   = "exhaustion"
	OnlyStream = "only stream"
)

// Options say what to list. The zero value asks for all sets that recur from the initial state.
type Options struct {
	// Cycles asks for the closed paths on which no value of all the cells comes twice.
	Cycles bool
	// AnyStart lets a run begin with any values of the cells.
	AnyStart bool
	// NoBasin leaves out the basin of a network without inputs, for when not all values of its cells are starts.
	NoBasin bool
	// Limit is the most entries; 0 is no limit.
	Limit int
}

// Attractor is one entry of a list.
type Attractor struct {
	// States are a set's Boolean states in dictionary order, or a cycle's in the order of the run.
	States []automata.Bits
	// Witness is a stream on which exactly these recur.
	Witness automata.Lasso
	// Start has the values from which to read Witness. It is nil without Options.AnyStart.
	Start nets.Values
	// Basin is how many of Result.Starts lead here. It is 0 if they were not counted.
	Basin int
}

// Result is a list, by falling basin, then by rising size, then in dictionary order.
type Result struct {
	Attractors []Attractor
	// Complete says that there is provably no other. Limited says that there is, beyond the limit.
	Complete, Limited bool
	Method            string
	// Starts is the number of values that the cells can take together, if all were tried.
	Starts int
	// Obstacle tells a person why a list is neither complete nor limited.
	Obstacle string
}

// Find lists a network's attractors. When ctx ends it returns those found so far.
func Find(ctx context.Context, n *nets.Network, options Options) (*Result, error) {
	found := &list{limit: options.Limit, cycles: options.Cycles, index: map[string]int{}}
	find := found.fromInitial
	if options.AnyStart {
		find = found.fromAnyStart
	}
	err := find(ctx, n)
	if err == nil && len(n.Inputs) == 0 && !options.AnyStart && !options.NoBasin {
		found.measureOnlyBasin(ctx, n)
	}
	var stuck obstacle
	switch {
	case err == nil:
		found.Complete = true
	case errors.Is(err, errLimit):
		found.Limited = true
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		found.Obstacle = outOfTime(ctx)
	case errors.As(err, &stuck):
		found.Obstacle = string(stuck)
	default:
		return nil, err
	}
	found.sort()
	return &found.Result, nil
}

func outOfTime(ctx context.Context) string {
	return checker.Stopped(ctx) + " before the list was proved complete"
}

// obstacle ends a search that can go no further. What it has found stands.
type obstacle string

func (o obstacle) Error() string { return string(o) }

// fromInitial returns nil once the list is complete, as do all the searches.
func (l *list) fromInitial(ctx context.Context, n *nets.Network) error {
	search := l.reachableCycles
	if !l.cycles {
		search = l.reachableSets
	}
	return search(ctx, n)
}

func (l *list) reachableCycles(ctx context.Context, n *nets.Network) error {
	l.Method = StateGraph
	for _, memory := range []int{glanceMemory, listingMemory} {
		g, err := explore(ctx, n, memory)
		if err != nil {
			return err
		}
		// The second graph has all cycles of the first, so its list takes over once it is as long.
		larger := &list{limit: l.limit, cycles: true}
		err = larger.fromGraph(ctx, g)
		if len(larger.Attractors) >= len(l.Attractors) {
			l.Attractors = larger.Attractors
		}
		if err != nil || !g.partial {
			return err
		}
	}
	return obstacle("the network has too many states to list, perhaps infinitely many, and these are the cycles among those nearest to the start")
}

func (l *list) reachableSets(ctx context.Context, n *nets.Network) error {
	n = n.Observable()
	if listed, err := l.tryListing(ctx, n, glanceMemory); listed {
		return err
	}
	l.Method = LassoTrial
	search := newLassoSearch(n, l)
	if len(n.Inputs) == 0 {
		return search.onlyStream(ctx)
	}
	if err := search.sample(ctx); err != nil {
		return err
	}
	if n.Finite() && !search.hasEverySet() {
		if listed, err := l.tryListing(ctx, n, listingMemory); listed {
			return err
		}
	}
	return search.close(ctx)
}

// tryListing lists the sets from the graph of all reachable states, if that fits the memory.
func (l *list) tryListing(ctx context.Context, n *nets.Network, memory int) (listed bool, err error) {
	g, err := explore(ctx, n, memory)
	if err != nil || g.partial {
		return false, nil
	}
	l.Method = StateGraph
	if err = l.fromGraph(ctx, g); err == nil && n.Hidden() > 0 && len(n.Inputs) > 0 {
		newLassoSearch(n, l).shorten(ctx)
	}
	return true, err
}

func (l *list) fromAnyStart(ctx context.Context, n *nets.Network) error {
	l.Method = StateGraph
	space, err := newGrid(n)
	if err != nil {
		return err
	}
	g, err := space.graph(ctx)
	if err != nil {
		return err
	}
	l.Starts = space.size
	if len(n.Inputs) == 0 {
		return l.fromBasins(ctx, g)
	}
	return l.fromGraph(ctx, g)
}

func (l *list) fromGraph(ctx context.Context, g *graph) error {
	add := func(walk []int32) error { return l.addWalk(ctx, g, walk, 0) }
	if l.cycles {
		return g.simpleCycles(ctx, add)
	}
	return g.recurringSets(ctx, add)
}
