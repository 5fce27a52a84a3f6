package dot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// stateNode is round if its name is short. A Büchi state has a double border.
func stateNode(number int, name string, buchi bool) node {
	shape, fill := look(`shape=ellipse, margin="0.04,0.05", `), hiddenFill
	if utf8.RuneCountInString(name) <= 3 {
		shape = `shape=circle, margin=0.03, `
	}
	if buchi {
		fill = `peripheries=2, ` + markedFill
	}
	return newNode(State, number, name, shape+fill)
}

// buchiMark returns the mark m of a condition that is just Inf(m).
func buchiMark(a automata.Acceptance) (mark int, ok bool) {
	return a.Formula.Var, a.Table == nil && a.Formula.Op == automata.OpVar
}

// joinByTarget adds one edge for all the transitions from a state that have the same target.
func (g *graph) joinByTarget(from, transitions int, target func(i int) int, describe func(chosen []int) ([]string, look)) {
	chosen := map[int][]int{}
	for i := range transitions {
		chosen[target(i)] = append(chosen[target(i)], i)
	}
	for i := range transitions {
		if same := chosen[target(i)]; same[0] == i {
			g.edges = append(g.edges, edge{from, target(i), len(same), func() ([]string, look) { return describe(same) }})
		}
	}
}

func machineGraph(ctx context.Context, model *omeganet.Machine) (*graph, error) {
	m, names := model.Table, model.Table.StateNames()
	g := &graph{nodeNoun: "state", edgeNoun: "rule"}
	g.caption = []string{"accept: " + condition(m.Accept, names, func(state automata.Marks) string { return names[slices.Collect(state.All())[0]] })}
	g.divide = func() {
		if certificate, compiled := model.Origin.(*omeganet.SweepCertificate); !compiled || !g.divideBySweeps(certificate.Layout) {
			g.divideByDistance()
		}
	}
	mark, buchi := buchiMark(m.Accept.Acceptance)
	marks, numbered := m.Accept.StateMarks(len(names)), false
	for i, state := range m.States {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.nodes = append(g.nodes, stateNode(i, state.Name, buchi && marks[i].Has(mark)))
		numbered = numbered || needsNumbers(state.Rules)
		g.joinByTarget(i, len(state.Rules), func(rule int) int { return state.Rules[rule].Goto }, func(rules []int) (lines []string, _ look) {
			for _, rule := range rules {
				lines = append(lines, ruleText(m, state.Rules, rule))
			}
			return lines, plainEdge
		})
	}
	if g.nodes[m.Start].start = true; len(m.Tapes) > 0 {
		g.ruleNotes = append(g.ruleNotes, "a rule is: what it reads / what it writes and where it moves")
	}
	if numbered {
		g.ruleNotes = append(g.ruleNotes, "the first rule that fits is taken")
	}
	return g, nil
}

func alwaysFits(rule turing.Rule) bool {
	return rule.When.IsTrue() && !slices.ContainsFunc(rule.Actions, func(a turing.Action) bool { return a.Read != turing.Any })
}

// needsNumbers reports whether the order of a state's rules is more than "else" can tell.
func needsNumbers(rules []turing.Rule) bool {
	return len(rules) > 2 || len(rules) == 2 && !alwaysFits(rules[1])
}

// ruleText writes a rule as in "2. u, s=a / s←b R, stay".
func ruleText(m *turing.Machine, rules []turing.Rule, number int) string {
	var reads, effects []string
	rule := rules[number]
	if !rule.When.IsTrue() {
		reads = append(reads, typeset(rule.When.Format(m.Inputs)))
	}
	for _, action := range rule.Actions {
		tape := m.Tapes[action.Tape]
		if action.Read != turing.Any {
			reads = append(reads, tape.Name+"="+tape.Symbols[action.Read])
		}
		effect := []string{" L", "", " R"}[action.Move-turing.Left]
		if action.Write != turing.Keep {
			effect = "←" + tape.Symbols[action.Write] + effect
		}
		if effect != "" {
			effects = append(effects, tape.Name+effect)
		}
	}
	if rule.Stay {
		effects = append(effects, "stay")
	}
	text := strings.Join(reads, ", ")
	if alwaysFits(rule) {
		text = []string{"true", "else"}[min(number, 1)]
	}
	if effects != nil {
		text += "  /  " + strings.Join(effects, ", ")
	}
	if needsNumbers(rules) {
		return fmt.Sprintf("%d. %s", number+1, text)
	}
	return text
}
