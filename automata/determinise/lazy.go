package determinise

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/simulation"
)

// Dead is the state of a Lazy in which no run is left. It has no moves.
const Dead = -1

// Move is an edge of a Lazy. Marks is an index into its MarkSets.
type Move struct {
	Letters   bdd.Node
	To, Marks int32
}

// Lazy is a deterministic automaton whose states are made as they are asked for, and numbered from 0
// in that order. It is for one goroutine.
type Lazy struct {
	// Source is a reduced automaton for the same language. A state of the Lazy accepts what its
	// Members accept in Source. A run of Source accepts if mark 0 recurs in it, and otherwise only if
	// nearly all its edges have marks.
	Source *automata.Automaton
	Start  int32
	// Letters holds the labels of moves. Callers may add to it.
	Letters *bdd.Manager

	ctx       context.Context
	states    []stateFacts
	labels    []bdd.Node // distinct
	labelOf   []int32    // by edge of Source
	universal int32      // a state that accepts every stream, or Dead
	markTable

	forests        keyTable
	partitions     map[string]*bdd.Partition
	partitionBytes int
	scratch
}

// stateFacts is what a step needs to know of a state of Source. The states of a group are adjacent.
type stateFacts struct {
	group int32
	substitutes
}

// Prepare returns the automaton that a Lazy of a has as its Source, but for the numbers of the states,
// and a direct simulation on it unless that was too costly.
func Prepare(ctx context.Context, a *automata.Automaton, memory int) (*automata.Automaton, simulation.Relation, error) {
	normal, err := normalise(ctx, a, memory, true)
	if err != nil {
		return nil, nil, err
	}
	reduced, relation, err := simulation.Reduce(ctx, normal)
	if errors.Is(err, automata.ErrTooLarge) {
		return normal, nil, nil
	}
	return reduced, relation, err
}

// NewLazy prepares to determinise an automaton, in about that many bytes.
func NewLazy(ctx context.Context, a *automata.Automaton, memory int) (l *Lazy, err error) {
	defer bdd.Catch(&err)
	source, relation, err := Prepare(ctx, a, memory)
	if err != nil {
		return nil, err
	}
	l = &Lazy{ctx: ctx, Letters: bdd.New(ctx), universal: Dead, forests: newKeyTable(), partitions: map[string]*bdd.Partition{}}
	l.arrange(source, relation)
	labelIDs := map[bdd.Node]int32{}
	for _, label := range l.Source.LabelsIn(l.Letters) {
		if _, known := labelIDs[label]; !known {
			labelIDs[label], l.labels = int32(len(l.labels)), append(l.labels, label)
		}
		l.labelOf = append(l.labelOf, labelIDs[label])
	}
	l.scratch = newScratch(l.Source.Nodes(), len(l.labels))
	var starts automata.Marks
	for _, start := range l.Source.Start {
		starts.Add(int(start))
	}
	l.Start = l.StartFrom(starts)
	return l, nil
}

// StartFrom returns a state that accepts what these states of Source do, and remembers nothing else.
func (l *Lazy) StartFrom(states automata.Marks) int32 {
	l.from.runs, l.from.parents = l.from.runs[:0], l.from.parents[:0]
	for state := range states.All() {
		l.arrive(arrival{state: int32(state), place: unplaced, node: noNode})
	}
	return l.finishStep()
}

