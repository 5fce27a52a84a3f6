package pi2

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// Lag is how far the code runs behind the stream: Machine expects bit t of the code beside letter t + Lag.
// It is the time that a network needs to get the first digit out of a real weight.
const Lag = 2

// The states of Machine that do not depend on the width.
const (
	start = iota
	// Pulse is entered once for each row passed, and left at the next step.
	Pulse
	// Spent is entered when the code turns into zeros, and never left.
	Spent
	fill    // goes back from the cursor's row to the due row, marking those between as met
	sweep   // passes the rows that are met, up to the first that is not
	retrace // returns to the cursor's row
	pour    // turns the inbox over onto pending
	fixedStates
)

// The tapes. From its start to its head and beyond, stream holds the first bits of the stream. The later ones that
// have arrived are in pending, the earliest on top, and then in inbox, the latest on top.
const (
	inbox = iota
	pending
	// stream's head is past the bits in which the cursor agrees with the stream.
	stream
	// astray's head is as far from home as the cursor has bits from its first wrong one on.
	astray
	// rows has a cell for each row, and between instructions its head is on the cursor's.
	rows
)

// The symbols of the first three tapes, of astray, and of rows.
const (
	zero, one = turing.Symbol(1), turing.Symbol(2)
	home      = turing.Symbol(1)

	passed = turing.Symbol(1)
	due    = turing.Symbol(2) // the first row not passed
	met    = turing.Symbol(3) // a later row, in which a prefix of the stream has been listed
	here   = turing.Symbol(4) // the cursor's row, while the head is away
)

// Machine returns Algorithm 1 of Cabessa and Villa for letters of some width. Its inputs are the stream's, and then
// the code's bit. It is the same for every set.
//
// It obeys the code as it reads it. Between instructions it has entered Pulse n times, where n is the first row in
// which no prefix of the stream has been listed. So given a set's code it enters Pulse once for each row passed, and
// accepts just the streams of the set. It never halts, and takes finitely many steps over each letter.
func Machine(width int) *turing.Machine {
	bits := []string{turing.BlankName, "0", "1"}
	t := table{width: width, Machine: &turing.Machine{
		Tapes: []turing.Tape{
			{Name: "inbox", Symbols: bits}, {Name: "pending", Symbols: bits}, {Name: "stream", Symbols: bits},
			{Name: "astray", Symbols: []string{turing.BlankName, "home"}},
			{Name: "rows", Symbols: []string{turing.BlankName, "passed", "due", "met", "here"}},
		},
		States: make([]turing.State, fixedStates),
		Accept: automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(Pulse)}),
	}}
	for i := range width {
		t.Inputs = append(t.Inputs, "in"+strconv.Itoa(i+1))
	}
	t.Inputs = append(t.Inputs, "code")
	t.addFixedStates()
	for letter := range Lag {
		t.addReader("lag"+strconv.Itoa(letter+1), nil, []turing.Rule{goTo(t.reader(letter + 1))})
	}
	for zeros := range spentAfter {
		t.addInstruction(Instruction(zeros))
	}
	return t.Machine
}

// StepsWithin returns a number of steps in which Machine, on any stream, looks at no more than the first bits of its
// code. Beyond the first step, it takes at least LetterBits steps over a letter and looks at the code in the last.
func StepsWithin(width, bits int) int { return LetterBits(width) * (Lag + bits + 1) }

type table struct {
	*turing.Machine
	width int
}

// reader returns the first state of the n-th call of addReader.
func (t table) reader(n int) int { return fixedStates + n*LetterBits(t.width) }

// after returns the state that has read that many zeros of an instruction.
func (t table) after(zeros int) int {
	if zeros == spentAfter {
		return Spent
	}
	return t.reader(Lag + zeros)
}

func (t table) addFixedStates() {
	define := func(state int, name string, rules ...turing.Rule) {
		for i := range rules {
			rules[i].Stay = true
		}
		t.States[state] = turing.State{Name: name, Rules: rules}
	}
	define(start, "start", goTo(t.reader(0), on(astray, turing.Any, home, turing.Still), on(rows, turing.Any, due, turing.Still)))
	define(Pulse, "pulse", goTo(sweep))
	define(Spent, "spent", goTo(Spent))
	define(fill, "fill",
		goTo(Pulse, on(rows, due, passed, turing.Right)),
		goTo(fill, on(rows, turing.Any, met, turing.Left)))
	define(sweep, "sweep",
		goTo(Pulse, on(rows, met, passed, turing.Right)),
		goTo(Pulse, on(rows, here, turing.Keep, turing.Right)),
		goTo(retrace, on(rows, turing.Any, due, turing.Left)))
	define(retrace, "retrace",
		goTo(t.after(0), on(rows, here, passed, turing.Still)),
		goTo(retrace, move(rows, turing.Left)))
	define(pour, "pour",
		goTo(pour, on(inbox, zero, turing.Blank, turing.Left), push(pending, zero)),
		goTo(pour, on(inbox, one, turing.Blank, turing.Left), push(pending, one)),
		goTo(t.after(int(ExtendZero)), move(pending, turing.Left)))
}

