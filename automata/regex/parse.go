// Package regex reads ω-regular expressions and translates them to Büchi automata.
//
// Every branch of an Expression ends in exactly one ω, whose body can match a word that is not empty.
package regex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/internal/suggest"
)

// MaxSize limits the letters and operators of an expression once each {n,m} is written out.
const MaxSize = 1_000_000

// Expression is a set of infinite streams. It never changes.
type Expression struct {
	inputs     []string
	positional bool
	letters    []automata.Formula
	root       *part
}

// Inputs returns the alphabet and then the other names in order of first appearance.
func (e *Expression) Inputs() []string { return e.inputs }

// Positional reports whether the letters are plain bits. Then the one input is called u.
func (e *Expression) Positional() bool { return e.positional }

type operator uint8

const (
	letter operator = iota
	sequence
	union
	repeat
	forever
)

// unbounded is the most times that * repeats.
const unbounded = -1

type part struct {
	op          operator
	operands    []*part
	letter      int // an index into letters
	least, most int // of a repeat
	size        int
	depth       int // of repetitions within each other
	// finite and infinite tell which kinds of branch there are, and reads that one has a letter.
	finite, infinite, reads bool
}

// Parse reads an expression. Its letters are the bits 0 and 1, or else formulas in square brackets
// and names from the alphabet, where a name means that its input alone of the alphabet is 1. A dot
// is any letter.
func Parse(text string, alphabet []string) (*Expression, error) {
	if err := automata.OneHot(alphabet).Check(); err != nil {
		return nil, err
	}
	p := &parser{Cursor: scan.NewCursor(text), numbers: map[string]int{}, spellings: map[string]int{}}
	for _, name := range alphabet {
		p.input(name)
	}
	p.alphabet = p.inputs
	p.root = p.union()
	if p.doubtfulPlus != "" && !p.plusRepeats {
		p.failPlus(p.doubtfulPlus)
	}
	if p.Rest == "" && p.root.finite {
		p.FailAt(p.finiteBranch, "this branch can end, but streams are infinite; put ^w after the part that repeats forever, as in (0|1)*0^w")
	}
	if err := p.Finish(); err != nil {
		return nil, err
	}
	if p.positional {
		p.inputs = []string{"u"}
	}
	return &p.Expression, nil
}

type parser struct {
	*scan.Cursor
	Expression
	alphabet  []string
	numbers   map[string]int // of the inputs
	spellings map[string]int // of the letters
	named     bool
	brackets  int
	// finiteBranch and doubtfulPlus are places, as values of Rest.
	finiteBranch, doubtfulPlus string
	// plusRepeats records evidence that the writer does not use + for union.
	plusRepeats bool
}

// sized accounts for the operand that a part has just gained.
func (p *parser) sized(whole *part) *part {
	if whole.size > MaxSize {
		p.Failf("written out, the expression is longer than the limit of %d", MaxSize)
		whole.size = 0
	}
	whole.depth = max(whole.depth, whole.operands[len(whole.operands)-1].depth)
	return whole
}

func (p *parser) union() *part {
	whole, finiteBranch := &part{op: union}, ""
	for more := true; more; more = p.Take("|", "∪") {
		start := p.Rest
		branch := p.sequence()
		if branch.finite && !whole.finite {
			finiteBranch = start
			if branch.infinite {
				finiteBranch = p.finiteBranch
			}
		}
		whole.operands, whole.size = append(whole.operands, branch), whole.size+branch.size+1
		whole.finite, whole.infinite, whole.reads = whole.finite || branch.finite, whole.infinite || branch.infinite, whole.reads || branch.reads
		p.sized(whole)
	}
	p.finiteBranch = finiteBranch
	if len(whole.operands) == 1 {
		return whole.operands[0]
	}
	p.plusRepeats = true
	return whole
}

func (p *parser) operandFollows() bool {
	next := func(spelling string) bool { return strings.HasPrefix(p.Rest, spelling) }
	return p.Rest != "" && strings.IndexByte("|)*+?{^", p.Rest[0]) < 0 && !next("∪") && !slices.ContainsFunc(scan.Omegas(), next)
}

const afterOmega = "nothing can follow or repeat a part with ^w, which goes on forever"

func (p *parser) sequence() *part {
	whole := &part{op: sequence}
	for more := true; more; more = p.Take("·", "⋅") || p.operandFollows() {
		if whole.infinite {
			p.Failf(afterOmega)
		}
		last := p.repeated()
		whole.operands, whole.size = append(whole.operands, last), whole.size+last.size
		whole.finite, whole.infinite, whole.reads = last.finite, last.infinite, whole.reads || last.reads
		p.sized(whole)
	}
	return whole
}

// repeated reads an operand with its postfix operators.
func (p *parser) repeated() *part {
	start := p.Rest
	body := p.operand()
	for {
		place := p.Rest
		whole := part{op: repeat, most: unbounded, finite: true, depth: body.depth + 1}
		switch {
		case p.Take("*", "^*"):
		case p.Take("+"):
			whole.least = 1
			p.judgePlus(start, place, body)
		case p.Take("?"):
			whole.most = 1
		case p.Take("{"):
			whole.least, whole.most = p.counts()
		case p.Take(scan.Omegas()...):
			whole.op, whole.finite, whole.infinite = forever, false, true
			if !body.reads {
				p.FailAt(place, "^w repeats only the empty word here, which makes no stream")
			}
		case p.Take("^"):
			p.Unexpected("w after ^")
		default:
			return body
		}
		if body.infinite {
			p.FailAt(place, afterOmega)
		}
		if whole.depth > scan.MaxDepth {
			p.Failf("nested deeper than the limit of %d", scan.MaxDepth)
		}
		whole.operands, whole.reads = []*part{body}, body.reads && whole.most != 0
		whole.size = (body.size + 1) * max(whole.least, whole.most, 1)
		body = p.sized(new(whole))
	}
}

