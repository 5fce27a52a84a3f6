package lyapunov

import (
	"context"
	"math"
	"math/rand/v2"
)

// tree is a k-d tree over the states of a space. Equal states always share a leaf, which a search treats as one
// point, so coarse data with many copies of each state cost no more than fine data.
type tree struct {
	space
	order []int32 // the states, arranged so that each node has a stretch
	nodes []node
}

type node struct {
	from, to int32
	// below and above are the children, or 0 in a leaf. They part at the value split, offset steps into a state.
	below, above, offset int32
	allEqual             bool
	split                float64
}

const leafSize = 12

// neighbours pairs up to `most` states, spread over the whole series, each with the nearest state outside its
// Theiler window. States that have none are left out.
func (s space) neighbours(ctx context.Context, most int, allowEqual bool) ([]pair, error) {
	t := tree{space: s, order: make([]int32, s.states), nodes: make([]node, 0, s.states/3)}
	for i := range t.order {
		t.order[i] = int32(i)
	}
	t.build(ctx, 0, int32(s.states))
	count := min(most, s.states)
	pairs := make([]pair, 0, count)
	// A fixed step could fall in time with the series, so each state is drawn from its own stretch.
	random := rand.New(rand.NewPCG(2, 2))
	for i := range count {
		if i%64 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		from, to := i*s.states/count, (i+1)*s.states/count
		q := search{state: from + random.IntN(to-from), allowEqual: allowEqual, nearest: -1, squared: math.Inf(1)}
		t.visit(0, &q)
		if q.nearest >= 0 {
			pairs = append(pairs, pair{q.state, q.nearest})
		}
	}
	return pairs, nil
}

// build splits at the mean of the widest coordinate. It leaves the tree unfinished if the context ends.
func (t *tree) build(ctx context.Context, from, to int32) int32 {
	index := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{from: from, to: to})
	states := t.order[from:to]
	if len(states) <= leafSize || len(states) > 1000 && ctx.Err() != nil {
		return index
	}
	var widest, split float64
	var offset int
	for coordinate := range t.Dimension {
		values := t.values[coordinate*t.Lag:]
		low, high, sum := values[states[0]], values[states[0]], 0.0
		for _, state := range states {
			x := values[state]
			sum += x
			if x < low {
				low = x
			} else if x > high {
				high = x
			}
		}
		if high-low > widest {
			widest, offset, split = high-low, coordinate*t.Lag, sum/float64(len(states))
			if split <= low || split > high {
				split = high
			}
		}
	}
	if widest == 0 {
		t.nodes[index].allEqual = true
		return index
	}
	count, values := int32(0), t.values[offset:]
	for i, state := range states {
		states[i], states[count] = states[count], state
		var step int32 // spelt so that it compiles without a branch
		if values[state] < split {
			step = 1
		}
		count += step
	}
	below, above := t.build(ctx, from, from+count), t.build(ctx, from+count, to)
	t.nodes[index] = node{below: below, above: above, offset: int32(offset), split: split}
	return index
}

// search is the nearest neighbour of a state so far.
type search struct {
	state, nearest int
	squared        float64
	allowEqual     bool
}

func (t *tree) visit(index int32, q *search) {
	n := &t.nodes[index]
	if n.below == 0 {
		t.visitLeaf(n, q)
		return
	}
	gap := t.values[q.state+int(n.offset)] - n.split
	near, far := n.above, n.below
	if gap < 0 {
		near, far = far, near
	}
	t.visit(near, q)
	if gap*gap < q.squared {
		t.visit(far, q)
	}
}

func (t *tree) visitLeaf(n *node, q *search) {
	states := t.order[n.from:n.to]
	if !n.allEqual {
		for _, state := range states {
			t.offer(int(state), q)
		}
		return
	}
	// Different searches start at different copies, so that no one future stands for them all.
	for i := range states {
		if t.offer(int(states[(q.state*7919+i)%len(states)]), q) {
			return
		}
	}
}

// offer reports whether the state is outside the Theiler window.
func (t *tree) offer(state int, q *search) bool {
	if max(state-q.state, q.state-state) <= t.Theiler {
		return false
	}
	if squared := t.squaredDistance(q.state, state); squared < q.squared && (squared > 0 || q.allowEqual) {
		q.nearest, q.squared = state, squared
	}
	return true
}
