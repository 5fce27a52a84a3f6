// Package automata holds what every model of infinite streams shares: letters and lassos, Boolean
// formulas, acceptance conditions, and finite ω-automata with their algorithms.
//
// Every acceptance condition is reduced to one form. Each step of a run carries Marks, and an
// Acceptance judges the set of marks that recur. A Muller table stays a table throughout.
//
// Values of this package are not changed once built, so they may be shared between goroutines.
package automata
