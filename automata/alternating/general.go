package alternating

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/determinise"
)

// byDeterminising applies to every automaton (Muller and Schupp 1995). Once unfolded, it needs only
// runs that pick one edge for each state and time, and extra inputs can spell such a run. The result
// is the complement of "some branch of that run is bad", with the extra inputs left to be guessed.
func byDeterminising(ctx context.Context, a *Automaton, components []*component, memory int) (*automata.Automaton, error) {
	a, err := a.unfold(ctx, components, memory)
	if err != nil {
		return nil, err
	}
	good, err := determinise.Complement(ctx, a.badBranches(ctx), memory)
	if err != nil {
		return nil, err
	}
	b := automata.NewBuilder(ctx, a.Inputs, good.Acceptance)
	b.Start, b.MarkSets = good.Start, good.MarkSets
	projected := map[bdd.Node]bdd.Node{bdd.False: bdd.False}
	var project func(bdd.Node) bdd.Node
	project = func(label bdd.Node) bdd.Node {
		letters, known := projected[label]
		if !known {
			letters = bdd.True
			if input, low, high := good.Letters.Branches(label); input < len(a.Inputs) {
				letters = b.Letters.Branch(input, project(low), project(high))
			}
			projected[label] = letters
		}
		return letters
	}
	for state := range good.Nodes() {
		for edge := good.First[state]; edge < good.First[state+1]; edge++ {
			b.AddEdge(project(good.Labels[edge]), good.To[edge], good.Marks[edge])
		}
		b.EndState()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return b.Automaton, nil
}

// badBranches returns an automaton over a's inputs, followed by unnamed ones that spell a run. It
// accepts if a branch of the run finds no edge or fails the condition.
func (a *Automaton) badBranches(ctx context.Context) *automata.Automaton {
	m, inputs := a.Letters, len(a.Inputs)
	// choose makes labels exclude each other, by a new input for each that overlaps a later one. It
	// also returns the letters that have no label.
	choose := func(labels []bdd.Node) (chosen []bdd.Node, none bdd.Node) {
		later := make([]bdd.Node, len(labels)+1)
		for i := len(labels) - 1; i >= 0; i-- {
			later[i] = m.Or(labels[i], later[i+1])
		}
		none = bdd.True
		for i, label := range labels {
			if m.And(label, later[i+1]) != bdd.False {
				label, inputs = m.Without(label, m.And(later[i+1], m.Var(inputs))), inputs+1
			}
			chosen, none = append(chosen, m.And(none, label)), m.Without(none, label)
		}
		return chosen, none
	}

	stuckMark, stuck := a.Acceptance.Sets, int32(len(a.Edges))
	b := automata.NewBuilder(ctx, nil, automata.Acceptance{Sets: stuckMark + 1, Formula: automata.Or(automata.Var(stuckMark), automata.Not(a.Acceptance.AsFormula()))})
	b.Letters, b.Start = m, []int32{stuck + 1}
	always := make([]bdd.Node, len(a.Start))
	for i := range always {
		always[i] = bdd.True
	}
	starts, noStart := choose(always)
	for _, edges := range a.Edges {
		labels := make([]bdd.Node, len(edges))
		for i, edge := range edges {
			labels[i] = edge.Label
		}
		chosen, none := choose(labels)
		for i, edge := range edges {
			for _, to := range edge.To {
				b.AddEdge(chosen[i], to, b.MarkSet(edge.Marks))
			}
		}
		b.AddEdge(none, stuck, b.MarkSet(nil))
		b.EndState()
	}
	b.AddEdge(bdd.True, stuck, b.MarkSet(automata.MarksOf(stuckMark)))
	b.EndState()
	b.AddEdge(noStart, stuck, b.MarkSet(nil))
	for i, start := range a.Start {
		for _, state := range start {
			for edge := b.First[state]; edge < b.First[state+1]; edge++ {
				b.AddEdge(m.And(starts[i], b.Labels[edge]), b.To[edge], b.Marks[edge])
			}
		}
	}
	b.EndState()
	b.Inputs = append(make([]string, 0, inputs), a.Inputs...)[:inputs]
	b.DropUnreachable()
	return b.Automaton
}