// arrange sets Source to the automaton with its states sorted by group.
func (l *Lazy) arrange(a *automata.Automaton, relation simulation.Relation) {
	parts := anatomyOf(a)
	l.markTable = newMarkTable(a.Acceptance)
	groupOf := make([]int32, parts.Parts)
	for part, kind := range parts.kinds {
		groupOf[part] = l.groupFor(kind)
	}
	order := slices.Clone(parts.Order)
	slices.SortStableFunc(order, func(p, q int32) int { return cmp.Compare(groupOf[parts.Part[p]], groupOf[parts.Part[q]]) })
	number, part := make([]int32, len(order)), make([]int32, len(order))
	for i, state := range order {
		number[state], part[i] = int32(i), parts.Part[state]
	}
	s := &automata.Automaton{Inputs: a.Inputs, Graph: automata.Graph{First: []int32{0}, MarkSets: a.MarkSets}, Letters: a.Letters, Acceptance: a.Acceptance}
	for _, start := range a.Start {
		s.Start = append(s.Start, number[start])
	}
	for _, state := range order {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			s.To, s.Marks, s.Labels = append(s.To, number[a.To[edge]]), append(s.Marks, a.Marks[edge]), append(s.Labels, a.Labels[edge])
			if a.To[edge] == state && a.Marks[edge] == buchiEdge && a.Labels[edge] == bdd.True {
				l.universal = number[state]
			}
		}
		s.First = append(s.First, int32(len(s.To)))
		l.states = append(l.states, stateFacts{group: groupOf[parts.Part[state]]})
	}
	l.Source = s
	if relation != nil {
		for state, found := range substitutesOf(s, part, parts.Parts, relation.Renumbered(number, len(order))) {
			l.states[state].substitutes = found
		}
	}
}

// States returns how many states have been made.
func (l *Lazy) States() int { return l.forests.count() }

// Size returns roughly how many bytes they take.
func (l *Lazy) Size() int { return l.partitionBytes + l.forests.size() }

// Members returns the states of Source that the runs in a state have reached.
func (l *Lazy) Members(state int32) automata.Marks {
	l.from.decode(l.forests.key(state))
	var members automata.Marks
	for _, run := range l.from.runs {
		members.Add(int(run.state))
	}
	return members
}

// Safety reports whether every run that avoids Dead accepts.
func (l *Lazy) Safety() bool {
	return !slices.ContainsFunc(l.Source.Marks, func(marks int32) bool { return marks != buchiEdge })
}

// AppendMoves adds the moves of a state on some letters, which they divide between them. It returns
// automata.ErrTooLarge once Size passes memory.
func (l *Lazy) AppendMoves(moves []Move, state int32, within bdd.Node, memory int) (_ []Move, err error) {
	defer bdd.Catch(&err)
	l.from.decode(l.forests.key(state))
	l.rankPlaces()
	partition := l.partition(within, memory)
	if partition == nil {
		return nil, automata.ErrTooLarge
	}
	for class, arrivals := range l.sortArrivals(partition) {
		if l.Size() > memory {
			return nil, automata.ErrTooLarge
		}
		if class%64 == 0 && l.ctx.Err() != nil {
			return nil, l.ctx.Err()
		}
		for _, arrival := range arrivals {
			l.arrive(arrival)
		}
		move := Move{Letters: partition.Classes[class], To: l.finishStep()}
		if move.To != Dead {
			move.Marks = l.markSet(l.events)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// partition divides letters by the labels that leave the current state, and numbers those labels in
// labelIndex. Most states share theirs with many others.
func (l *Lazy) partition(within bdd.Node, memory int) *bdd.Partition {
	const bytesPerClass = 256
	clear(l.labelSet)
	for _, run := range l.from.runs {
		for _, label := range l.labelOf[l.Source.First[run.state]:l.Source.First[run.state+1]] {
			l.labelSet[label>>6] |= 1 << (label & 63)
		}
	}
	l.key, l.labelList = appendNumber(l.key[:0], int32(within)), l.labelList[:0]
	for label := range l.labelSet.All() {
		l.labelIndex[label] = int32(len(l.labelList))
		l.key, l.labelList = appendNumber(l.key, int32(label)), append(l.labelList, l.labels[label])
	}
	partition := l.partitions[string(l.key)]
	if partition == nil {
		partition = l.Letters.Partition(within, l.labelList, min((memory-l.Size())/bytesPerClass, math.MaxInt32))
		if partition == nil {
			return nil
		}
		l.partitions[string(l.key)] = partition
		l.partitionBytes += 128 + len(l.key) + 4*len(partition.Classes)
		for _, classes := range partition.Inside {
			l.partitionBytes += 24 + 4*cap(classes)
		}
	}
	return partition
}
