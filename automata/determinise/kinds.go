package determinise

import "github.com/omeganet/omeganet/automata"

// kind is what the cycles of one strongly connected part of the normal form are like.
type kind uint8

const (
	rejecting kind = iota // no cycle accepts
	weak                  // every cycle accepts
	mixed                 // in Büchi form, with cycles of both sorts
	kept                  // deterministic inside, with the original condition
)

// anatomy describes the parts of an automaton in normal form.
type anatomy struct {
	automata.Condensation
	kinds []kind
	// safe tells the parts from which every infinite run accepts.
	safe []bool
}

func anatomyOf(a *automata.Automaton) anatomy {
	parts := anatomy{Condensation: a.Condense()}
	parts.kinds, parts.safe = make([]kind, parts.Parts), make([]bool, parts.Parts)
	doubtful := make([]bool, parts.Parts)
	splitter := a.NewSplitter()
	for _, component := range splitter.Whole() {
		part := parts.Part[component.Nodes[0]]
		switch {
		case component.Marks.Has(keptMark):
			parts.kinds[part] = kept
		case !component.Marks.Has(buchiMark):
		case len(splitter.Split(component, automata.MarksOf(buchiMark))) == 0:
			parts.kinds[part] = weak
		default:
			parts.kinds[part] = mixed
		}
		doubtful[part] = parts.kinds[part] != weak
	}
	for _, state := range parts.Order {
		part := parts.Part[state]
		for _, to := range a.To[a.First[state]:a.First[state+1]] {
			doubtful[part] = doubtful[part] || doubtful[parts.Part[to]]
		}
		parts.safe[part] = !doubtful[part]
	}
	for part, safe := range parts.safe {
		if safe {
			parts.kinds[part] = weak
		}
	}
	return parts
}

// settleMarks gives the marks that do not matter one value, so that simulation finds more: an edge
// accepts if it lies in a weak part or leads to a safe one.
func settleMarks(a *automata.Automaton) {
	parts := anatomyOf(a)
	for state := range a.Nodes() {
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			switch from, to := parts.Part[state], parts.Part[a.To[edge]]; {
			case parts.safe[to] || from == to && parts.kinds[to] == weak:
				a.Marks[edge] = buchiEdge
			case from != to:
				a.Marks[edge] = plainEdge
			}
		}
	}
	anticipateMarks(a, parts)
}

// anticipateMarks marks the edges of a mixed part after which the next edge in it must be marked.
// With marks on states that saves the forests that differ only in what is about to happen.
func anticipateMarks(a *automata.Automaton, parts anatomy) {
	eachInnerEdge := func(visit func(from, edge int32)) {
		for state, part := range parts.Part {
			for edge := a.First[state]; edge < a.First[state+1]; edge++ {
				if parts.kinds[part] == mixed && parts.Part[a.To[edge]] == part {
					visit(int32(state), edge)
				}
			}
		}
	}
	hasPlainEdge := make([]bool, a.Nodes())
	eachInnerEdge(func(from, edge int32) { hasPlainEdge[from] = hasPlainEdge[from] || a.Marks[edge] == plainEdge })
	eachInnerEdge(func(_, edge int32) {
		if !hasPlainEdge[a.To[edge]] {
			a.Marks[edge] = buchiEdge
		}
	})
}
