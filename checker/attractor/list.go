package attractor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// errLimit ends a search that has found one entry more than the limit.
var errLimit = errors.New("the limit is reached")

// list gathers a Result. Each set is in it once, with the shortest witness that was offered.
type list struct {
	Result
	limit  int
	cycles bool
	index  map[string]int // of the sets
}

func (l *list) add(entry Attractor) error {
	var key string
	if !l.cycles {
		key = automata.Word(entry.States).String()
		if i, known := l.index[key]; known {
			if entry.Witness.Size() < l.Attractors[i].Witness.Size() {
				l.Attractors[i] = entry
			}
			return nil
		}
	}
	if l.limit > 0 && len(l.Attractors) == l.limit {
		return errLimit
	}
	if !l.cycles {
		l.index[key] = len(l.Attractors)
	}
	l.Attractors = append(l.Attractors, entry)
	return nil
}

// addWalk adds what recurs on a closed walk, whose last node leads to its first.
func (l *list) addWalk(ctx context.Context, g *graph, walk []int32, basin int) error {
	entry := Attractor{Basin: basin}
	for _, node := range walk {
		entry.States = append(entry.States, g.bits(g.color(node)))
	}
	entry.Start, entry.Witness.Prefix = g.approach(walk[0])
	for i, node := range walk {
		entry.Witness.Cycle = append(entry.Witness.Cycle, g.letter(node, walk[(i+1)%len(walk)]))
	}
	if err := confirm(ctx, g.network, entry); err != nil {
		return err
	}
	if entry.Witness = entry.Witness.Shortest(); !l.cycles {
		slices.Sort(entry.States)
		entry.States = slices.Clone(slices.Compact(entry.States))
	}
	return l.add(entry)
}

// confirm runs the network exactly. After the prefix, one round of the cycle must show the entry's
// states in order, and bring every cell back.
func confirm(ctx context.Context, n *nets.Network, entry Attractor) error {
	if entry.Start != nil {
		moved := *n
		moved.Cells = slices.Clone(n.Cells)
		for i, value := range entry.Start {
			moved.Cells[i].Initial = value
		}
		n = &moved
	}
	run, agrees := n.Begin(), true
	var anchor *nets.Run
	for t := range entry.Witness.Size() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if position := t - len(entry.Witness.Prefix); position >= 0 {
			if position == 0 {
				anchor = run.Clone()
			}
			agrees = agrees && run.Outputs() == entry.States[position]
		}
		run.Step(entry.Witness.At(t))
	}
	if !agrees || !run.Equal(anchor) {
		return fmt.Errorf("internal error: the network does not follow the cycle found for %.80s", entry.Witness)
	}
	return nil
}

func (l *list) sort() {
	slices.SortStableFunc(l.Attractors, func(a, b Attractor) int {
		return cmp.Or(b.Basin-a.Basin, len(a.States)-len(b.States), slices.Compare(a.States, b.States))
	})
}
