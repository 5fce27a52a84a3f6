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

// NewTable returns the table of these rows, of which there must be at least one.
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

// tail is what is left of a prefix that still matches the stream.
type tail struct {
	row  int
	rest automata.Word
}

// trieNode holds the tails in the rows that are still to pass, and counts those rows.
type trieNode struct {
	tails    []tail
	openRows int
}

// withoutPassedRows drops each row in which a prefix has ended. It takes the tails over.
func (n trieNode) withoutPassedRows() trieNode {
	passed := map[int]bool{}
	for _, t := range n.tails {
		if len(t.rest) == 0 {
			passed[t.row] = true
		}
	}
	return trieNode{slices.DeleteFunc(n.tails, func(t tail) bool { return passed[t.row] }), n.openRows - len(passed)}
}

// branches returns the letters that begin a tail, in order of appearance, and the tails after each.
func (n trieNode) branches() (order []automata.Letter, after map[automata.Letter][]tail) {
	after = map[automata.Letter][]tail{}
	for _, t := range n.tails {
		letter := t.rest[0]
		if after[letter] == nil {
			order = append(order, letter)
		}
		after[letter] = append(after[letter], tail{t.row, t.rest[1:]})
	}
	return order, after
}

// Automaton returns the trie of the prefixes, cut off where every row is passed.
func (t *Table) Automaton(ctx context.Context, memory int) (*automata.Automaton, error) {
	e := automata.NewExplorer[trieNode](ctx, t.letters, automata.Acceptance{}, memory)
	var nodes uint64
	// The nodes with no open row share the empty key, and so one state. Any other is new.
	reach := func(n trieNode) int32 {
		n = n.withoutPassedRows()
		nodes++
		var key []byte
		if n.openRows > 0 {
			key = binary.AppendUvarint(nil, nodes)
		}
		return e.Reach(key, func() trieNode { return n })
	}
	root := trieNode{openRows: len(t.Rows)}
	for i, row := range t.Rows {
		for _, prefix := range row {
			root.tails = append(root.tails, tail{i, prefix})
		}
	}
	e.Start = []int32{reach(root)}
	return e.Run(func(n trieNode) error {
		if n.openRows == 0 {
			e.AddEdge(automata.True().Diagram(e.Letters), reach(n), e.MarkSet(nil))
		}
		order, after := n.branches()
		for _, letter := range order {
			e.AddEdge(automata.Minterm(letter).Diagram(e.Letters), reach(trieNode{after[letter], n.openRows}), e.MarkSet(nil))
		}
		return nil
	})
}
