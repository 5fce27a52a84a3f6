package report

import (
	"strconv"

	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// ListedPrefix is a prefix in the code of a set, with the rows that it belongs to.
type ListedPrefix struct {
	FirstRow int    `json:"first_row"`
	Row      int    `json:"row"`
	Prefix   string `json:"prefix"`
	// Digits counts those that must be read to come to it.
	Digits int `json:"digits"`
}

// PrefixOf words an entry of a code.
func PrefixOf(entry pi2.Entry) ListedPrefix {
	return ListedPrefix{entry.FirstRow, entry.Row, entry.Prefix.String(), entry.End}
}

// Columns gives the rows and the prefix, for a person.
func (p ListedPrefix) Columns() (rows, prefix string) {
	rows = strconv.Itoa(p.Row)
	if p.FirstRow < p.Row {
		rows = strconv.Itoa(p.FirstRow) + "-" + rows
	}
	if p.Prefix == "" {
		return rows, "(empty)"
	}
	return rows, display.Abridged(p.Prefix)
}
