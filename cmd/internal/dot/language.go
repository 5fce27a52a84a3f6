package dot

import (
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

const (
	setLook        look = `shape=box, margin="0.14,0.08", ` + hiddenFill
	connectiveLook look = `shape=ellipse`
	languageLook   look = `shape=box, peripheries=2, ` + markedFill
)

// languageGraph is a circuit from the sets to the language.
func languageGraph(l *language.Language) *graph {
	g := &graph{caption: []string{"language: " + typeset(l.Formula.Format(l.Names))}, notes: []string{"each set is Π₂⁰"}}
	g.nodeNoun, g.edgeNoun, g.divide = "set", "wire", func() {
		sets, formula := &part{name: "sets"}, &part{name: "formula", noun: "connective"}
		for i, n := range g.nodes {
			if n.look == connectiveLook {
				g.nodes[i].part = formula
			} else if n.Kind == Set && len(l.Sets) > fewEnds {
				g.nodes[i].part = sets
			}
		}
	}
	for i, set := range l.Sets {
		drawn := newNode(Set, i, l.Names[i], setLook)
		drawn.details, drawn.rank = wrapped([]string{describeSet(set)}, longestName), "min"
		g.nodes = append(g.nodes, drawn)
	}
	gate := func(title string, style look, args ...int) int {
		number := len(g.nodes)
		g.nodes = append(g.nodes, node{Node: Node{ID: "gate" + strconv.Itoa(number)}, title: title, look: style})
		for _, arg := range args {
			g.edges = append(g.edges, edge{arg, number, 1, func() ([]string, look) { return nil, plainEdge }})
		}
		return number
	}
	connective := func(title, ofNothing string) func(...int) int {
		return func(args ...int) int {
			if len(args) == 0 {
				return gate(ofNothing, connectiveLook)
			}
			return gate(title, connectiveLook, args...)
		}
	}
	gate("language", languageLook, automata.Fold(l.Formula, automata.Algebra[int]{
		Var: func(set int) int { return set },
		Not: func(arg int) int { return gate("not", connectiveLook, arg) },
		And: connective("and", "true"),
		Or:  connective("or", "false"),
	}))
	return g
}

func describeSet(set language.Set) string {
	switch set := set.(type) {
	case *language.Table:
		return "a table of prefixes in " + display.Count(len(set.Rows), "row")
	case *language.Recurrence:
		return typeset(set.Atom.Format(set.System.Observables())) + " recurs in a model's run"
	case *language.Family:
		return "prefixes p(i, j) from a script"
	case *language.Regular:
		var w yamldoc.Writer
		set.Encode(&w)
		if root, err := yamldoc.Parse("", string(w.Bytes())); err == nil && !root.Field("model").IsMapping() {
			if source := strings.TrimSpace(root.Field("model").Text("a model")); !strings.Contains(source, "\n") {
				return source
			}
		}
		return "a deterministic Büchi automaton of " + display.Count(set.Buchi.Nodes(), "state")
	}
	return "a script holds of infinitely many prefixes"
}
