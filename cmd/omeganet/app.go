package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/omeganet/omeganet"
)

// app is what all commands share. A failed write to out shows when it is flushed.
type app struct {
	out     *bufio.Writer
	json    bool
	timeout timeLimit
	exit    int
	opener  omeganet.Opener
	// ahead waits for the files that readAhead has started on.
	ahead map[string]func() (omeganet.Model, error)
	// noCertificate has compiled models searched like any other.
	noCertificate bool
}

func (a *app) raise(exit int) { a.exit = max(a.exit, exit) }

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.out, format, args...) }

// report is an answer that can be printed for a person, or as JSON through its fields.
type report interface{ print(a *app) }

// show prints one answer at once, so that a long list of them can be watched.
func (a *app) show(r report) error {
	if err := a.write(r); err != nil {
		return err
	}
	return a.out.Flush()
}

func (a *app) write(r report) error {
	if long, isLong := r.(longReport); isLong && a.json {
		return a.writeLongJSON(long)
	}
	if a.json {
		return a.writeJSON(r)
	}
	r.print(a)
	return nil
}

func (a *app) writeJSON(object any) error { return newEncoder(a.out).Encode(object) }

func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