// addInstruction adds the states that have read an instruction's zeros. On a one they obey it.
func (t table) addInstruction(instruction Instruction) {
	var first []turing.Rule
	if instruction == ExtendZero {
		// Both ways to extend come through here, with more bits saved than the cursor has.
		first = []turing.Rule{
			goTo(t.after(int(instruction)), on(pending, zero, turing.Blank, turing.Left), on(stream, turing.Blank, zero, turing.Still)),
			goTo(t.after(int(instruction)), on(pending, one, turing.Blank, turing.Left), on(stream, turing.Blank, one, turing.Still)),
			goTo(pour, move(inbox, turing.Left), sees(stream, turing.Blank)),
		}
	}
	another := goTo(t.after(int(instruction) + 1))
	another.When = automata.Literal(t.width, false)
	t.addReader("zeros"+strconv.Itoa(int(instruction)), first, append([]turing.Rule{another}, t.obey(instruction)...))
}

func (t table) obey(instruction Instruction) []turing.Rule {
	next, agrees := t.after(0), sees(astray, home)
	// Either way to list does nothing for a row that is passed, and passes the row that is due.
	listing := func(laterRow turing.Rule) []turing.Rule {
		return []turing.Rule{
			goTo(next, sees(rows, passed)),
			goTo(Pulse, agrees, on(rows, due, here, turing.Right)),
			laterRow,
			goTo(next),
		}
	}
	switch instruction {
	case Shorten:
		return []turing.Rule{goTo(next, move(stream, turing.Left), agrees), goTo(next, move(astray, turing.Left))}
	case ExtendZero, ExtendOne:
		bit := zero + turing.Symbol(instruction-ExtendZero)
		return []turing.Rule{goTo(next, on(stream, bit, turing.Keep, turing.Right), agrees), goTo(next, move(astray, turing.Right))}
	case ListUpTo:
		return listing(goTo(fill, agrees, on(rows, turing.Any, here, turing.Left)))
	case List:
		return listing(goTo(next, agrees, on(rows, turing.Any, met, turing.Still)))
	case NextRow:
		return []turing.Rule{goTo(next, move(rows, turing.Right))}
	case PreviousRow:
		return []turing.Rule{goTo(next, move(rows, turing.Left))}
	}
	return []turing.Rule{goTo(next)}
}

// addReader adds a state for each bit of a letter, which pushes that bit on the inbox. The first state tries the rules
// first, which leave the letter unread. The last also takes one of the rules last, and moves to the next letter.
func (t table) addReader(name string, first, last []turing.Rule) {
	for i := range first {
		first[i].Stay = true
	}
	for bit := range LetterBits(t.width) {
		state, then := turing.State{Name: name, Rules: first}, last
		if bit > 0 {
			state = turing.State{Name: name + "_bit" + strconv.Itoa(bit+1)}
		}
		if bit+1 < t.width {
			then = []turing.Rule{{Stay: true, Goto: len(t.States) + 1}}
		}
		for _, rule := range then {
			if t.width > 0 {
				state.Rules = append(state.Rules, saving(rule, automata.Var(bit), one))
			}
			state.Rules = append(state.Rules, saving(rule, automata.True(), zero))
		}
		t.States = append(t.States, state)
	}
}

func saving(rule turing.Rule, when automata.Formula, bit turing.Symbol) turing.Rule {
	rule.When = automata.And(rule.When, when)
	rule.Actions = append([]turing.Action{push(inbox, bit)}, rule.Actions...)
	return rule
}

func goTo(state int, actions ...turing.Action) turing.Rule {
	slices.SortFunc(actions, func(a, b turing.Action) int { return cmp.Compare(a.Tape, b.Tape) })
	return turing.Rule{Goto: state, Actions: actions}
}

func on(tape int, read, write turing.Symbol, move turing.Move) turing.Action {
	return turing.Action{Tape: tape, Read: read, Write: write, Move: move}
}

func sees(tape int, symbol turing.Symbol) turing.Action {
	return on(tape, symbol, turing.Keep, turing.Still)
}

func move(tape int, way turing.Move) turing.Action { return on(tape, turing.Any, turing.Keep, way) }

func push(tape int, symbol turing.Symbol) turing.Action {
	return on(tape, turing.Any, symbol, turing.Right)
}

// Beside returns the letter that Machine is given at some time, with these first bits of a code and then zeros.
func Beside(letter automata.Letter, code []bool, time int) automata.Letter {
	if at := time - Lag; at >= 0 && at < len(code) && code[at] {
		return letter + "1"
	}
	return letter + "0"
}
