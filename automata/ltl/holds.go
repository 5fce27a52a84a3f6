package ltl

import (
	"math/bits"

	"github.com/omeganet/omeganet/automata"
)

// Holds reports whether the stream, whose letters have a bit for each of the Inputs, satisfies the
// formula. It computes the truth of every subformula at every position, 64 positions at a time.
func (f *Formula) Holds(lasso automata.Lasso) bool {
	size := lasso.Size()
	words := (size + 63) / 64
	var small [128]uint64
	table := small[:]
	if needed := (len(f.nodes) + 1) * words; needed > len(table) {
		table = make([]uint64, needed)
	}
	row := func(index int) truth { return table[index*words : (index+1)*words] }
	loop, spare := len(lasso.Cycle)-1, row(len(f.nodes))
	for index := range f.nodes {
		n, value := &f.nodes[index], row(index)
		switch n.op {
		case opFalse:
		case opTrue:
			value.negate()
		case opAtom:
			for position := range size {
				if bit := size - 1 - position; lasso.At(position).Has(n.input) {
					value[bit/64] |= 1 << (bit % 64)
				}
			}
		case opNot:
			copy(value, row(n.operands[0]))
			value.negate()
		case opNext, opEventually:
			copy(value, row(n.operands[0]))
			value.sometime(n.from, n.to, loop, spare)
		case opAlways:
			copy(value, row(n.operands[0]))
			value.negate()
			value.sometime(n.from, n.to, loop, spare)
			value.negate()
		default:
			copy(value, row(n.operands[0]))
			for _, operand := range n.operands[1:] {
				copy(spare, row(operand))
				value.combine(n.op, spare, loop)
			}
		}
	}
	return row(len(f.nodes)-1).at(size-1) == 1
}

// truth has a bit for each position of a lasso, the last position lowest, so that the future flows
// upward as a carry does. The position after bit 0 is the bit called loop. Bits above the first
// position mean nothing.
type truth []uint64

func (t truth) at(bit int) uint64 { return t[bit/64] >> (bit % 64) & 1 }

func (t truth) negate() {
	for i := range t {
		t[i] = ^t[i]
	}
}

// combine makes t into "t op right", and may spoil right.
func (t truth) combine(op operator, right truth, loop int) {
	switch op {
	case opUntil, opWeakUntil:
		t.until(right, loop, op == opWeakUntil)
	case opRelease, opStrongRelease:
		t.negate()
		right.negate()
		t.until(right, loop, op == opStrongRelease)
		t.negate()
	default:
		for i, word := range right {
			switch op {
			case opAnd:
				t[i] &= word
			case opOr:
				t[i] |= word
			case opXor:
				t[i] ^= word
			case opImplies:
				t[i] = ^t[i] | word
			case opEquivalent:
				t[i] ^= ^word
			}
		}
	}
}

// until solves value = goal | t & X value, which is how an adder carries. A first trip round the
// cycle, which assumes the value weak beyond its end, settles the value at its start.
func (t truth) until(goal truth, loop int, weak bool) {
	step := func(i int, carry uint64) (value, carryOut uint64) {
		either := t[i] | goal[i]
		sum, carryOut := bits.Add64(either, goal[i], carry)
		return goal[i] | t[i]&(sum^either^goal[i]), carryOut
	}
	var value, carry uint64
	if weak {
		carry = 1
	}
	for i := 0; i <= loop/64; i++ {
		value, carry = step(i, carry)
	}
	carry = value >> (loop % 64) & 1
	for i := range t {
		t[i], carry = step(i, carry)
	}
}

// sometime makes t into F[from:to] t.
func (t truth) sometime(from, to, loop int, spare truth) {
	if to == unbounded {
		copy(spare, t)
		clear(t)
		t.negate()
		t.until(spare, loop, false)
	}
	for step := from; step < to; step++ {
		copy(spare, t)
		spare.next(loop)
		t.combine(opOr, spare, loop)
	}
	for range from {
		t.next(loop)
	}
}

func (t truth) next(loop int) {
	carry := t.at(loop)
	for i, word := range t {
		t[i], carry = word<<1|carry, word>>63
	}
}
