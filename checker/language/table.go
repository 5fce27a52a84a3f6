package language

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Table is a set whose rows are listed, the last of them repeating. It is clopen.
type Table struct {
	letters
	// Rows has at least one row.
	Rows [][]automata.Word
}

// NewTable returns the table of these rows, of which there must be one.
func NewTable(inputs []string, rows [][]automata.Word) *Table { return &Table{inputs, rows} }

func (t *Table) row(i int) []automata.Word { return t.Rows[min(i, len(t.Rows)-1)] }

// Entry returns a prefix of a row.
func (t *Table) Entry(_ context.Context, row, column int) (automata.Word, bool, error) {
	if column >= t.Columns(row) {
		return nil, false, nil
	}
	return t.row(row)[column], true, nil
}

// Columns returns the length of a row.
func (t *Table) Columns(row int) int { return len(t.row(row)) }

// Encode writes the key `table`.
func (t *Table) Encode(w *yamldoc.Writer) {
	rows := make([]yamldoc.Value, len(t.Rows))
	for i, row := range t.Rows {
		prefixes := make([]yamldoc.Value, len(row))
		for j, prefix := range row {
			prefixes[j] = yamldoc.Quoted(bitsOf(prefix))
		}
		rows[i] = yamldoc.List(prefixes...)
	}
	w.Field("table", yamldoc.List(rows...))
}

func bitsOf(word automata.Word) string { return strings.ReplaceAll(word.String(), " ", "") }

// parsePrefix cuts a string of bits into letters.
func parsePrefix(bits string, width int) (automata.Word, error) {
	switch {
	case bits == "":
		return nil, nil
	case strings.Trim(bits, "01") != "":
		return nil, fmt.Errorf("the prefix %.40q has a character other than 0 and 1", bits)
	case width == 0 || len(bits)%width != 0:
		return nil, fmt.Errorf("the prefix %.40q has the wrong width: a letter has %d bits, one for each input, and %d bits make no whole number of letters", bits, width, len(bits))
	}
	word := make(automata.Word, len(bits)/width)
	for t := range word {
		word[t] = automata.Letter(bits[t*width : (t+1)*width])
	}
	return word, nil
}

// Automaton returns the trie of the prefixes, cut off where every row is passed.
func (t *Table) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	type entry struct {
		row  int
		rest automata.Word
	}
	// A node holds what is left of the prefixes that still match, in the rows that are still to pass.
	type node struct {
		entries  []entry
		openRows int
	}
	e, nodes := automata.NewExplorer[node](ctx, t.letters, automata.Acceptance{}, memory), uint64(0)
	reach := func(n node) int32 {
		passed := map[int]bool{}
		for _, entry := range n.entries {
			if len(entry.rest) == 0 {
				passed[entry.row] = true
			}
		}
		n.entries, n.openRows = slices.DeleteFunc(n.entries, func(e entry) bool { return passed[e.row] }), n.openRows-len(passed)
		var key []byte
		nodes++
		if n.openRows > 0 {
			key = binary.AppendUvarint(nil, nodes)
		}
		return e.Reach(key, func() node { return n })
	}
	root := node{openRows: len(t.Rows)}
	for i, row := range t.Rows {
		for _, prefix := range row {
			root.entries = append(root.entries, entry{i, prefix})
		}
	}
	e.Start = []int32{reach(root)}
	return e.Run(func(n node) error {
		if n.openRows == 0 {
			e.AddEdge(automata.True().Diagram(e.Letters), reach(n), e.MarkSet(nil))
		}
		var order []automata.Letter
		children := map[automata.Letter][]entry{}
		for _, first := range n.entries {
			letter := first.rest[0]
			if children[letter] == nil {
				order = append(order, letter)
			}
			children[letter] = append(children[letter], entry{first.row, first.rest[1:]})
		}
		for _, letter := range order {
			e.AddEdge(automata.Minterm(letter).Diagram(e.Letters), reach(node{children[letter], n.openRows}), e.MarkSet(nil))
		}
		return nil
	})
}
