package main

import (
	"context"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestACertificateWhoseCheckIsCutShortDoesNotFail(t *testing.T) {
	machine := modeltest.Must(omeganet.Open(t.Context(), "example:balance"))(t)
	network := modeltest.Must(machine.ToNetwork(t.Context()))(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, want := range map[context.Context]report.Standing{t.Context(): report.Passes, ended: report.Unchecked} {
		a := &app{out: display.NewPrinter(&strings.Builder{})}
		got, err := a.standingOf(ctx, "network", network)
		if got != want || (want == report.Unchecked) != (exitCodeOf(err) == exitUnknown) {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}
