package dot

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

// fewEnds is the most inputs, outputs or sets that an overview shows one by one.
const fewEnds = 10

// parts makes each part once.
type parts map[string]*part

func (all parts) get(p part) *part {
	if all[p.name] == nil {
		all[p.name] = new(p)
	}
	return all[p.name]
}

// divideNetwork gives the nodes of networkGraph their parts. It goes by the names of cells, so a
// compiled network keeps its parts when rounding has cost it its certificate.
func divideNetwork(nodes []node, net *nets.Network, origin omeganet.Certificate) {
	const mostStems = 12
	all, inputs, cells := parts{}, nodes[:len(net.Inputs)], nodes[len(net.Inputs):]
	hidden, outputs := cells[:net.Hidden()], cells[net.Hidden():]
	for name, ends := range map[string][]node{"inputs": inputs, "outputs": outputs} {
		for i := 0; i < len(ends) && len(ends) > fewEnds; i++ {
			ends[i].part = all.get(part{name: name})
		}
	}
	stems := map[string]int{}
	compiled := slices.ContainsFunc(hidden, func(cell node) bool { return strings.HasSuffix(cell.Name, "clock_phase0") })
	for i, cell := range hidden {
		if p, ok := compiledPart(cell.Name, origin); ok && compiled {
			hidden[i].part = all.get(p)
		} else {
			stems[stem(cell.Name)]++
		}
	}
	for i, cell := range hidden {
		switch name := stem(cell.Name); {
		case cell.part != nil:
		case len(stems) > mostStems || name == "" || len(stems) == 1 && !compiled:
			hidden[i].part = all.get(part{name: []string{"sigmoid", "threshold"}[net.Cells[i].Kind]})
		case stems[name] > 1:
			hidden[i].part = all.get(part{name: name})
		}
	}
}

// stem returns a name up to its first underscore, or else without the digits at its end.
func stem(name string) string {
	if before, _, found := strings.Cut(name, "_"); found {
		return before
	}
	return strings.TrimRight(name, "0123456789")
}

// compiledPart knows the names that the constructions of Theorems 1 and 2 give to cells.
func compiledPart(cell string, origin omeganet.Certificate) (p part, ok bool) {
	first, rest, _ := strings.Cut(cell, "_")
	role := strings.TrimRight(first, "0123456789")
	set := first[len(role):]
	if set == "" {
		p, ok = simulatingPart(first)
		if certificate, certified := origin.(*omeganet.StackCertificate); certified && first == "stacks" {
			if tape := tapeOf(rest, certificate.Layout); tape != "" {
				p.name, p.title, p.within = "stacks_"+tape, "stacks of tape "+tape, "stacks"
			}
		}
		return p, ok
	}
	switch role {
	case "reader":
		p, ok = part{name: first, title: "reader", details: []string{"unpacks the set's code"}}, true
	case "set":
		p, ok = simulatingPart(stem(rest))
		p.name = first + "_" + p.name
	}
	p.within, p.frame = "set"+set, "set"+set
	if certificate, certified := origin.(*omeganet.RecognizerCertificate); certified {
		for _, described := range certificate.Layout.Sets {
			if described.Prefix == p.within+"_" {
				p.frame += ": " + described.Name + ", from weight " + described.Weight
			}
		}
	}
	return p, ok
}

func simulatingPart(name string) (p part, ok bool) {
	job, ok := map[string]string{
		"clock":   "four ticks to a step",
		"queue":   "letters not yet read",
		"stacks":  "tape contents, as digits",
		"control": "state and rules",
	}[name]
	return part{name: name, title: name, details: []string{job}}, ok
}

// tapeOf returns the tape with the longest name that begins the name of a cell of the stacks, or "".
func tapeOf(cell string, layout *stacks.Layout) (name string) {
	for _, tape := range layout.Tapes {
		if len(tape.Name) > len(name) && strings.HasPrefix(cell, tape.Name+"_") {
			name = tape.Name
		}
	}
	return name
}