// judgePlus looks for signs that a + just read, after the body that began at start, means union.
func (p *parser) judgePlus(start, place string, body *part) {
	before := start[:len(start)-len(place)]
	switch {
	case !p.operandFollows():
		p.plusRepeats = true
	case body.infinite || body.op == repeat && body.most == unbounded || strings.TrimSpace(before) != before:
		p.failPlus(place)
	case p.brackets > 0 && p.doubtfulPlus == "" && len(place) == len(p.Rest)+1:
		p.doubtfulPlus = place
	}
}

func (p *parser) failPlus(place string) {
	p.FailAt(place, "this + looks like a union, which is written |; for one or more, write {1,} or put a space only after the +")
}

func (p *parser) counts() (least, most int) {
	least, found := p.Count(MaxSize)
	if !found {
		p.Unexpected("a count, as in {3} or {1,3}")
	}
	most = least
	if p.Take(",") {
		if most, found = p.Count(MaxSize); !found {
			most = unbounded
		} else if most < least {
			p.Failf("the counts of {%d,%d} are in the wrong order", least, most)
		}
	}
	p.Expect("}")
	return least, most
}

func (p *parser) operand() *part {
	start := p.Rest
	name, found := p.Quoted()
	if !found {
		for _, candidate := range p.alphabet {
			if len(candidate) > len(name) && strings.HasPrefix(p.Rest, candidate) {
				name, found = candidate, true
			}
		}
		p.Skip(len(name))
	}
	switch input, known := p.numbers[name]; {
	case found && known && input < len(p.alphabet):
		p.named = true
		return p.leaf(start, strconv.Quote(name), func() automata.Formula {
			return automata.Minterm(automata.MakeBits(len(p.alphabet), func(i int) bool { return i == input }))
		})
	case found:
		p.failName(start, name)
	case p.Take("0", "1"):
		p.positional = true
		return p.leaf(start, start[:1], func() automata.Formula { return automata.Literal(0, start[0] == '1') })
	case p.Take("."):
		return p.leaf(start, ".", automata.True)
	case p.Take("["):
		return p.guard(start)
	case p.Take("ε"):
	case p.Take("("):
		if !p.Take(")") {
			return p.group()
		}
	case p.Word("") != "" && p.operandFollows() && scan.Advice(p.Rest) == "":
		p.failName(start, p.Word(""))
	default:
		p.Unexpected("a letter or a bracket")
	}
	return &part{op: sequence, size: 1, finite: true}
}

func (p *parser) failName(place, name string) {
	if len(p.alphabet) > 0 {
		p.FailAt(place, "%w", suggest.Unknown("letter", name, p.alphabet))
	}
	if name == "w" || name == "omega" {
		p.FailAt(place, "a bare name needs an alphabet; did you mean ^w?")
	}
	p.FailAt(place, "a bare name needs an alphabet, which --alphabet gives; for the letters in which %.30q is 1, write [%.30s]", name, scan.Name(name))
}

func (p *parser) group() *part {
	p.Enter()
	defer p.Leave()
	p.brackets++
	inner := p.union()
	p.brackets--
	p.Expect(")")
	return inner
}

// guard reads the rest of a formula in square brackets.
func (p *parser) guard(start string) *part {
	inside := p.Rest
	for p.Rest != "" && p.Rest[0] != ']' {
		if _, quoted := p.Quoted(); !quoted && p.Rest != "" {
			p.Skip(1)
		}
	}
	text := inside[:len(inside)-len(p.Rest)]
	p.Expect("]")
	return p.leaf(start, "["+text, func() automata.Formula {
		for s := scan.New(text); s.Kind != scan.End; s.Next() {
			if _, known := p.numbers[s.Text]; s.Kind == scan.Number && !known {
				p.FailAt(start, "square brackets hold a formula, which is made of names; write [u] for a bit that is 1 and [!u] for one that is 0")
			}
		}
		formula, err := automata.ParseFormula(text, func(name string) (int, error) {
			p.named = true
			return p.input(name), nil
		})
		if err != nil {
			p.FailAt(start, "%w", err)
		}
		return formula
	})
}

func (p *parser) leaf(start, spelling string, formula func() automata.Formula) *part {
	index, known := p.spellings[spelling]
	if !known {
		index = len(p.letters)
		p.spellings[spelling], p.letters = index, append(p.letters, formula())
	}
	if p.named && p.positional {
		p.FailAt(start, "bits and names cannot be mixed; write [u] for 1 and [!u] for 0")
	}
	return &part{op: letter, letter: index, size: 1, finite: true, reads: true}
}

func (p *parser) input(name string) int {
	if _, known := p.numbers[name]; !known {
		if len(p.inputs) == automata.MaxInputs {
			p.Failf("the expression has more than the limit of %d names", automata.MaxInputs)
		}
		p.numbers[name], p.inputs = len(p.inputs), append(p.inputs, name)
	}
	return p.numbers[name]
}
