package abstract

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

const none = -1

// passage names one exit of one region.
type passage struct{ region, exit int32 }

// history is a path of exits, with a box around every state in which a run can be just after it.
type history struct {
	// origin and region are where the path begins and ends.
	origin, region int32
	// parent is the path without its last exit, and suffix without its first. The empty path has neither.
	parent, last, suffix int32
	box                  box
	ties                 []tie  // nil unless the layout is tied
	moves                []move // by exit of region; nil until needed
}

// move is what an exit does after a history.
type move struct {
	// choice is an index into the system's choices, or none if no state of the box takes the exit.
	choice int32
	// longer is the history that the exit makes, if that is kept.
	longer int32
	// forks says that the box leaves a switch open, so that the same letter has another exit.
	forks bool
}

// abstraction is a set of histories that holds every part of each of them; history i is the empty path at
// region i. A run is in the longest history that it has just followed, as in Aho and Corasick's matcher
// (1975). Networks that forget their past have small boxes after long histories, whatever their size.
type abstraction struct {
	*system
	spent     *budget
	regions   []*region
	histories []*history
	next, cut box
	weights   []int64 // scratch: two for each cell
}

func (s *system) newAbstraction(l layout, spent *budget) (*abstraction, error) {
	regions, err := s.findRegions(l, spent)
	if err != nil {
		return nil, err
	}
	a := &abstraction{system: s, spent: spent, regions: regions, next: slices.Clone(s.start), cut: slices.Clone(s.start)}
	a.weights = make([]int64, 2*len(s.start))
	for i, r := range regions {
		h := &history{origin: int32(i), region: int32(i), parent: none, suffix: none, box: r.box}
		if a.histories = append(a.histories, h); l.tied {
			h.ties = s.tiesOf(h.box, nil, "")
			spent.memory += 40 * len(h.ties)
		}
	}
	return a, nil
}

func (a *abstraction) findMoves(h *history) (err error) {
	if h.moves != nil {
		return nil
	}
	exits := a.regions[h.region].exits
	h.moves = make([]move, len(exits))
	forks := false
	for i, e := range exits {
		if i == 0 || e.class != exits[i-1].class {
			a.stepFrom(a.next, h, a.samples[e.class])
			forks = slices.ContainsFunc(a.switches, func(cell int) bool { return !a.next[cell].isPlace() })
			if err := a.spent.add(0, 0); err != nil {
				return err
			}
		}
		h.moves[i] = move{none, none, forks}
		if copy(a.cut, a.next); a.cut.meet(a.regions[e.to].box) {
			if h.moves[i].choice, err = a.choiceOf(a.cut, e.finiteEdge, a.spent); err != nil {
				return err
			}
		}
	}
	return a.spent.add(len(exits)*(30+len(a.next)), 12*len(exits))
}

// after returns the history in which a run is when it leaves another by an exit.
func (a *abstraction) after(h *history, exit int32) int32 {
	for ; ; h = a.histories[h.suffix] {
		a.spent.work += 5
		if h.moves != nil && h.moves[exit].longer != none {
			return h.moves[exit].longer
		}
		if h.suffix == none {
			return a.regions[h.region].exits[exit].to
		}
	}
}

// prepend keeps the history made of a passage and then another history, and returns it, or none if no
// run can follow it.
func (a *abstraction) prepend(before passage, id int32) (longer int32, err error) {
	parent, last := before.region, before.exit
	if h := a.histories[id]; h.parent != none {
		if parent, err = a.prepend(before, h.parent); parent == none {
			return none, err
		}
		last = h.last
	}
	a.spent.work += 10
	from := a.histories[parent]
	if err := a.findMoves(from); err != nil {
		return none, err
	}
	m := &from.moves[last]
	if m.choice == none || m.longer != none {
		return m.longer, nil
	}
	e := a.regions[from.region].exits[last]
	h := &history{origin: from.origin, region: e.to, parent: parent, last: last, suffix: id, box: make(box, len(from.box))}
	a.stepFrom(h.box, from, a.samples[e.class])
	h.box.meet(a.regions[e.to].box)
	if from.ties != nil {
		h.ties = a.tiesOf(h.box, from.ties, a.samples[e.class])
	}
	m.longer, a.histories = int32(len(a.histories)), append(a.histories, h)
	return m.longer, a.spent.add(100+a.stepCost, 140+16*len(h.box)+40*len(h.ties))
}

// graph is the reachable part of an abstraction, numbered breadth first. Every run of the system follows
// one of its paths, with the same letters and marks.
type graph struct {
	automata.Automaton
	// steps gives the meaning of each edge.
	steps []step
}

type step struct{ history, exit int32 }

func (a *abstraction) graph() (*graph, error) {
	g := &graph{Automaton: automata.Automaton{Inputs: a.finite.Inputs, Letters: a.shared.Letters, Graph: automata.Graph{First: []int32{0}}}}
	nodes := slices.Repeat([]int32{none}, len(a.histories))
	var order []int32
	reach := func(id int32) int32 {
		if nodes[id] == none {
			nodes[id], order = int32(len(order)), append(order, id)
		}
		return nodes[id]
	}
	for start := range a.finite.Start {
		g.Start = append(g.Start, reach(int32(start)))
	}
	for node := 0; node < len(order); node++ {
		h := a.histories[order[node]]
		if err := a.findMoves(h); err != nil {
			return nil, err
		}
		for i, e := range a.regions[h.region].exits {
			if h.moves[i].choice == none {
				continue
			}
			to := reach(a.after(h, int32(i)))
			for _, marks := range a.choices[h.moves[i].choice] {
				g.To, g.Marks, g.Labels = append(g.To, to), append(g.Marks, marks), append(g.Labels, e.label)
				g.steps = append(g.steps, step{order[node], int32(i)})
			}
		}
		if err := a.spent.add(edgeCost*(len(g.To)-int(g.First[node])), 0); err != nil {
			return nil, err
		}
		if a.spent.memory+3*g.Size() > maxMemory {
			return nil, automata.ErrTooLarge
		}
		g.First = append(g.First, int32(len(g.To)))
	}
	g.MarkSets = a.shared.MarkSets
	return g, nil
}

// spell returns letters that follow a step's history and then its exit.
func (a *abstraction) spell(s step) automata.Word {
	var word automata.Word
	for s.history != none {
		h := a.histories[s.history]
		label := a.regions[h.region].exits[s.exit].label
		word, s = append(word, automata.Letter(a.shared.Letters.Least(label, len(a.finite.Inputs)))), step{h.parent, h.last}
	}
	slices.Reverse(word)
	return word
}

func (a *abstraction) forks(s step) bool { return a.histories[s.history].moves[s.exit].forks }

func (a *abstraction) isDoubtful(s step) bool {
	return a.forks(s) || len(a.choices[a.histories[s.history].moves[s.exit].choice]) > 1
}

// refine makes the histories of the suspect steps longer by one exit, in each way that the steps around
// them allow.
func (a *abstraction) refine(suspects, around []step) error {
	entries, seen := make([][]passage, len(a.regions)), map[passage]bool{}
	for _, s := range around {
		if p := (passage{a.histories[s.history].region, s.exit}); !seen[p] {
			to := a.regions[p.region].exits[p.exit].to
			seen[p], entries[to] = true, append(entries[to], p)
		}
	}
	for _, s := range slices.CompactFunc(suspects, func(s, t step) bool { return s.history == t.history }) {
		for _, before := range entries[a.histories[s.history].origin] {
			if _, err := a.prepend(before, s.history); err != nil {
				return err
			}
		}
	}
	return nil
}

func those(steps []step, keep func(step) bool) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !keep(s) })
}
