package main

import (
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestManyStreamsAreAnsweredInOrder(t *testing.T) {
	var out strings.Builder
	a := &app{out: display.NewPrinter(&out), timeout: limit.DefaultTime}
	model := modeltest.Must(a.openLanguage(t.Context(), "example:pair-boolean"))(t)
	var streams []string
	for _, cycle := range automata.Alphabet(11) {
		streams = append(streams, "("+string(cycle)+")")
	}
	if err := a.acceptsAll(t.Context(), model, streams); err != nil || a.exit != exitRefuted {
		t.Fatalf("got %v and exit code %d", err, a.exit)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	if len(lines) != len(streams) {
		t.Fatalf("got %d lines for %d streams", len(lines), len(streams))
	}
	for i, stream := range streams {
		cycle, verdict := strings.Trim(stream, "()"), "rejected"
		if strings.Contains(cycle+cycle, "11") {
			verdict = "accepted"
		}
		if !strings.HasPrefix(lines[i], stream+"  "+verdict) {
			t.Fatalf("line %d is %q, want %s %s", i, lines[i], stream, verdict)
		}
	}
}
