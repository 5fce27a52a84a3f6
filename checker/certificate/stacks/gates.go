package stacks

import (
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// literal is a Boolean function: the number of a variable or a conjunction, or minus that number for
// its negation. Equal literals are equal functions. The converse fails, which keeps the cost linear.
type literal int

const (
	always literal = 1
	never  literal = -1
)

// formulas numbers the variables and conjunctions as they come.
type formulas struct {
	count        int
	variables    map[int]literal
	conjunctions map[string]literal
}

func (f *formulas) fresh() literal {
	f.count++
	return always + literal(f.count)
}

func (f *formulas) variable(i int) literal {
	if f.variables == nil {
		f.variables = map[int]literal{}
	}
	if f.variables[i] == 0 {
		f.variables[i] = f.fresh()
	}
	return f.variables[i]
}

// and ignores order, repeats and true, and sees that a literal and its negation make false.
func (f *formulas) and(args ...literal) literal {
	args = slices.DeleteFunc(slices.Clone(args), func(l literal) bool { return l == always })
	slices.Sort(args)
	args = slices.Compact(args)
	var key []byte
	for _, arg := range args {
		if _, opposed := slices.BinarySearch(args, -arg); opposed || arg == never {
			return never
		}
		key = binary.AppendVarint(key, int64(arg))
	}
	switch len(args) {
	case 0:
		return always
	case 1:
		return args[0]
	}
	if f.conjunctions == nil {
		f.conjunctions = map[string]literal{}
	}
	if f.conjunctions[string(key)] == 0 {
		f.conjunctions[string(key)] = f.fresh()
	}
	return f.conjunctions[string(key)]
}

func (f *formulas) or(args ...literal) literal {
	negated := make([]literal, len(args))
	for i, arg := range args {
		negated[i] = -arg
	}
	return -f.and(negated...)
}

func (f *formulas) of(formula automata.Formula) literal {
	return automata.Fold(formula, automata.Algebra[literal]{Var: f.variable, Not: func(l literal) literal { return -l }, And: f.and, Or: f.or})
}

// gate returns σ(bias + Σ weights[i]·args[i]), if that is a constant, a conjunction or a disjunction
// of the arguments, those with negative weights negated. It overwrites args.
func (f *formulas) gate(bias number, weights []number, args []literal) (_ literal, ok bool) {
	total, lightest := point(bias), number{}
	for i, w := range weights {
		total = total.plusTimes(w, anything())
		if w.sign() < 0 {
			w, args[i] = w.negated(), -args[i]
		}
		if i == 0 || w.compare(lightest) < 0 {
			lightest = w
		}
	}
	switch {
	case total.allOff():
		return never, true
	case total.allOn():
		return always, true
	case point(total.high).allOn() && point(total.high.minus(lightest)).allOff():
		return f.and(args...), true
	case point(total.low).allOff() && point(total.low.plus(lightest)).allOn():
		return f.or(args...), true
	}
	return never, false
}

// delayed says that from tick ready on, a cell is a function of the letter of age ticks ago. A
// constant has every age.
type delayed struct {
	function   literal
	age, ready int
}

func (d delayed) constant() bool { return d.function == always || d.function == never }

// checkLetters shows that the windows hold the bits of the right letters, at every boundary and a
// step before the first. The arriving cells read nothing else, so this needs no induction.
func (c *checker) checkLetters() {
	for cell, sum := range c.sums {
		if len(sum.inputs) > 0 && (cell >= c.hidden || c.roles[cell] != roleArriving) {
			c.failf("cell %q reads an input, and is not among the arriving cells", c.name(cell))
		}
	}
	known := make(map[int]delayed, len(c.arriving))
	for _, cell := range c.arriving {
		known[cell] = c.arrivingGate(cell, known)
		if c.stopped() {
			return
		}
	}
	boot := c.layout.Start - Period
	for i, track := range c.tracks {
		c.bits = append(c.bits, c.formulas.of(c.layout.Queue.Tracks[i].Bit))
		for j, cell := range track.window {
			if d := known[cell]; d.function != c.bits[i] || d.ready > boot || !d.constant() && d.age != boot-j {
				c.failf("the window cell %q is not the bit of track %d for the letter of %d ticks ago", c.name(cell), i+1, boot-j)
			}
		}
	}
}

func (c *checker) arrivingGate(cell int, known map[int]delayed) delayed {
	var result delayed
	var weights []number
	var args []literal
	read := func(w weight, arg delayed) {
		if !arg.constant() {
			if result.age != 0 && result.age != arg.age+1 {
				c.failf("the arriving cell %q mixes letters of different ages", c.name(cell))
			}
			result.age = arg.age + 1
		}
		result.ready = max(result.ready, arg.ready)
		weights, args = append(weights, w.value), append(args, arg.function)
	}
	for _, w := range c.sums[cell].inputs {
		read(w, delayed{function: c.formulas.variable(w.from)})
	}
	for _, w := range c.sums[cell].cells {
		arg, earlier := known[w.from]
		if !earlier {
			c.failf("the arriving cell %q reads %q, which is not an earlier one", c.name(cell), c.name(w.from))
		}
		read(w, arg)
	}
	function, ok := c.formulas.gate(c.sums[cell].bias, weights, args)
	if !ok {
		c.failf("the arriving cell %q is neither a conjunction nor a disjunction", c.name(cell))
	}
	result.function = function
	result.ready++
	return result
}
