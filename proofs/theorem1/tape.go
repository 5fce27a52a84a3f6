package theorem1

import (
	"math/bits"
	"slices"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
)

// tape is one work tape: the scanned symbol, one-hot, and a stack on each side of it. Symbol number
// k has the digit 2k, so an empty stack is all blanks, and the gaps between digits let a single cell
// compare the top one exactly.
type tape struct {
	// The effects that a rule may have on the tape.
	left, right, writes *effect
	write               map[turing.Symbol]*effect
	// scanned is 1, in phase 0, for the symbol under the head.
	scanned map[turing.Symbol]signal
}

// mentionedSymbols returns, by tape, blank and the symbols that some rule reads or writes. No
// others survive in a machine's file.
func mentionedSymbols(m *turing.Machine) [][]turing.Symbol {
	symbols := make([][]turing.Symbol, len(m.Tapes))
	for _, state := range m.States {
		for _, rule := range state.Rules {
			for _, action := range rule.Actions {
				symbols[action.Tape] = append(symbols[action.Tape], max(action.Read, turing.Blank), max(action.Write, turing.Blank))
			}
		}
	}
	for i := range symbols {
		symbols[i] = append(symbols[i], turing.Blank)
		slices.Sort(symbols[i])
		symbols[i] = slices.Compact(symbols[i])
	}
	return symbols
}

// stack is the half of a tape on one side of the head.
type stack struct {
	name  string
	value *carried
	// atLeast[k] is 1, in phase 3, if the top symbol's number is k or more. The first and last
	// elements, which would be constant, are nil.
	atLeast []signal
}

func newStack(b *builder, name string, layout *stacks.Tape) *stack {
	s := &stack{name: name, value: b.carry(name), atLeast: make([]signal, len(layout.Symbols)+1)}
	for k := 1; k < len(layout.Symbols); k++ {
		s.atLeast[k] = b.cell(name+"_atleast_"+layout.Symbols[k].Name, 1-2*k, times(layout.Base, s.value[2]))
	}
	return s
}

// yields adds a cell that is 1 if the stack is popped and symbol number k was on top.
func (s *stack) yields(b *builder, name string, k int, pop signal) signal {
	bias := -1
	if k == 0 {
		bias = 0
	}
	return b.cell(name, bias, plus(s.atLeast[k]), minus(s.atLeast[k+1]), plus(pop))
}

// settle adds the outcomes of a step. Old and written are the digit to push, over the base.
func (s *stack) settle(b *builder, base int, pop, push, writes signal, old, written []term) stacks.Register {
	value := s.value[3]
	kept := b.cell(s.name+"_kept", 0, plus(value), minus(pop), minus(push))
	popped := b.cell(s.name+"_popped", -1, times(base, value), times(-2, slices.Concat(s.atLeast...)), plus(pop))
	pushedOld := b.cell(s.name+"_pushed_old", -1, fraction(1, base, value), plus(push), minus(writes))
	pushedNew := b.cell(s.name+"_pushed_new", -2, fraction(1, base, value), plus(push), plus(writes))
	b.feed(pushedOld, old...)
	b.feed(pushedNew, written...)
	return b.settle(s.value, kept, popped, pushedOld, pushedNew)
}

// newTape adds the cells and effects of a tape on which these symbols occur, and says where they are.
func newTape(b *builder, votes *ballot, source turing.Tape, symbols []turing.Symbol) (*tape, stacks.Tape) {
	// A power of two keeps every value of the network a binary fraction.
	layout := stacks.Tape{Name: source.Name, Base: 1 << bits.Len(uint(2*len(symbols)-1))}
	for _, symbol := range symbols {
		layout.Symbols = append(layout.Symbols, stacks.Symbol{Name: source.Symbols[symbol]})
	}
	t := &tape{
		left:    votes.effect(source.Name + "_left"),
		right:   votes.effect(source.Name + "_right"),
		writes:  votes.effect(source.Name + "_writes"),
		write:   map[turing.Symbol]*effect{},
		scanned: map[turing.Symbol]signal{},
	}
	layout.MovesLeft, layout.MovesRight, layout.Writes = t.left.name, t.right.name, t.writes.name
	name := "stacks_" + source.Name
	left, right := newStack(b, name+"_left", &layout), newStack(b, name+"_right", &layout)
	var old, written []term
	for k, symbol := range symbols {
		name := name + "_scans_" + source.Symbols[symbol]
		scanned := b.carry(name)
		write := votes.effect(source.Name + "_write_" + source.Symbols[symbol])
		layout.Symbols[k].Write = write.name
		layout.Symbols[k].Scanned = b.settle(scanned,
			b.cell(name+"_still", 0, plus(scanned[3]), minus(t.writes.taken), times(2, write.taken), times(-2, t.left.taken), times(-2, t.right.taken)),
			left.yields(b, name+"_from_left", k, t.left.taken),
			right.yields(b, name+"_from_right", k, t.right.taken))
		t.write[symbol], t.scanned[symbol] = write, scanned[0]
		old = append(old, fraction(2*k, layout.Base, scanned[3]))
		written = append(written, fraction(2*k, layout.Base, write.taken))
	}
	layout.Left = left.settle(b, layout.Base, t.left.taken, t.right.taken, t.writes.taken, old, written)
	layout.Right = right.settle(b, layout.Base, t.right.taken, t.left.taken, t.writes.taken, old, written)
	return t, layout
}

// effects returns what an action does.
func (t *tape) effects(action turing.Action) []*effect {
	var effects []*effect
	if action.Write != turing.Keep {
		effects = append(effects, t.writes, t.write[action.Write])
	}
	switch action.Move {
	case turing.Left:
		effects = append(effects, t.left)
	case turing.Right:
		effects = append(effects, t.right)
	}
	return effects
}
