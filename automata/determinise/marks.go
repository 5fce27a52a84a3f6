package determinise

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// group is a set of states of the source whose runs are judged together: all rejecting parts, all weak
// parts, or one other part.
//
// Its events are numbered. The weak group has one, the breakpoint. In a mixed group event 2i is the
// loss of the i-th oldest node and 2i+1 its success, and a step has only the least. In a kept group the
// i-th oldest run has a block of events: lostRun, and then the marks of its edge in the normal form.
type group struct {
	kind kind
	// marks holds the mark of each event plus one, or 0 while it has not happened.
	marks []int32
}

const lostRun = buchiMark // which no edge of a kept part has

// markTable gives marks to events as they first happen, so that the condition is no larger than needed.
type markTable struct {
	source   automata.Acceptance
	groups   []group
	shared   map[kind]int32
	sets     int
	markSets []automata.Marks
	setIDs   map[string]int32
	setKey   []byte
}

func newMarkTable(source automata.Acceptance) markTable {
	return markTable{source: source, shared: map[kind]int32{}, markSets: []automata.Marks{nil}, setIDs: map[string]int32{}}
}

// groupFor returns the group of one more part.
func (t *markTable) groupFor(k kind) int32 {
	id, known := t.shared[k]
	if !known {
		id, t.groups = int32(len(t.groups)), append(t.groups, group{kind: k})
		if k == rejecting || k == weak {
			t.shared[k] = id
		}
	}
	return id
}

func (t *markTable) mark(groupID int32, event int) int32 {
	g := &t.groups[groupID]
	if event >= len(g.marks) {
		g.marks = append(g.marks, make([]int32, event+1-len(g.marks))...)
	}
	if g.marks[event] == 0 {
		t.sets++
		g.marks[event] = int32(t.sets)
	}
	return g.marks[event] - 1
}

func (t *markTable) markSet(marks []int32) int32 {
	if len(marks) == 0 {
		return 0
	}
	t.setKey = t.setKey[:0]
	for _, mark := range marks {
		t.setKey = appendNumber(t.setKey, mark)
	}
	id, known := t.setIDs[string(t.setKey)]
	if !known {
		var set automata.Marks
		for _, mark := range marks {
			set.Add(int(mark))
		}
		id = int32(len(t.markSets))
		t.setIDs[string(t.setKey)], t.markSets = id, append(t.markSets, set)
	}
	return id
}

// MarkSets returns the sets of marks on the moves made so far.
func (t *markTable) MarkSets() []automata.Marks { return slices.Clip(t.markSets) }

// Acceptance returns the condition that judges the cycles among the moves made so far.
func (t *markTable) Acceptance() automata.Acceptance {
	var ways []automata.Formula
	for _, g := range t.groups {
		switch g.kind {
		case weak:
			ways = append(ways, automata.Not(g.recurs(0)))
		case mixed:
			parity := automata.False()
			for event := len(g.marks) - 1; event >= 0; event-- {
				if event%2 == 1 {
					parity = automata.Or(g.recurs(event), parity)
				} else {
					parity = automata.And(automata.Not(g.recurs(event)), parity)
				}
			}
			ways = append(ways, parity)
		case kept:
			for block := 0; block < len(g.marks); block += t.source.Sets {
				accepts := t.source.Formula.Substitute(func(mark int) automata.Formula {
					if mark == buchiMark {
						return automata.False()
					}
					return g.recurs(block + mark)
				})
				ways = append(ways, automata.And(automata.Not(g.recurs(block+lostRun)), accepts))
			}
		}
	}
	return automata.Acceptance{Sets: t.sets, Formula: automata.Or(ways...)}
}

func (g group) recurs(event int) automata.Formula {
	if event >= len(g.marks) || g.marks[event] == 0 {
		return automata.False()
	}
	return automata.Var(int(g.marks[event] - 1))
}
