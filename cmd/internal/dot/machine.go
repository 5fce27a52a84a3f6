package dot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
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

func machineGraph(ctx context.Context, model *omeganet.Machine) (_ *graph, err error) {
	m, names := model.Table, model.Table.StateNames()
	g := &graph{nodeNoun: "state", edgeNoun: "rule"}
	g.caption = []string{"accept: " + condition(m.Accept, names, func(state automata.Marks) string { return names[slices.Collect(state.All())[0]] })}
	certificate, compiled := model.Origin.(*omeganet.SweepCertificate)
	g.compiled, g.divide = compiled, func() {
		if !compiled || !g.divideBySweeps(certificate.Layout) {
			g.divideByDistance()
		}
	}
	defer bdd.Catch(&err)
	letters := bdd.New(ctx)
	mark, buchi := buchiMark(m.Accept.Acceptance)
	marks, anyNumbered := m.Accept.StateMarks(len(names)), false
	for i, state := range m.States {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g.nodes = append(g.nodes, stateNode(i, state.Name, buchi && marks[i].Has(mark)))
		numbered := orderMatters(state.Rules, letters)
		anyNumbered = anyNumbered || numbered
		g.joinByTarget(i, len(state.Rules), func(rule int) int { return state.Rules[rule].Goto }, func(rules []int) ([]string, look) {
			return mapped(rules, func(rule int) string {
				if numbered {
					return fmt.Sprintf("%d. %s", rule+1, ruleText(m, state.Rules[rule], rule == 0))
				}
				return ruleText(m, state.Rules[rule], rule == 0)
			}), plainEdge
		})
	}
	g.nodes[m.Start].start = true
	if len(m.Tapes) > 0 {
		g.notes = append(g.notes, "test / action  ·  ← writes  ·  L and R move  ·  stay holds the input head  ·  ⊔ is blank")
	}
	if anyNumbered {
		g.notes = append(g.notes, "of numbered rules, the first that fits is taken")
	}
	return g, nil
}

func alwaysFits(rule turing.Rule) bool {
	return rule.When.IsTrue() && !slices.ContainsFunc(rule.Actions, func(a turing.Action) bool { return a.Read != turing.Any })
}

// orderMatters is false only if no two rules fit at once, but for a last one that reads "else".
func orderMatters(rules []turing.Rule, letters *bdd.Manager) bool {
	const mostCompared = 16
	if len(rules) > 0 && alwaysFits(rules[len(rules)-1]) {
		rules = rules[:len(rules)-1]
	}
	if len(rules) > mostCompared {
		return true
	}
	for i, rule := range rules {
		for _, earlier := range rules[:i] {
			apart := slices.ContainsFunc(rule.Actions, func(a turing.Action) bool {
				other := earlier.On(a.Tape).Read
				return a.Read != turing.Any && other != turing.Any && a.Read != other
			})
			if !apart && automata.And(rule.When, earlier.When).Diagram(letters) != bdd.False {
				return true
			}
		}
	}
	return false
}

// symbolName shows a blank as ⊔, since an underscore would vanish into the edge beneath it.
func symbolName(tape turing.Tape, symbol turing.Symbol) string {
	if symbol == turing.Blank {
		return "⊔"
	}
	return tape.Symbols[symbol]
}

// ruleText writes a rule as in "u, s=a / s←b R, stay".
func ruleText(m *turing.Machine, rule turing.Rule, first bool) string {
	var reads, effects []string
	if !rule.When.IsTrue() {
		reads = append(reads, typeset(rule.When.Format(m.Inputs)))
	}
	for _, action := range rule.Actions {
		tape := m.Tapes[action.Tape]
		if action.Read != turing.Any {
			reads = append(reads, tape.Name+"="+symbolName(tape, action.Read))
		}
		effect := ""
		switch action.Move {
		case turing.Left:
			effect = " L"
		case turing.Right:
			effect = " R"
		}
		if action.Write != turing.Keep {
			effect = "←" + symbolName(tape, action.Write) + effect
		}
		if effect != "" {
			effects = append(effects, tape.Name+effect)
		}
	}
	if rule.Stay {
		effects = append(effects, "stay")
	}
	text := strings.Join(reads, ", ")
	if text == "" && first {
		text = "true"
	} else if text == "" {
		text = "else"
	}
	if effects != nil {
		text += " / " + strings.Join(effects, ", ")
	}
	return text
}
