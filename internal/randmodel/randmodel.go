// Package randmodel makes seeded random models and streams, for tests and self-checks.
//
// Generators draw from a Source, which is a *rand.Rand for measurements and a rapid test for
// property tests, so that failures shrink. A smaller draw gives a simpler model.
package randmodel

import (
	"fmt"
	"math/rand/v2"

	"github.com/omeganet/omeganet/automata"
)

// Source draws numbers in [0, n).
type Source interface{ IntN(n int) int }

// Seeded returns the same Source for the same seed.
func Seeded(seed uint64) Source { return rand.New(rand.NewPCG(seed, 0)) }

// Between draws from least to most, both included.
func Between(r Source, least, most int) int { return least + r.IntN(most-least+1) }

// OneIn is true once in n draws.
func OneIn(r Source, n int) bool { return r.IntN(n) == n-1 }

// Names returns stem0, stem1, ….
func Names(stem string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(stem, i)
	}
	return names
}

// Bits draws a letter or Boolean state.
func Bits(r Source, width int) automata.Bits {
	return automata.MakeBits(width, func(int) bool { return OneIn(r, 2) })
}

// Word draws a word of exactly that length.
func Word(r Source, width, length int) automata.Word {
	word := make(automata.Word, length)
	for i := range word {
		word[i] = Bits(r, width)
	}
	return word
}

// Lasso draws a lasso of at most that size.
func Lasso(r Source, width, maxSize int) automata.Lasso {
	size := Between(r, 1, maxSize)
	prefix := r.IntN(size)
	return automata.Lasso{Prefix: Word(r, width, prefix), Cycle: Word(r, width, size-prefix)}
}

// Formula draws a formula over that many variables.
func Formula(r Source, variables, depth int) automata.Formula {
	if variables == 0 {
		return automata.True()
	}
	if depth == 0 || r.IntN(3) == 0 {
		return automata.Literal(r.IntN(variables), !OneIn(r, 2))
	}
	left, right := Formula(r, variables, depth-1), Formula(r, variables, depth-1)
	return []automata.Formula{automata.And(left, right), automata.Or(left, right), automata.Not(automata.And(left, right))}[r.IntN(3)]
}

// condition draws a Fin/Inf formula or, one time in four, a Muller table of drawn states.
func condition[State comparable](r Source, variables int, draw func() State, describe func(State) automata.Formula) automata.Condition {
	if OneIn(r, 4) {
		rows := make([][]State, Between(r, 1, 4))
		for i := range rows {
			for range Between(r, 1, 3) {
				rows[i] = append(rows[i], draw())
			}
		}
		return automata.TableCondition(rows, describe)
	}
	atoms := make([]automata.Formula, Between(r, 1, 3))
	for i := range atoms {
		atoms[i] = Formula(r, variables, 1)
	}
	return automata.FormulaCondition(Formula(r, len(atoms), 2), atoms)
}
