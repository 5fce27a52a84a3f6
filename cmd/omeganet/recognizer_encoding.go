package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

const (
	// shownDigits is how much of a weight is printed.
	shownDigits = 64
	// searchedDigits is how far into an endless code the first prefixes are looked for.
	searchedDigits = 1 << 14
)

// encoding is the start of one set's weight, and what it decodes to.
type encoding struct {
	Name string `json:"name"`
	// Digits are in base 4, or are an evolving weight's first values.
	Digits   string                `json:"digits"`
	Prefixes []report.ListedPrefix `json:"prefixes"`
	// A cut has the number of prefixes that survive it, and the last of them if any does.
	Surviving *int                 `json:"surviving,omitempty"`
	Last      *report.ListedPrefix `json:"last,omitempty"`
	// decoded counts the digits that were looked at.
	decoded int
}

func (r recognizerReport) encodingOf(ctx context.Context, recognizer omeganet.Recognizer, set int, prefixes uint) (encoding, error) {
	if r.Bits != nil {
		return r.decode(ctx, recognizer, set, *r.Bits, prefixes)
	}
	for digits := shownDigits; ; digits *= 2 {
		shown, err := r.decode(ctx, recognizer, set, 2*digits, prefixes)
		if err != nil || uint(len(shown.Prefixes)) == prefixes || digits >= searchedDigits {
			shown.Surviving, shown.Last = nil, nil
			return shown, err
		}
	}
}

func (r recognizerReport) decode(ctx context.Context, recognizer omeganet.Recognizer, set, weightBits int, prefixes uint) (encoding, error) {
	code, err := recognizer.Surviving(ctx, set, weightBits)
	shown := encoding{Name: recognizer.Language.Names[set], Prefixes: []report.ListedPrefix{}, Surviving: new(int), decoded: len(code)}
	digit := map[bool]string{false: "1", true: "3"}
	if r.Weights == weightKinds[theorem2.Evolving] {
		digit = map[bool]string{false: "0", true: "1"}
	}
	for _, bit := range code[:min(len(code), shownDigits)] {
		shown.Digits += digit[bit]
	}
	var last pi2.Entry
	for last = range pi2.Decode(len(recognizer.Language.Inputs), code) {
		if *shown.Surviving++; uint(len(shown.Prefixes)) < prefixes {
			shown.Prefixes = append(shown.Prefixes, report.PrefixOf(last))
		}
	}
	if *shown.Surviving > 0 {
		shown.Last = new(report.PrefixOf(last))
	}
	return shown, cmp.Or(err, ctx.Err())
}

func (e encoding) print(out *display.Printer, weights string) {
	digits, prefixes := e.Digits, e.Prefixes
	if e.Surviving == nil || e.decoded > len(digits) {
		digits += "..."
	}
	if weights != weightKinds[theorem2.Evolving] {
		digits = fmt.Sprintf("0.%s in base 4", cmp.Or(digits, "0"))
	}
	out.Printf("\n%s: %s\n", display.Printable(e.Name), digits)
	switch {
	case e.Surviving != nil:
		out.Printf("prefixes that survive in its %s: %d\n", display.Count(e.decoded, "digit"), *e.Surviving)
		if *e.Surviving > len(prefixes) {
			prefixes = append(prefixes[:len(prefixes):len(prefixes)], *e.Last)
		}
	case len(prefixes) == 0 && e.decoded >= searchedDigits:
		out.Printf("no prefix in its first %d digits\n", e.decoded)
	}
	var rows [][]string
	for i, p := range prefixes {
		if i == len(e.Prefixes) && *e.Surviving > len(prefixes) {
			rows = append(rows, []string{"...", "", ""})
		}
		inRows, prefix := p.Columns()
		rows = append(rows, []string{strconv.Itoa(p.Digits), inRows, prefix})
	}
	if len(rows) > 0 {
		out.Table([]string{"digits", "rows", "prefix"}, len(rows), func(i int) []string { return rows[i] })
	}
}
