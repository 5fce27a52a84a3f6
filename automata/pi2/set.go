// Package pi2 holds Π₂⁰ sets of streams, and the code by which one weight of a network stands for one.
//
// A set is given by rows of prefixes, p(i, j). A stream passes row i if it begins with one of that row's
// prefixes, and is in the set if it passes every row. Rows and columns count from 0.
package pi2

import (
	"context"

	"github.com/omeganet/omeganet/automata"
)

// Set is a Π₂⁰ set. It is also a Listed or an Often, and is safe for concurrent use.
type Set interface {
	// Width is the number of bits in a letter.
	Width() int
}

// Listed is a set whose prefixes are given one by one.
type Listed interface {
	Set
	// Entry returns p(row, column). If present is false there is none, which matches nothing.
	Entry(ctx context.Context, row, column int) (prefix automata.Word, present bool, err error)
	// Columns returns a count of columns past which a row has no entry, or −1 if none is known.
	Columns(row int) int
}

// Often is the set of streams of which infinitely many prefixes hold. Row i lists the prefixes of at
// least i letters that hold.
type Often interface {
	Set
	// Root returns the empty prefix.
	Root(ctx context.Context) (Prefix, error)
}

// Prefix is a finite word that an Often has judged. It does not change.
type Prefix interface {
	Holds() bool
	// Extend returns the prefix with one more letter, or nil if it is known that neither that prefix nor
	// any longer one holds.
	Extend(ctx context.Context, letter automata.Letter) (Prefix, error)
}
