package determinise

import (
	"math"
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// arrival is a run that follows an edge. Of those that reach one state only the best placed is kept.
type arrival struct {
	state int32
	// place is lower for a better run. It is twice the node's number in post-order, plus one unless
	// the run moves on into the node's new child. A run in no node is unplaced.
	place int32
	node  int32
	marks int32 // of the edge
}

const unplaced = math.MaxInt32

func (a arrival) inNewChild() bool { return a.place&1 == 0 }

// nodeFate is what one step does to a node.
type nodeFate struct {
	own, below bool // it still has a run of its own, or one in a descendant
	// merged says that it or an ancestor succeeded, so that renumbered names that node.
	merged            bool
	renumbered, child int32
	marks             int32 // of its run's edge, in a kept group
}

// scratch is the memory that steps reuse.
type scratch struct {
	from, next forest
	order      []int32 // of each node of from, in post-order
	sizes      []int32
	nodeGroup  []int32
	fates      []nodeFate
	buckets    [][]arrival
	reached    automata.Marks
	best       []arrival // by state, for those reached
	survivors  []arrival
	events     []int32
	key        []byte
	labelSet   automata.Marks
	labelList  []bdd.Node
	labelIndex []int32
}

func newScratch(states, labels int) scratch {
	return scratch{
		reached: make(automata.Marks, states/64+1), best: make([]arrival, states),
		labelSet: make(automata.Marks, labels/64+1), labelIndex: make([]int32, labels),
	}
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// rankPlaces puts the nodes in post-order with older siblings first, and finds their groups.
func (l *Lazy) rankPlaces() {
	parents := l.from.parents
	l.order, l.sizes, l.nodeGroup = resized(l.order, len(parents)), resized(l.sizes, len(parents)), resized(l.nodeGroup, len(parents))
	clear(l.sizes)
	for node, parent := range slices.Backward(parents) {
		l.sizes[node]++
		if parent != noNode {
			l.sizes[parent] += l.sizes[node]
		}
	}
	// Once a node is placed, its size gives way to the first number that is free for its children.
	var outside int32
	for node, parent := range parents {
		free := &outside
		if parent != noNode {
			free = &l.sizes[parent]
		}
		first := *free
		*free += l.sizes[node]
		l.order[node], l.sizes[node] = *free-1, first
	}
	for _, r := range l.from.runs {
		if r.node != noNode {
			l.nodeGroup[r.node] = l.states[r.state].group
		}
	}
}

// sortArrivals follows every edge of every run, and returns the arrivals on each class of letters.
func (l *Lazy) sortArrivals(partition *bdd.Partition) [][]arrival {
	for len(l.buckets) < len(partition.Classes) {
		l.buckets = append(l.buckets, nil)
	}
	buckets := l.buckets[:len(partition.Classes)]
	for class := range buckets {
		buckets[class] = buckets[class][:0]
	}
	a := l.Source
	for _, r := range l.from.runs {
		groupID, place := l.states[r.state].group, int32(unplaced)
		if r.node != noNode {
			place = 2*l.order[r.node] + 1
		}
		branches := l.groups[groupID].kind == mixed
		for edge := a.First[r.state]; edge < a.First[r.state+1]; edge++ {
			next := arrival{a.To[edge], place, r.node, a.Marks[edge]}
			if l.states[next.state].group != groupID {
				next.place, next.node = unplaced, noNode
			} else if branches && next.marks == buchiEdge {
				next.place--
			}
			for _, class := range partition.Inside[l.labelIndex[l.labelOf[edge]]] {
				buckets[class] = append(buckets[class], next)
			}
		}
	}
	return buckets
}

func (s *scratch) arrive(a arrival) {
	word, bit := &s.reached[a.state>>6], uint64(1)<<(a.state&63)
	if *word&bit == 0 || a.place < s.best[a.state].place {
		*word |= bit
		s.best[a.state] = a
	}
}

// survive lists the arrivals that no other makes needless, by state, and forgets the rest.
func (l *Lazy) survive() []arrival {
	l.survivors = l.survivors[:0]
	if l.universal != Dead && l.reached.Has(int(l.universal)) {
		l.survivors = append(l.survivors, l.best[l.universal])
	} else {
		for state := range l.reached.All() {
			if !l.needless(state) {
				l.survivors = append(l.survivors, l.best[state])
			}
		}
	}
	clear(l.reached)
	return l.survivors
}

func (l *Lazy) needless(state int) bool {
	facts := &l.states[state]
	if facts.elsewhere.Meets(l.reached) {
		return true
	}
	for i, word := range facts.nearby {
		for word &= l.reached[i]; word != 0; word &= word - 1 {
			if l.best[64*i+bits.TrailingZeros64(word)].place <= l.best[state].place {
				return true
			}
		}
	}
	return false
}

// finishStep builds the state that the arrivals make, and lists the step's marks in events.
func (l *Lazy) finishStep() int32 {
	survivors := l.survive()
	if len(survivors) == 0 {
		return Dead
	}
	l.next.runs, l.next.parents, l.events = l.next.runs[:0], l.next.parents[:0], l.events[:0]
	l.fates = resized(l.fates, len(l.from.parents))
	clear(l.fates)
	weakID, breakpoint := l.shared[weak] // due unless a weak run goes on
	for node := 0; len(survivors) > 0 || node < len(l.fates); {
		groupID := int32(math.MaxInt32)
		if len(survivors) > 0 {
			groupID = l.states[survivors[0].state].group
		}
		if node < len(l.fates) {
			groupID = min(groupID, l.nodeGroup[node])
		}
		count, end := 0, node
		for count < len(survivors) && l.states[survivors[count].state].group == groupID {
			count++
		}
		for end < len(l.fates) && l.nodeGroup[end] == groupID {
			end++
		}
		switch arrivals := survivors[:count]; l.groups[groupID].kind {
		case rejecting:
			for _, a := range arrivals {
				l.next.runs = append(l.next.runs, run{a.state, noNode})
			}
		case weak:
			breakpoint = !l.stepWeak(arrivals)
		case mixed:
			l.stepMixed(groupID, arrivals, node, end)
		case kept:
			l.stepKept(groupID, arrivals, node, end)
		}
		survivors, node = survivors[count:], end
	}
	if breakpoint && l.States() > 0 {
		l.events = append(l.events, l.mark(weakID, 0))
	}
	l.key = l.next.encode(l.key[:0])
	return l.forests.number(l.key)
}

func (f *forest) addNode(parent int32) int32 {
	f.parents = append(f.parents, parent)
	return int32(len(f.parents) - 1)
}

// stepWeak follows the runs that were in weak parts at the last breakpoint and have stayed there. It
// reports whether one is left; if not, it starts again with all.
func (l *Lazy) stepWeak(arrivals []arrival) (goesOn bool) {
	if len(arrivals) == 0 {
		return false
	}
	goesOn = slices.ContainsFunc(arrivals, func(a arrival) bool { return a.node != noNode })
	node := l.next.addNode(noNode)
	for _, a := range arrivals {
		if goesOn && a.node == noNode {
			l.next.runs = append(l.next.runs, run{a.state, noNode})
		} else {
			l.next.runs = append(l.next.runs, run{a.state, node})
		}
	}
	return goesOn
}

// stepKept moves up the queue of runs, which are the nodes from first to end, and adds newcomers at its back.
func (l *Lazy) stepKept(groupID int32, arrivals []arrival, first, end int) {
	for _, a := range arrivals {
		if a.node != noNode {
			l.fates[a.node] = nodeFate{own: true, marks: a.marks}
		}
	}
	intact := true
	for node := first; node < end; node++ {
		fate, block := &l.fates[node], (node-first)*l.source.Sets
		if fate.own {
			fate.renumbered = l.next.addNode(noNode)
		}
		intact = intact && fate.own
		if !intact {
			l.events = append(l.events, l.mark(groupID, block+lostRun))
			continue
		}
		for mark := range l.Source.MarkSets[fate.marks].All() {
			l.events = append(l.events, l.mark(groupID, block+mark))
		}
	}
	for _, a := range arrivals {
		if a.node == noNode {
			l.next.runs = append(l.next.runs, run{a.state, l.next.addNode(noNode)})
		} else {
			l.next.runs = append(l.next.runs, run{a.state, l.fates[a.node].renumbered})
		}
	}
}

// stepMixed is Safra's step on the nodes from first to end. A node without runs is lost. One whose
// runs have all moved into its descendants succeeds, and takes them back. Runs that enter the
// group together share a new root.
func (l *Lazy) stepMixed(groupID int32, arrivals []arrival, first, end int) {
	const wanted = -1 // as a child; 0 is none, since a child never is the first node
	fates, parents := l.fates, l.from.parents
	for _, a := range arrivals {
		switch {
		case a.node == noNode:
		case a.inNewChild():
			fates[a.node].below, fates[a.node].child = true, wanted
		default:
			fates[a.node].own = true
		}
	}
	for node := end - 1; node >= first; node-- {
		if parents[node] != noNode && (fates[node].own || fates[node].below) {
			fates[parents[node]].below = true
		}
	}
	event := math.MaxInt
	for node := first; node < end; node++ {
		fate, above := &fates[node], nodeFate{renumbered: noNode}
		if parents[node] != noNode {
			above = fates[parents[node]]
		}
		switch {
		case above.merged:
			fate.merged, fate.renumbered = true, above.renumbered
		case fate.own:
			fate.renumbered = l.next.addNode(above.renumbered)
		case fate.below:
			fate.merged, fate.renumbered = true, l.next.addNode(above.renumbered)
			event = min(event, 2*(node-first)+1)
		default:
			event = min(event, 2*(node-first))
		}
	}
	if event != math.MaxInt {
		l.events = append(l.events, l.mark(groupID, event))
	}
	for node := first; node < end; node++ {
		if fate := &fates[node]; fate.child == wanted && !fate.merged {
			fate.child = l.next.addNode(fate.renumbered)
		}
	}
	root := int32(noNode)
	for _, a := range arrivals {
		var node int32
		switch {
		case a.node != noNode && a.inNewChild() && !fates[a.node].merged:
			node = fates[a.node].child
		case a.node != noNode:
			node = fates[a.node].renumbered
		default:
			if root == noNode {
				root = l.next.addNode(noNode)
			}
			node = root
		}
		l.next.runs = append(l.next.runs, run{a.state, node})
	}
}
