package hoa

import (
	"maps"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/scan"
)

// labels is the reader's knowledge of sets of letters. An alias is kept as a diagram, so a use of it
// costs nothing however long its expansion would be.
type labels struct {
	bound
	aliases  map[string]bdd.Node
	byText   textCache
	implicit []bdd.Node
	operands []bdd.Node // a stack, shared by all open brackets
}

func (r *reader) alias() {
	name := r.spelling()
	if _, defined := r.labels.aliases[name]; defined {
		r.fail("the alias %.40s is defined twice", name)
	}
	r.expect(aliasName, "the name of an alias, such as @a")
	r.labels.aliases[name] = r.letters('|')
}

func (r *reader) label() bdd.Node {
	return bdd.Node(r.enclosed(']', &r.labels.byText, func(r *reader) int32 { return int32(r.letters('|')) }))
}

// letters reads a disjunction or a conjunction.
func (r *reader) letters(operator kind) bdd.Node {
	m, base, start := r.built.Letters, len(r.labels.operands), r.start
	for more := true; more; more = r.take(operator) {
		var operand bdd.Node
		if operator == '|' {
			operand = r.letters('&')
		} else {
			operand = r.literal()
		}
		r.labels.operands = append(r.labels.operands, operand)
	}
	operands := r.labels.operands[base:]
	m.SortForJoining(operands)
	result := operands[0]
	for _, operand := range operands[1:] {
		if operator == '|' {
			result = m.Or(operand, result)
		} else {
			result = m.And(operand, result)
		}
		if limit := spareNodes + len(r.text); int(result) > limit { // nodes are numbered as they are made
			r.failAt(start, "the labels need more than the limit of %d decision nodes", limit)
			break
		}
	}
	r.labels.operands = r.labels.operands[:base]
	return result
}

func (r *reader) literal() (letters bdd.Node) {
	r.step()
	switch {
	case r.kind == number:
		// A number past the limit is refused later, when the count is known.
		return r.built.Letters.Var(min(int(r.numberIn(&r.labels.bound)), automata.MaxInputs))
	case r.kind == '!':
		r.enter()
		letters = r.built.Letters.Not(r.literal())
		r.depth--
	case r.kind == '(':
		r.enter()
		letters = r.letters('|')
		r.leave()
	case r.kind == aliasName:
		var defined bool
		letters, defined = r.labels.aliases[r.spelling()]
		if !defined {
			r.fail("the alias %.40s is not defined before this use%s", r.spelling(), scan.DidYouMean(r.spelling(), slices.Sorted(maps.Keys(r.labels.aliases))...))
		}
		r.next()
	case r.takeWord("t"):
		return bdd.True
	case r.kind == identifier && r.spelling() != "f" && slices.Contains(r.built.Inputs, r.spelling()):
		r.fail("a label calls a proposition by its number; did you mean %d for %.40s?", slices.Index(r.built.Inputs, r.spelling()), r.spelling())
	case !r.takeWord("f"):
		r.unexpected("the number of a proposition, an alias, t or f", "t", "f")
	}
	return letters
}

func (r *reader) takeWord(word string) bool { return r.spelling() == word && r.take(identifier) }

// enter passes over a token that begins a level of nesting.
func (r *reader) enter() {
	r.depth++
	if r.depth > scan.MaxDepth {
		r.fail("the formula nests deeper than the limit of %d levels", scan.MaxDepth)
	}
	r.next()
}

func (r *reader) leave() {
	r.depth--
	r.expect(')', ")")
}

// implicitLabel returns the letter in which proposition j is bit j of the index. Indexes are first
// asked for in order.
func (r *reader) implicitLabel(index int) bdd.Node {
	if index == len(r.labels.implicit) {
		letter := bdd.True
		for input := len(r.built.Inputs) - 1; input >= 0; input-- {
			if index>>input&1 == 1 {
				letter = r.built.Letters.Branch(input, bdd.False, letter)
			} else {
				letter = r.built.Letters.Branch(input, letter, bdd.False)
			}
		}
		r.labels.implicit = append(r.labels.implicit, letter)
	}
	return r.labels.implicit[index]
}
