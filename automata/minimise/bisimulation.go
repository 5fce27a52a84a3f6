package minimise

import (
	"cmp"
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// bisimilar numbers the states so that two get the same number exactly when each can copy every move
// of the other, marks included, forever.
//
// A round looks only at the states with a successor whose number has just changed, and when a block
// splits its largest part keeps the number (Hopcroft 1971). So a state is renumbered at most log n times.
func bisimilar(ctx context.Context, a *automata.Automaton) ([]int32, error) {
	states := a.Nodes()
	r := refiner{Automaton: a, block: make([]int32, states), members: everyState(a), place: everyState(a), spans: []span{{0, int32(states), 0}}}
	first, sources := a.Predecessors()
	stale, isStale := everyState(a), make([]bool, states)
	for len(stale) > 0 {
		if err := r.group(ctx, stale); err != nil {
			return nil, err
		}
		old := len(r.spans)
		r.split()
		stale = stale[:0]
		for _, span := range r.spans[old:] {
			for _, state := range r.members[span.from:span.to] {
				for _, source := range sources[first[state]:first[state+1]] {
					if block := r.spans[r.block[source]]; !isStale[source] && block.to-block.from > 1 {
						isStale[source], stale = true, append(stale, source)
					}
				}
			}
		}
		for _, state := range stale {
			isStale[state] = false
		}
	}
	return r.block, nil
}

func everyState(a *automata.Automaton) []int32 {
	states := make([]int32, a.Nodes())
	for i := range states {
		states[i] = int32(i)
	}
	return states
}

// refiner holds a partition of the states, and scratch space for one round.
type refiner struct {
	*automata.Automaton
	block   []int32 // by state
	members []int32 // the states, block by block
	place   []int32 // by state, its index in members
	spans   []span  // by block

	groups  []group
	moves   []move  // the signatures of the groups
	slots   []int32 // open addressing; a group's number plus one
	links   []link
	touched []int32 // the blocks that have groups
}

// span is a range of members. Groups is the first of this round's groups in it, plus one.
type span struct{ from, to, groups int32 }

// move is all the letters on which a state enters a block with some marks.
type move struct {
	block, marks int32
	letters      bdd.Node
}

// group is the stale states of one block that have the signature moves[from:to]. Last is a list in
// links, and sibling the block's next group; both count from one.
type group struct{ block, from, to, size, last, sibling int32 }

type link struct{ state, previous int32 }

// sign appends a state's moves, in a canonical order.
func (r *refiner) sign(state int32) []move {
	start := len(r.moves)
	for edge := r.First[state]; edge < r.First[state+1]; edge++ {
		r.moves = append(r.moves, move{r.block[r.To[edge]], r.Marks[edge], r.Labels[edge]})
	}
	all := r.moves[start:]
	slices.SortFunc(all, func(m, n move) int { return cmp.Or(int(m.block-n.block), int(m.marks-n.marks)) })
	r.moves = r.moves[:start]
	for i, m := range all {
		if last := len(r.moves) - 1; i > 0 && r.moves[last].block == m.block && r.moves[last].marks == m.marks {
			r.moves[last].letters = r.Letters.Or(r.moves[last].letters, m.letters)
		} else {
			r.moves = append(r.moves, m)
		}
	}
	return r.moves[start:]
}

func (r *refiner) group(ctx context.Context, stale []int32) error {
	size := 4
	for size < 2*len(stale) {
		size *= 2
	}
	r.slots = append(r.slots[:0], make([]int32, size)...)
	r.groups, r.moves, r.links, r.touched = r.groups[:0], r.moves[:0], r.links[:0], r.touched[:0]
	for i, state := range stale {
		if i%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		g := r.groupOf(state)
		r.links = append(r.links, link{state, g.last})
		g.size, g.last = g.size+1, int32(len(r.links))
	}
	return nil
}

func (r *refiner) groupOf(state int32) *group {
	const odd = 0x9E3779B97F4A7C15
	block, start := r.block[state], len(r.moves)
	signature, hash := r.sign(state), uint64(block)*odd
	for _, m := range signature {
		hash = (hash>>29 ^ hash ^ uint64(m.block)) * odd
		hash = (hash>>29 ^ hash ^ uint64(m.marks)<<24 ^ uint64(m.letters)) * odd
	}
	for at := hash >> 32; ; at++ {
		slot := &r.slots[at&uint64(len(r.slots)-1)]
		if *slot == 0 {
			span := &r.spans[block]
			if span.groups == 0 {
				r.touched = append(r.touched, block)
			}
			r.groups = append(r.groups, group{block: block, from: int32(start), to: int32(len(r.moves)), sibling: span.groups})
			*slot, span.groups = int32(len(r.groups)), int32(len(r.groups))
			return &r.groups[*slot-1]
		}
		if g := &r.groups[*slot-1]; g.block == block && slices.Equal(r.moves[g.from:g.to], signature) {
			r.moves = r.moves[:start]
			return g
		}
	}
}

// split divides each block into its groups and the rest. The rest differs from every group, since it
// enters no block that the last round made.
func (r *refiner) split() {
	for _, block := range r.touched {
		rest, old := r.spans[block], len(r.spans)
		for next := rest.groups; next != 0; next = r.groups[next-1].sibling {
			end := rest.to
			for at := r.groups[next-1].last; at != 0; at = r.links[at-1].previous {
				rest.to--
				state, other := r.links[at-1].state, r.members[rest.to]
				r.members[r.place[state]], r.place[other] = other, r.place[state]
				r.members[rest.to], r.place[state] = state, rest.to
			}
			r.spans = append(r.spans, span{from: rest.to, to: end})
		}
		largest := span{from: rest.from, to: rest.to}
		if rest.from == rest.to {
			largest, r.spans = r.spans[len(r.spans)-1], r.spans[:len(r.spans)-1]
		}
		for part := old; part < len(r.spans); part++ {
			if span := r.spans[part]; span.to-span.from > largest.to-largest.from {
				largest, r.spans[part] = span, largest
			}
			for _, state := range r.members[r.spans[part].from:r.spans[part].to] {
				r.block[state] = int32(part)
			}
		}
		r.spans[block] = largest
	}
}
