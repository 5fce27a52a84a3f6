package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/textfile"
)

// app is what all commands share. A failed write to out shows when it is flushed.
type app struct {
	out     *bufio.Writer
	json    bool
	timeout timeLimit
	exit    int
}

func (a *app) raise(exit int) { a.exit = max(a.exit, exit) }

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.out, format, args...) }

// report is an answer that can be printed for a person, or as JSON through its fields.
type report interface{ print(a *app) }

// show prints one answer at once, so that a long list of them can be watched.
func (a *app) show(r report) error {
	if !a.json {
		r.print(a)
		return a.out.Flush()
	}
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return err
	}
	return a.out.Flush()
}

// open reads a model. A very short time-out is meant for the search, so it does not cut reading short.
func (a *app) open(ctx context.Context, source string) (omeganet.Model, error) {
	limit := a.timeout
	if limit != 0 {
		limit = max(limit, timeLimit(2*time.Second))
	}
	return finishInTime(ctx, limit, "reading "+printable(textfile.Name(source)), func(context.Context) (omeganet.Model, error) {
		return omeganet.Open(source)
	})
}

// openLanguage opens a model for questions about the streams that it accepts.
func (a *app) openLanguage(ctx context.Context, source string) (checker.Model, error) {
	model, err := a.open(ctx, source)
	if err != nil {
		return nil, err
	}
	language, err := model.Language()
	return language, about(source, err)
}

// about names the model in an error that has no line to point to.
func about(source string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", textfile.Name(source), err)
}
