package ltl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/scan"
)

// MaxSteps limits the sum of the bounds of X[n], F[n:m] and G[n:m] in one formula.
const MaxSteps = 100_000

// Parse reads a formula in Spot's syntax. From loosest to tightest the operators are -> and <->,
// |, xor, &, the binary temporal ones, and the prefixes. A word that begins with F, G or X and no
// digit is that operator followed by the rest, so GFa is G F a.
func Parse(text string) (*Formula, error) { return ParseKnowing(text, nil) }

// ParseKnowing is Parse, except that a word that is exactly one of the names is that atom. So is
// the rest of a word after its leading operators. A name that is itself made of operators,
// such as X, is the atom only where no operand follows it.
func ParseKnowing(text string, names []string) (*Formula, error) {
	p := &parser{Cursor: scan.NewCursor(text), known: map[string]bool{}, numbers: map[string]int{}, wordEnd: -1}
	p.nodes = make([]node, 0, len(p.Rest)/4)
	for _, name := range names {
		p.known[name], p.longestKnown = true, max(p.longestKnown, len(name))
	}
	p.implication()
	if err := p.Finish(); err != nil {
		return nil, fmt.Errorf("%w%s", err, p.hint)
	}
	p.text = text
	return &p.Formula, nil
}

// Splits reports whether the formula's text has a name that was read as operators and an atom, as
// Fire is read as F ire.
func (f *Formula) Splits(name string) bool {
	if !strings.Contains(f.text, name) || slices.Contains(f.inputs, name) {
		return false
	}
	whole, err := ParseKnowing(f.text, []string{name})
	return err == nil && slices.Contains(whole.inputs, name)
}

// parser's methods each read a part, and return the index of its node.
type parser struct {
	*scan.Cursor
	Formula
	known   map[string]bool
	numbers map[string]int // of the inputs
	steps   int
	// longestKnown and wordEnd keep a word of many operators from being read again after each. The
	// latter is the length of Rest at the end of the last word.
	longestKnown, wordEnd int
	// hint is added to any error. It comes from the first word that looked like an operator.
	hint string
}

func (p *parser) add(n node) int {
	p.nodes = append(p.nodes, n)
	return len(p.nodes) - 1
}

func (p *parser) apply(op operator, operands ...int) int {
	return p.add(node{op: op, operands: operands})
}

func (p *parser) nested(part func() int) int {
	p.Enter()
	defer p.Leave()
	return part()
}

func (p *parser) implication() int {
	left := p.chain(opOr, p.parity, "||", "|", "+", `\/`, "∨", "∪")
	switch {
	case p.Take("->", "-->", "=>", "→", "⟶", "⇒", "⟹"):
		return p.apply(opImplies, left, p.nested(p.implication))
	case p.Take("<->", "<-->", "<=>", "↔", "⇔", "⟷", "⟺"):
		return p.apply(opEquivalent, left, p.nested(p.implication))
	}
	return left
}

func (p *parser) parity() int { return p.chain(opXor, p.conjunction, "xor", "^", "⊕") }

