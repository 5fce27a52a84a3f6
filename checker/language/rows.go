package language

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
)

// SearchedColumns is how far RowsPassed looks along a row that has no known end.
const SearchedColumns = 4096

// RowsPassed returns, for each t from 0 to the length of a word, how many rows from the first on its
// first t letters pass. A table counts only the rows that it lists. A family is searched through one
// row more than the word has letters, and to the first match in each, so its count may be too low.
func RowsPassed(ctx context.Context, set Set, word automata.Word) ([]int, error) {
	passed := make([]int, len(word)+1)
	var err error
	switch set := set.(type) {
	case *Table:
		err = passListed(ctx, set, len(set.Rows), word, passed)
	case pi2.Listed:
		err = passListed(ctx, set, len(word)+1, word, passed)
	case pi2.Often:
		err = passOften(ctx, set, word, passed)
	}
	for t := range word {
		passed[t+1] = max(passed[t+1], passed[t])
	}
	return passed, err
}

// passListed sets the counts at the times when they rise.
func passListed(ctx context.Context, set pi2.Listed, rows int, word automata.Word, passed []int) error {
	t := 0
	for row := range rows {
		length, err := match(ctx, set, row, word)
		if length > len(word) || err != nil {
			return err
		}
		t = max(t, length)
		passed[t] = row + 1
	}
	return nil
}

// match returns the length of a prefix of the word that is in the row, or else one more than the word's.
func match(ctx context.Context, set pi2.Listed, row int, word automata.Word) (int, error) {
	columns, shortest := set.Columns(row), len(word)+1
	endless := columns < 0
	if endless {
		columns = SearchedColumns
	}
	for column := range columns {
		prefix, present, err := set.Entry(ctx, row, column)
		if err != nil {
			return 0, err
		}
		if present && len(prefix) < shortest && slices.Equal(prefix, word[:len(prefix)]) {
			shortest = len(prefix)
			if endless {
				break
			}
		}
	}
	return shortest, ctx.Err()
}

// passOften is passListed where a prefix of n letters that holds is in rows 0 to n.
func passOften(ctx context.Context, set pi2.Often, word automata.Word, passed []int) error {
	prefix, err := set.Root(ctx)
	for t := 0; prefix != nil && err == nil; t++ {
		if prefix.Holds() {
			passed[t] = t + 1
		}
		if t == len(word) {
			break
		}
		if prefix, err = prefix.Extend(ctx, word[t]); err == nil {
			err = ctx.Err()
		}
	}
	return err
}
