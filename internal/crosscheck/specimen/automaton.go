package specimen

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// automaton is alternating: a run picks a start or an edge, and goes on from all its states.
type automaton struct {
	starts     [][]int
	edges      [][]edge
	acceptance automata.Acceptance
}

type edge struct {
	when  automata.Formula
	to    []int
	marks automata.Marks
}

func (d drawer) graph(mostStates, mostSets int, deterministic bool) automaton {
	return plain(randmodel.Automaton(d, randmodel.AutomatonShape{
		Inputs: d.width, States: randmodel.Between(d, 1, mostStates), Sets: randmodel.Between(d, 1, mostSets), Deterministic: deterministic,
	}))
}

func plain(drawn *automata.Automaton) automaton {
	labels, _ := drawn.LabelFormulas(context.Background()) // those of a few inputs are short
	a := automaton{edges: make([][]edge, drawn.Nodes()), acceptance: drawn.Acceptance}
	for _, start := range drawn.Start {
		a.starts = append(a.starts, []int{int(start)})
	}
	for state := range a.edges {
		for e := drawn.First[state]; e < drawn.First[state+1]; e++ {
			a.edges[state] = append(a.edges[state], edge{labels[drawn.Labels[e]], []int{int(drawn.To[e])}, drawn.MarkSets[drawn.Marks[e]]})
		}
	}
	return a
}

func (d drawer) deterministic() *Specimen { return d.automaton(d.graph(6, 4, true)) }

func (d drawer) nondeterministic() *Specimen {
	if randmodel.OneIn(d, 2) {
		return d.automaton(plain(randmodel.Layered(d, d.width)))
	}
	return d.automaton(d.graph(4, 3, false))
}

func (d drawer) alternating() *Specimen {
	a := d.graph(3, 2, false)
	widen := func(states *[]int) {
		if other := d.IntN(len(a.edges)); randmodel.OneIn(d, 2) && !slices.Contains(*states, other) {
			*states = append(*states, other)
		}
	}
	widen(&a.starts[0])
	for _, edges := range a.edges {
		for i := range edges {
			widen(&edges[i].to)
		}
	}
	return d.automaton(a)
}

// namedAutomaton reads the rules of a machine as those of an automaton, in which all that fit apply.
func (d drawer) namedAutomaton() *Specimen {
	m := d.table(0)
	a := automaton{starts: [][]int{{m.Start}}, edges: make([][]edge, len(m.States)), acceptance: m.Accept.Acceptance}
	for state, marks := range m.Accept.StateMarks(len(m.States)) {
		for i := range m.States[state].Rules {
			rule := &m.States[state].Rules[i]
			rule.Stay, a.edges[state] = false, append(a.edges[state], edge{rule.When, []int{rule.Goto}, marks})
		}
	}
	s := d.automaton(a)
	s.Text = strings.Replace(m.String(), "kind: machine", "kind: automaton", 1)
	return s
}

func (d drawer) automaton(a automaton) *Specimen {
	changed := func(edges [][]edge, change func(*edge)) *Specimen {
		relative := a
		relative.edges = nil
		for _, leaving := range edges {
			leaving = slices.Clone(leaving)
			for i := range leaving {
				leaving[i].to = slices.Clone(leaving[i].to)
				change(&leaving[i])
			}
			relative.edges = append(relative.edges, leaving)
		}
		return d.automaton(relative)
	}
	return &Specimen{
		Kind: d.kind, Text: a.hoa(d.inputs()), Judge: always(a.accepts),
		Twin: func() *Specimen { // one state is split in two
			split := d.IntN(len(a.edges))
			return changed(append(slices.Clip(a.edges), a.edges[split]), func(e *edge) {
				if e.to[0] == split && randmodel.OneIn(d, 2) {
					e.to[0] = len(a.edges)
				}
			})
		},
		Mutant: func() *Specimen {
			return changed(a.edges, func(e *edge) {
				if randmodel.OneIn(d, 6) {
					e.to, e.marks = []int{d.IntN(len(a.edges))}, randmodel.Marks(d, a.acceptance.Sets)
				}
			})
		},
	}
}

func (a automaton) hoa(inputs []string) string {
	join := func(numbers []int, between string) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", between)
	}
	text := fmt.Appendf(nil, "HOA: v1\nStates: %d\nAP: %d", len(a.edges), len(inputs))
	for _, input := range inputs {
		text = fmt.Appendf(text, " %q", input)
	}
	for _, start := range a.starts {
		text = fmt.Appendf(text, "\nStart: %s", join(start, "&"))
	}
	condition := spell(a.acceptance.AsFormula(), "t", "f", func(mark int, recurs bool) string {
		if recurs {
			return fmt.Sprintf("Inf(%d)", mark)
		}
		return fmt.Sprintf("Fin(%d)", mark)
	})
	text = fmt.Appendf(text, "\nAcceptance: %d %s\n--BODY--\n", a.acceptance.Sets, condition)
	for state, edges := range a.edges {
		text = fmt.Appendf(text, "State: %d\n", state)
		for _, e := range edges {
			label := guard(e.when, randmodel.Names("", len(inputs)), "t", "f")
			text = fmt.Appendf(text, "[%s] %s {%s}\n", label, join(e.to, "&"), join(slices.Collect(e.marks.All()), " "))
		}
	}
	return string(text) + "--END--\n"
}

// spell writes a formula in full brackets, with negations only where literal puts them.
func spell(f automata.Formula, yes, no string, literal func(variable int, positive bool) string) string {
	var write func(f automata.Formula, positive bool) string
	write = func(f automata.Formula, positive bool) string {
		switch f.Op {
		case automata.OpVar:
			return literal(f.Var, positive)
		case automata.OpNot:
			return write(f.Args[0], !positive)
		}
		between, empty := " | ", no
		if (f.Op == automata.OpAnd) == positive {
			between, empty = " & ", yes
		}
		if len(f.Args) == 0 {
			return empty
		}
		parts := make([]string, len(f.Args))
		for i, part := range f.Args {
			parts[i] = write(part, positive)
		}
		return "(" + strings.Join(parts, between) + ")"
	}
	return write(f, true)
}

func guard(f automata.Formula, names []string, yes, no string) string {
	return spell(f, yes, no, func(variable int, positive bool) string { return negatedUnless(positive, names[variable]) })
}

func negatedUnless(positive bool, text string) string {
	if positive {
		return text
	}
	return "!" + text
}
