package unroll

import (
	"context"

	"github.com/omeganet/omeganet/checker/circuit"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

// twinDelay is the most steps by which an event may trail its twin.
const twinDelay = 3

// findTwins gives each event of each side a class, such that on every stream the events of a class
// all recur or none does. The part that two models share then need not close, which for a large
// network is the hard thing to prove.
//
// Only exact systems that always read take part: two interval circuits can be equal when their
// networks are not. Events are twins if they are one literal, at some delay, in every state that
// respects an invariant of equal and opposite latches.
func findTwins(ctx context.Context, sides []query.Side, systems []*circuit.System, width int) [][]int {
	twins, classes := make([][]int, len(systems)), 0
	joint := lockstep{width: width}
	var members []int
	for side, system := range systems {
		for range system.Acceptance.Sets + 1 {
			twins[side], classes = append(twins[side], classes), classes+1
		}
		if system.Exact && pace(system) == 1 {
			members = append(members, side)
			joint.sides, joint.systems = append(joint.sides, sides[side]), append(joint.systems, system)
		}
	}
	if len(members) < 2 {
		return twins
	}
	g, state := joint.invariant(ctx)
	if g == nil {
		return twins
	}
	history := make([][]circuit.Frame, twinDelay+1)
	for t := range history {
		history[t], state = joint.step(g, state)
	}
	owners := map[aig.Lit]int{}
	for member, side := range members {
		for event := range twins[side] {
			for _, frames := range history {
				if class, owned := owners[events(frames[member])[event].Sure]; owned {
					twins[side][event] = class
				}
			}
			for _, frames := range history {
				owners[events(frames[member])[event].Sure] = twins[side][event]
			}
		}
	}
	return twins
}

// lockstep is several systems that read one stream, with their latches laid end to end.
type lockstep struct {
	sides   []query.Side
	systems []*circuit.System
	width   int
}

// step takes one step on a new, free letter.
func (l lockstep) step(g *aig.Graph, state []aig.Lit) (frames []circuit.Frame, next []aig.Lit) {
	letter := g.Vars(l.width)
	for i, system := range l.systems {
		var seen []aig.Lit
		for _, wire := range l.sides[i].Wires {
			seen = append(seen, letter[wire])
		}
		frame := system.Step(g, state[len(next):][:len(system.Start)], seen)
		frames, next = append(frames, frame), append(next, frame.Next...)
	}
	return frames, next
}

// invariant returns a symbolic state of which every reachable state is an instance, or a nil graph if
// that takes too long. It starts from "every latch keeps its first value" and splits classes of
// latches until a step preserves them, comparing by structure alone.
func (l lockstep) invariant(ctx context.Context) (*aig.Graph, []aig.Lit) {
	var start []aig.Lit
	cost := 0
	for _, system := range l.systems {
		start, cost = append(start, system.Start...), cost+system.Graph.Len()
	}
	// The partition speaks of whether each latch has left its first value.
	classes := circuit.NewPartition(len(start))
	for spent := 0; spent < sat.MaxNodes && ctx.Err() == nil; spent += cost {
		g := aig.New()
		state := classes.Expand(g.Vars(len(classes.First)))
		for latch, first := range start {
			state[latch] = state[latch].NotIf(first == aig.True)
		}
		_, next := l.step(g, state)
		if !classes.Split(func(latch int) uint64 { return uint64(next[latch].NotIf(start[latch] == aig.True)) }) {
			return g, state
		}
	}
	return nil, nil
}
