package determinise

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// The marks of the normal form. A component is either in Büchi form, or deterministic inside and
// kept as it was: its edges then carry keptMark, and their own marks from firstOwnMark on.
const (
	buchiMark = iota
	keptMark
	firstOwnMark
)

const (
	bytesPerState = 256     // of the normal form, to refuse a condition with too many terms early
	mostTerms     = 1 << 14 // of one component
	fewTerms      = 8       // of a deterministic component that is still worth putting in Büchi form
)

// layer is a state of the normal form: a state, the term that its run has chosen, and the clause that
// the run waits for.
type layer struct{ state, term, clause int32 }

// plan says how a component is put in normal form.
type plan struct {
	kept bool
	// whole is a term that spans the component and so needs no copy of it, or noTerm.
	whole int32
}

const noTerm = -1

type normaliser struct {
	*automata.Explorer[layer]
	source  *automata.Automaton
	labels  []bdd.Node
	plans   []*plan // by state, shared within a component; nil outside the components
	terms   []term
	choices [][]int32 // by state, the terms with a copy of it, in increasing order
}

// normalise returns a trimmed automaton in normal form. Unless keep is set, all of it is in Büchi form.
func normalise(ctx context.Context, a *automata.Automaton, memory int, keep bool) (normal *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	if a, err = a.Trimmed(ctx); err != nil {
		return nil, err
	}
	n := &normaliser{
		Explorer: automata.NewExplorer[layer](ctx, a.Inputs, automata.Acceptance{Sets: 1, Formula: automata.Var(buchiMark)}, memory),
		source:   a, plans: make([]*plan, a.Nodes()), choices: make([][]int32, a.Nodes()),
	}
	n.labels = a.LabelsIn(n.Letters)
	condition, err := a.Acceptance.ShortFormula(ctx) // each term of it may cost a copy of the automaton
	if err != nil {
		return nil, err
	}
	condition = condition.NegationsInward()
	finder := termFinder{ctx: ctx, splitter: a.NewSplitter(), room: memory / bytesPerState}
	for _, component := range finder.splitter.Whole() {
		if err := n.planFor(component, condition, &finder, keep); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(n.plans, func(p *plan) bool { return p != nil && p.kept }) {
		own := condition.Substitute(func(mark int) automata.Formula { return automata.Var(firstOwnMark + mark) })
		n.Acceptance = automata.Acceptance{
			Sets:    firstOwnMark + a.Acceptance.Sets,
			Formula: automata.Or(automata.Var(buchiMark), automata.And(automata.Var(keptMark), own)),
		}
	}
	for _, start := range a.Start {
		n.Start = append(n.Start, n.enter(start))
	}
	n.MarkSet(nil)
	n.MarkSet(automata.MarksOf(buchiMark))
	if normal, err = n.Run(n.expand); err != nil {
		return nil, err
	}
	settleMarks(normal)
	return normal, nil
}

// The first two mark sets of the normal form.
const (
	plainEdge = iota
	buchiEdge
)

// planFor lists a component's terms. With keep, one that is deterministic inside stays as it is unless its
// Büchi form is as cheap.
func (n *normaliser) planFor(component automata.Component, condition automata.Formula, finder *termFinder, keep bool) error {
	p := &plan{whole: noTerm}
	for _, state := range component.Nodes {
		n.plans[state] = p
	}
	keep = keep && deterministicWithin(&n.source.Graph, n.Letters, n.labels, component.Nodes, func(to int32) bool { return n.plans[to] == p })
	finder.found, finder.most = nil, mostTerms
	if keep {
		finder.most = fewTerms
	}
	room := finder.room
	err := finder.expand(component, condition)
	spans := func(t term) bool { return !t.Avoided.Meets(component.Marks) }
	if terms := finder.found; keep && err == nil {
		buchi := len(terms) == 1 && spans(terms[0]) && len(terms[0].clauses) == 1
		p.kept = !buchi && slices.ContainsFunc(terms, func(t term) bool { return len(t.clauses) > 0 })
	}
	p.kept = p.kept || keep && errors.Is(err, automata.ErrTooLarge)
	if p.kept {
		finder.room = room
		return nil
	}
	for _, t := range finder.found {
		id := int32(len(n.terms))
		n.terms = append(n.terms, t)
		if p.whole == noTerm && spans(t) {
			p.whole = id
			continue
		}
		for _, state := range t.Nodes {
			n.choices[state] = append(n.choices[state], id)
		}
	}
	return err
}

// deterministicWithin reports whether none of the states has two edges on one letter that both stay inside.
func deterministicWithin(g *automata.Graph, letters *bdd.Manager, labels []bdd.Node, states []int32, inside func(state int32) bool) bool {
	for _, state := range states {
		covered := bdd.False
		for edge := g.First[state]; edge < g.First[state+1]; edge++ {
			if !inside(g.To[edge]) {
				continue
			}
			if letters.And(covered, labels[edge]) != bdd.False {
				return false
			}
			covered = letters.Or(covered, labels[edge])
		}
	}
	return true
}

func (n *normaliser) reach(l layer) int32 {
	var key [12]byte
	for i, field := range [...]int32{l.state, l.term, l.clause} {
		binary.LittleEndian.PutUint32(key[4*i:], uint32(field))
	}
	return n.Reach(key[:], func() layer { return l })
}

// enter returns the layer in which a run arrives from another component.
func (n *normaliser) enter(state int32) int32 {
	if p := n.plans[state]; p != nil {
		return n.reach(layer{state, p.whole, 0})
	}
	return n.reach(layer{state, noTerm, 0})
}

func (n *normaliser) expand(from layer) error {
	a, p := n.source, n.plans[from.state]
	for edge := a.First[from.state]; edge < a.First[from.state+1]; edge++ {
		to, marks := a.To[edge], a.MarkSets[a.Marks[edge]]
		switch {
		case p != nil && from.term != p.whole:
			if n.allows(from.term, edge) {
				n.advance(from, edge)
			}
			continue
		case p == nil || n.plans[to] != p:
			n.AddEdge(n.labels[edge], n.enter(to), plainEdge)
			continue
		case p.kept:
			n.AddEdge(n.labels[edge], n.enter(to), n.MarkSet(marks.Shifted(firstOwnMark).Plus(automata.MarksOf(keptMark))))
		case p.whole == noTerm:
			n.AddEdge(n.labels[edge], n.enter(to), plainEdge)
		default:
			n.advance(from, edge)
		}
		// A run that satisfies a term meets its first clause often, so it can wait for that to choose.
		for _, id := range n.choices[from.state] {
			if clauses := n.terms[id].clauses; n.allows(id, edge) && (len(clauses) == 0 || clauses[0].Meets(marks)) {
				n.advance(layer{from.state, id, 0}, edge)
			}
		}
	}
	return nil
}

// allows reports whether an edge from a state of a term's copy stays within the term.
func (n *normaliser) allows(id, edge int32) bool {
	_, inside := slices.BinarySearch(n.choices[n.source.To[edge]], id)
	return inside && !n.source.MarkSets[n.source.Marks[edge]].Meets(n.terms[id].Avoided)
}

// advance adds an edge that passes all the clauses it meets in turn, and accepts after the last.
func (n *normaliser) advance(from layer, edge int32) {
	clauses, marks := n.terms[from.term].clauses, n.source.MarkSets[n.source.Marks[edge]]
	next, markSet := int(from.clause), int32(plainEdge)
	for next < len(clauses) && clauses[next].Meets(marks) {
		next++
	}
	if next == len(clauses) {
		next, markSet = 0, buchiEdge
	}
	n.AddEdge(n.labels[edge], n.reach(layer{n.source.To[edge], from.term, int32(next)}), markSet)
}
