package main

import (
	"context"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestAnInterruptionAmongTheWeightsIsToldOnceAndIsNoError(t *testing.T) {
	model := modeltest.Must(omeganet.Open(t.Context(), "example:irrational"))(t).(*omeganet.Analog)
	acceptor := checker.NewAcceptor(modeltest.Must(model.Language(t.Context()))(t))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	var shown strings.Builder
	a := &app{out: display.NewPrinter(&shown)}
	if err := a.accepts(ended, acceptor, "(1)", model.Inputs()); err != nil || a.out.Flush() != nil || strings.Count(shown.String(), checker.Stopped(ended)) != 1 {
		t.Errorf("accepts: got %q, %v", shown.String(), err)
	}
	var result diffReport
	if err := (&diffRun{app: a, left: model.Net, right: model.Net}).onAllWords(ended, &result); err != nil || result.Verdict != "unknown" {
		t.Errorf("diff: got %+v, %v", result, err)
	}
}
