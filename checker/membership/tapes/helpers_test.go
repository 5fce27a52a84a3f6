package tapes

import (
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// noInput is the only stream of a machine without inputs.
var noInput = automata.Lasso{Cycle: automata.Word{""}}

// beaver builds a machine from its bbchallenge code. Z is a state with no rules.
func beaver(t testing.TB, code, accept string) *turing.Machine {
	text := "kind: machine\ntapes: [t]\nstart: A\naccept: " + accept + "\nstates:\n  Z: []\n"
	symbols := "_123"
	for state, row := range strings.Split(code, "_") {
		text += "  " + string(rune('A'+state)) + ":\n"
		for read := range len(row) / 3 {
			cell := row[3*read:]
			text += "    - {read: {t: " + symbols[read:read+1] + "}, write: {t: " + string(symbols[cell[0]-'0']) +
				"}, move: {t: " + cell[1:2] + "}, goto: " + cell[2:3] + "}\n"
		}
	}
	return modeltest.Machine(t, text)
}