func (p *parser) conjunction() int {
	return p.chain(opAnd, p.temporal, "&&", "&", "*", `/\`, "∧", "∩")
}

func (p *parser) chain(op operator, part func() int, spellings ...string) int {
	first := part()
	if !p.Take(spellings...) {
		return first
	}
	operands := []int{first, part()}
	for p.Take(spellings...) {
		operands = append(operands, part())
	}
	return p.apply(op, operands...)
}

func (p *parser) temporal() int {
	left := p.operand()
	if word := p.word(); p.hint == "" && word != "" {
		p.hint = hintFor(word, "& and", "| or", "xor", "-> implies", "<-> iff", "U until", "W unless", "R release", "M")
	}
	var op operator
	switch {
	case p.Take("U"):
		op = opUntil
	case p.Take("W"):
		op = opWeakUntil
	case p.Take("R", "V"):
		op = opRelease
	case p.Take("M"):
		op = opStrongRelease
	default:
		return left
	}
	return p.apply(op, left, p.nested(p.temporal))
}

func (p *parser) operand() int {
	p.skipComments()
	index := p.bareOperand()
	p.skipComments()
	return index
}

func (p *parser) skipComments() {
	for strings.HasPrefix(p.Rest, "/*") {
		if length := strings.Index(p.Rest[2:], "*/"); length >= 0 {
			p.Skip(length + 4)
		} else {
			p.Failf("this comment is never closed")
		}
	}
}

// word returns the word that comes next.
func (p *parser) word() string {
	if length := len(p.Rest) - p.wordEnd; p.wordEnd >= 0 && length > 0 && startsWithOperator(p.Rest) {
		return p.Rest[:length]
	}
	word := p.Word(".")
	p.wordEnd = len(p.Rest) - len(word)
	return word
}

// hintFor suggests an operator for a word that spells it otherwise. Each choice is an operator and
// its names in English.
func hintFor(word string, choices ...string) string {
	for _, choice := range choices {
		for spelling := range strings.SplitSeq(choice, " ") {
			if meant, _, _ := strings.Cut(choice, " "); word != meant && strings.EqualFold(word, spelling) {
				return fmt.Sprintf("; did you mean %q for %q?", meant, word)
			}
		}
	}
	return ""
}

func (p *parser) bareOperand() int {
	if name, found := p.Quoted(); found {
		return p.atom(name)
	}
	word := p.word()
	hint := hintFor(word, "! not", "X next", "F eventually finally", "G always globally", "GF", "FG")
	if hint != "" && p.hint == "" && startsOperand(p.Rest[len(word):]) {
		p.hint = hint
	}
	switch {
	case len(word) <= p.longestKnown && p.known[word] && word != "" && !p.operandFollows(word):
		p.Skip(len(word))
		return p.atom(word)
	case strings.EqualFold(word, "true"):
		p.Skip(len(word))
		return p.apply(opTrue)
	case strings.EqualFold(word, "false"):
		p.Skip(len(word))
		return p.apply(opFalse)
	case word != "" && !startsWithOperator(word) && !isInfixWord(word):
		name := strings.TrimRight(word, overlines)
		if at := strings.IndexFunc(name, scan.Styled); at >= 0 { // or 𝐺𝐹𝑎 would pass for one name
			p.Skip(at)
			p.Unexpected("a formula")
			return 0
		}
		p.Skip(len(name))
		return p.atom(name)
	case p.Take("1", "⊤"):
		return p.apply(opTrue)
	case p.Take("0", "⊥"):
		return p.apply(opFalse)
	case p.Take("!", "~", "¬"):
		return p.apply(opNot, p.nested(p.operand))
	case p.Take("X", "()", "○", "◯", "Ⓧ"):
		return p.prefixed(node{op: opNext, from: 1, to: 1})
	case p.Take("F", "<>", "◇", "◊", "⋄", "♢"):
		return p.prefixed(node{op: opEventually, to: unbounded})
	case p.Take("G", "[]", "□", "⬜", "◻", "☐"):
		return p.prefixed(node{op: opAlways, to: unbounded})
	case p.Take("("):
		inner := p.nested(p.implication)
		p.Expect(")")
		return inner
	case strings.HasPrefix(p.Rest, "{"):
		p.Failf("PSL's expressions in braces are not supported")
	default:
		p.Unexpected("a formula")
	}
	return 0
}

// overlines are the combining marks that negate the atom before them.
const overlines = "\u0304\u0305"

func startsWithOperator(word string) bool {
	return word != "" && strings.IndexByte("FGX", word[0]) >= 0 && (len(word) == 1 || word[1] < '0' || word[1] > '9')
}

func isInfixWord(word string) bool {
	return word == "xor" || len(word) == 1 && strings.Contains("UWRMV", word)
}

// operandFollows reports whether the next word is made of prefix operators that have something to apply to.
func (p *parser) operandFollows(word string) bool {
	return strings.Trim(word, "FGX") == "" && startsOperand(p.Rest[len(word):])
}

func startsOperand(text string) bool {
	ahead := scan.NewCursor(text)
	if next := ahead.Word("."); next != "" {
		return !isInfixWord(next)
	}
	return ahead.Take("(", "[", "!", "~", "¬", `"`, "0", "1", "<>", "⊤", "⊥", "○", "◯", "Ⓧ", "◇", "◊", "⋄", "♢", "□", "⬜", "◻", "☐")
}

func (p *parser) atom(name string) int {
	input, seen := p.numbers[name]
	if !seen {
		input = len(p.inputs)
		if input == automata.MaxInputs {
			p.Failf("the formula has more than the limit of %d names", automata.MaxInputs)
		}
		p.numbers[name], p.inputs = input, append(p.inputs, name)
	}
	index := p.add(node{op: opAtom, input: input})
	if !p.Take("=1") && p.Take("=0", "\u0304", "\u0305") {
		return p.apply(opNot, index)
	}
	return index
}

func (p *parser) prefixed(n node) int {
	if !strings.HasPrefix(p.Rest, "[]") && p.Take("[") {
		n.from, n.to = p.window(n.op)
		p.steps += max(n.from, n.to)
		if p.steps > MaxSteps {
			p.Failf("the bounds add up to more than the limit of %d steps", MaxSteps)
		}
		p.Take("!") // a strong next differs from a weak one only on finite words
		p.Expect("]")
	}
	n.operands = []int{p.nested(p.operand)}
	return p.add(n)
}

func (p *parser) window(op operator) (from, to int) {
	from, found := p.Count(MaxSteps)
	switch {
	case op == opNext && !found && strings.HasPrefix(p.Rest, "!"):
		return 1, 1
	case !found:
		p.Unexpected("a number of steps")
	case op == opNext:
		return from, from
	case !p.Take(":", "..", ",", "to"):
		p.Unexpected("a range of steps, as in [1:3]")
	}
	if to, found = p.Count(MaxSteps); !found {
		p.Take("$", "inf")
		return from, unbounded
	}
	return min(from, to), max(from, to)
}
