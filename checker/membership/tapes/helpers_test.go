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

// beaver builds a machine from its bbchallenge code, with another condition.
func beaver(t testing.TB, code, accept string) *turing.Machine {
	text := modeltest.Must(turing.ParseBeaver(code))(t).String()
	return modeltest.Machine(t, text[:strings.Index(text, "accept:")]+"accept: "+accept+"\n")
}
