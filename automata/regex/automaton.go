package regex

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// point is a place in the expression, with what may come next (Thompson 1968).
type point struct {
	// op is letter, union for a silent choice of next or other, or forever for the silent end of a
	// round of an ω.
	op          operator
	letter      int32
	next, other int32
}

type network struct {
	points []point
	// shared makes branches that end alike share their points.
	shared map[point]int32
}

func (n *network) add(p point) int32 {
	index, known := n.shared[p]
	if !known {
		index = n.reserve()
		n.shared[p], n.points[index] = index, p
	}
	return index
}

// reserve returns a point to be filled in once the loop back to it is built.
func (n *network) reserve() int32 {
	n.points = append(n.points, point{})
	return int32(len(n.points) - 1)
}

func (n *network) choice(next, other int32) int32 {
	return n.add(point{op: union, next: next, other: other})
}

// before returns the point from which a part is matched and then whatever starts at next.
func (n *network) before(p *part, next int32) int32 {
	switch p.op {
	case letter:
		return n.add(point{op: letter, letter: int32(p.letter), next: next})
	case sequence:
		for _, operand := range slices.Backward(p.operands) {
			next = n.before(operand, next)
		}
		return next
	case union:
		entry := n.before(p.operands[0], next)
		for _, operand := range p.operands[1:] {
			entry = n.choice(entry, n.before(operand, next))
		}
		return entry
	case forever:
		loop := n.reserve()
		body := n.before(p.operands[0], loop)
		n.points[loop] = point{op: forever, next: body}
		return loop
	}
	entry, copies := next, p.least
	if p.most == unbounded {
		entry = n.reserve()
		body := n.before(p.operands[0], entry)
		n.points[entry] = point{op: union, next: body, other: next}
		if copies > 0 {
			entry, copies = body, copies-1
		}
	}
	for range p.most - p.least {
		entry = n.choice(n.before(p.operands[0], entry), next)
	}
	for range copies {
		entry = n.before(p.operands[0], entry)
	}
	return entry
}

// Automaton returns a Büchi automaton for the expression, in about that many bytes. It has at most
// a state for each letter written out, and one more.
//
// An edge is a silent walk and then a letter, and is marked if the walk ends a round of an ω. Every
// walk but the first follows a letter, so rounds that match nothing earn no marks of their own.
func (e *Expression) Automaton(ctx context.Context, memory int) (a *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	x := automata.NewExplorer[int32](ctx, e.inputs, automata.Acceptance{Sets: 1, Formula: automata.Var(0)}, memory)
	if err := x.Spend(64 * e.root.size); err != nil {
		return nil, err
	}
	n := &network{shared: map[point]int32{}}
	reach := func(at int32) int32 {
		var key [4]byte
		binary.LittleEndian.PutUint32(key[:], uint32(at))
		return x.Reach(key[:], func() int32 { return at })
	}
	x.Start = []int32{reach(n.before(e.root, -1))} // no branch ends, so none gets to -1
	labels := make([]bdd.Node, len(e.letters))
	for i, formula := range e.letters {
		labels[i] = formula.Diagram(x.Letters)
	}
	markSets := [2]int32{x.MarkSet(nil), x.MarkSet(automata.MarksOf(0))}
	walker := walker{network: n, visits: make([]int, len(n.points))}
	a, err = x.Run(func(from int32) error {
		for _, at := range walker.letters(from) {
			if p := n.points[at]; labels[p.letter] != bdd.False {
				x.AddEdge(labels[p.letter], reach(p.next), markSets[walker.visits[at]%2])
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return a.Trimmed(ctx)
}

// walker follows silent steps.
type walker struct {
	*network
	// visits holds twice the number of the last walk to reach each point, plus one if it was marked.
	visits []int
	walks  int
	found  []int32
}

// letters returns the letter points that silent steps lead to. It is valid until the next call.
func (w *walker) letters(from int32) []int32 {
	type arrival struct {
		at    int32
		visit int
	}
	w.walks, w.found = w.walks+1, w.found[:0]
	for waiting := []arrival{{from, 2 * w.walks}}; len(waiting) > 0; {
		last := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		earlier := w.visits[last.at]
		if earlier >= last.visit {
			continue
		}
		w.visits[last.at] = last.visit
		switch p := w.points[last.at]; {
		case p.op == union:
			waiting = append(waiting, arrival{p.other, last.visit}, arrival{p.next, last.visit})
		case p.op == forever:
			waiting = append(waiting, arrival{p.next, last.visit | 1})
		case earlier < 2*w.walks:
			w.found = append(w.found, last.at)
		}
	}
	return w.found
}
