package main

import (
	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// app is what all commands share.
type app struct {
	out     *display.Printer
	json    bool
	timeout limit.Time
	exit    int
	opener  omeganet.Opener
	// ahead waits for the files that readAhead has started on.
	ahead map[string]func() (omeganet.Model, error)
	// noCertificate has compiled models searched like any other.
	noCertificate bool
}

func (a *app) raise(exit int) { a.exit = max(a.exit, exit) }

// raiseFor raises the exit code to that of a verdict on a claim.
func (a *app) raiseFor(verdict checker.Verdict) {
	switch verdict {
	case checker.Refuted:
		a.raise(exitRefuted)
	case checker.Bounded:
		a.raise(exitBounded)
	case checker.Unknown:
		a.raise(exitUnknown)
	}
}

// show prints one answer at once, so that a long list of them can be watched.
func (a *app) show(r report.Report) error {
	if err := a.write(r); err != nil {
		return err
	}
	return a.out.Flush()
}

func (a *app) write(r report.Report) error {
	if a.json {
		return report.WriteJSON(a.out.Writer, r)
	}
	r.Print(a.out)
	return nil
}
