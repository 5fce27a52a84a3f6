package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// shownDigits is how much of a weight is printed.
const shownDigits = omeganet.MinDecodedDigits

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

func (r recognizerReport) encodingOf(ctx context.Context, recognizer omeganet.Recognizer, set, prefixes int) (shown encoding, err error) {
	var decoding omeganet.Decoding
	if r.Bits == nil {
		decoding, err = recognizer.DecodeStart(ctx, set, prefixes)
	} else {
		decoding, err = recognizer.DecodeCut(ctx, set, *r.Bits, prefixes)
		shown.Surviving = &decoding.Count
		if decoding.Count > 0 {
			shown.Last = new(report.PrefixOf(decoding.Last))
		}
	}
	shown.Name, shown.Digits, shown.decoded = recognizer.Language.Names[set], decoding.Digits(r.kind, shownDigits), len(decoding.Code)
	shown.Prefixes = make([]report.ListedPrefix, len(decoding.First))
	for i, entry := range decoding.First {
		shown.Prefixes[i] = report.PrefixOf(entry)
	}
	return shown, err
}

func (e encoding) print(out *display.Printer, weights theorem2.Weights) {
	digits, prefixes := e.Digits, e.Prefixes
	if e.Surviving == nil || e.decoded > len(digits) {
		digits += "..."
	}
	if weights == theorem2.Real {
		digits = fmt.Sprintf("0.%s in base 4", cmp.Or(digits, "0"))
	}
	out.Printf("\n%s: %s\n", display.Printable(e.Name), digits)
	switch {
	case e.Surviving != nil:
		out.Printf("prefixes that survive in its %s: %d\n", display.Count(e.decoded, "digit"), *e.Surviving)
		if *e.Surviving > len(prefixes) {
			prefixes = append(prefixes[:len(prefixes):len(prefixes)], *e.Last)
		}
	case len(prefixes) == 0 && e.decoded >= omeganet.MaxDecodedDigits:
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
