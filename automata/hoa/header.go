package hoa

import (
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/scan"
)

// bound checks the numbers of states or propositions against a count that may be declared after
// they are used, or never.
type bound struct {
	noun, header string
	known        bool
	count        int // as declared; until then one more than the highest number used
	highestAt    int
}

// numberIn passes over a number that the bound must allow.
func (r *reader) numberIn(b *bound) int32 {
	value := r.value
	if r.kind != number {
		r.unexpected("the number of a " + b.noun)
		return 0
	}
	if int(value) >= b.count {
		if b.known {
			r.failOutside(b, r.start, int(value))
			return 0
		}
		b.count, b.highestAt = int(value)+1, r.start
	}
	r.next()
	return value
}

func (r *reader) declare(b *bound, count int) {
	used := b.count
	b.known, b.count = true, count
	if used > count {
		r.failOutside(b, b.highestAt, used-1)
	}
}

func (r *reader) failOutside(b *bound, offset, value int) {
	r.failAt(offset, "there is no %s %d: `%s` declares %d, numbered from 0", b.noun, value, b.header, b.count)
}

// header reads up to and over --BODY--.
func (r *reader) header() {
	r.states.bound = bound{noun: "state", header: "States:"}
	r.marks.bound = bound{noun: "set", header: "Acceptance:"}
	r.labels = labels{bound: bound{noun: "proposition", header: "AP:"}, aliases: map[string]bdd.Node{}}
	r.next()
	if r.kind != identifier {
		r.unexpected("the version, v1")
	} else if version := r.spelling(); version != "v1" && !strings.HasPrefix(version, "v1.") {
		r.fail("version %.40s of the format is not supported, only v1", version)
	}
	for r.next(); r.kind == headerName && !r.isHeader("State:") && !r.isHeader("HOA:"); r.step() {
		r.headerItem()
	}
	if r.kind != bodyMarker {
		r.unexpected("a header or --BODY--")
	}
	if !r.marks.known {
		r.fail("the header `Acceptance:` is missing")
	}
	r.declare(&r.labels.bound, len(r.built.Inputs))
	r.next()
}

func (r *reader) headerItem() {
	name, at := r.spelling(), r.start
	for _, b := range []*bound{&r.states.bound, &r.labels.bound, &r.marks.bound} {
		if b.known && b.header == name {
			r.fail("the header `%s` is given twice", name)
		}
	}
	r.next()
	switch name {
	case "States:":
		r.declare(&r.states.bound, r.count("the number of states"))
	case "Start:":
		r.built.Start = append(r.built.Start, r.destination())
	case "AP:":
		r.propositions(at)
	case "Alias:":
		r.alias()
	case "Acceptance:":
		r.acceptance()
	default:
		known := []string{"States:", "Start:", "AP:", "Alias:", "Acceptance:"}
		if 'A' <= name[0] && name[0] <= 'Z' {
			r.failAt(at, "the header `%.40s` is unknown, and its capital letter says that it may change the automaton's meaning%s",
				name, scan.DidYouMean(name, append(known, "name:", "tool:", "acc-name:", "properties:")...))
		} else if slices.ContainsFunc(known, func(header string) bool { return strings.EqualFold(header, name) }) {
			// The format would pass over `start:`, and leave an automaton that accepts nothing.
			r.failAt(at, "the header `%s` would be ignored, since it begins in lower case%s", name, scan.DidYouMean(name, known...))
		}
		for r.take(number) || r.take(quoted) || r.take(identifier) || r.take('!') {
			r.step()
		}
	}
}

func (r *reader) propositions(at int) {
	count, seen := r.count("the number of propositions"), map[string]bool{}
	for ; r.kind == quoted; r.next() {
		if len(seen) == automata.MaxInputs {
			r.failAt(at, "there are more than the limit of %d propositions", automata.MaxInputs)
			return
		}
		name := string(r.appendUnquoted(nil))
		if seen[name] {
			r.fail("the proposition %.40q is named twice", name)
		}
		seen[name], r.built.Inputs = true, append(r.built.Inputs, name)
		r.step()
	}
	if r.kind == identifier || r.kind == endOfText {
		r.unexpected("a name in double quotes, a header or --BODY--")
	}
	if count != len(r.built.Inputs) {
		r.failAt(at, "`AP:` declares %d propositions but names %d", count, len(r.built.Inputs))
	}
	r.declare(&r.labels.bound, count)
}
