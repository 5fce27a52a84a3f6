package report

import (
	"context"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// HOA returns an automaton's file, and its size in a few words.
func HOA(ctx context.Context, automaton *automata.Automaton) (text, size string, err error) {
	var file strings.Builder
	err = hoa.Write(ctx, &file, automaton)
	return file.String(), "an automaton of " + display.Count(automaton.Nodes(), "state"), err
}
