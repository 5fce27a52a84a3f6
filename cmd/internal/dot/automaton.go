package dot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/named"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

const markedEdge look = `penwidth=2.4, color="#a85f00"`

func automatonGraph(ctx context.Context, model *omeganet.Regular) (*graph, error) {
	a, err := model.Automaton(ctx)
	if err != nil {
		return nil, err
	}
	formulas, err := a.LabelFormulas(ctx)
	if err != nil && !errors.Is(err, automata.ErrLongLabel) {
		return nil, err
	}
	letters := func(edge int) string {
		if formula, known := formulas[a.Labels[edge]]; known {
			return abridged(typeset(formula.Format(a.Inputs)), longestLine-longestName)
		}
		return a.Letters.Least(a.Labels[edge], len(a.Inputs)) + ", …"
	}
	g := &graph{nodeNoun: "state", edgeNoun: "transition"}
	g.divide = g.divideByDistance
	mark, buchi := buchiMark(a.Acceptance)
	// A condition that names states needs no marks, and nor do double circles.
	byName, onStates := model.Notation == "automaton", marksAreOnStates(&a.Graph)
	for state := range a.Nodes() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		first, edges := int(a.First[state]), int(a.First[state+1]-a.First[state])
		var marks automata.Marks
		if onStates && edges > 0 {
			marks = a.MarkSets[a.Marks[first]]
		}
		drawn := stateNode(state, a.Name(int32(state)), buchi && marks.Has(mark))
		if !buchi && !byName && marks.Count() > 0 {
			drawn.details = []string{marksText(marks)}
		}
		g.nodes = append(g.nodes, drawn)
		g.joinByTarget(state, edges, func(i int) int { return int(a.To[first+i]) }, func(chosen []int) (lines []string, _ look) {
			style := markedEdge
			for _, i := range chosen {
				if marks := a.MarkSets[a.Marks[first+i]]; onStates || marks.Count() == 0 {
					lines, style = append(lines, letters(first+i)), plainEdge
				} else {
					lines = append(lines, letters(first+i)+"  "+marksText(marks))
				}
			}
			return lines, style
		})
	}
	for _, state := range a.Start {
		g.nodes[state].start = true
	}
	if model.Written == nil {
		g.caption = []string{strings.TrimSpace(model.String())}
	}
	g.caption = append(g.caption, "accept: "+acceptance(a, byName, onStates))
	if a.Nodes() == 0 {
		g.caption = append(g.caption, "no state is reachable, so no stream is accepted")
	}
	if a.Alternating {
		g.notes = append(g.notes, "an equivalent automaton without universal branching")
	} else if hidden := a.Declared - a.Nodes(); hidden > 0 {
		g.notes = append(g.notes, "not drawn: "+display.Count(hidden, "unreachable state"))
	}
	return g, nil
}

func acceptance(a *named.Automaton, byName, onStates bool) string {
	_, buchi := buchiMark(a.Acceptance)
	switch table := a.Acceptance.Table; {
	case table != nil && byName:
		// Each listed state has a mark of its own.
		states := map[int]string{}
		for state := range int32(a.Nodes()) {
			if edge := a.First[state]; edge < a.First[state+1] {
				for mark := range a.MarkSets[a.Marks[edge]].All() {
					states[mark] = a.Name(state)
				}
			}
		}
		return tableText(table.Rows, func(row automata.Marks) string {
			return braced(slices.Collect(row.All()), func(mark int) string { return cmp.Or(states[mark], "(a state that cannot recur)") })
		})
	case table != nil:
		return tableText(table.Rows, marksText) + " over the marks in braces"
	case byName:
		return typeset(a.Accept)
	case buchi && onStates:
		return "a double circle recurs"
	case a.Acceptance.Formula.IsTrue():
		return "every infinite run"
	}
	return typeset(a.Acceptance.Describe()) + " over the marks in braces"
}

// marksAreOnStates reports whether all edges from any one state have the same marks.
func marksAreOnStates(g *automata.Graph) bool {
	for state := range g.Nodes() {
		for edge := g.First[state] + 1; edge < g.First[state+1]; edge++ {
			if !g.MarkSets[g.Marks[edge]].Equal(g.MarkSets[g.Marks[edge-1]]) {
				return false
			}
		}
	}
	return true
}

func marksText(marks automata.Marks) string {
	return abridged(braced(slices.Collect(marks.All()), strconv.Itoa), longestName-2)
}
