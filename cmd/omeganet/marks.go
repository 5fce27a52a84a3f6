package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// mark is one row of the table that --csv writes.
type mark struct {
	answer, verdict, counterexample, acceptedBy, message string
	inputs                                               []string
	form                                                 report.Form
}

// markOf words a comparison with the key, which is on the left. A search that was cut short might have
// given another verdict on a faster machine, so it gets no mark.
func (c *comparison) markOf(o outcome) mark {
	right, result := o.right, o.result
	if o.err != nil {
		atFault := exitCodeOf(o.err) != exitUnknown
		return mark{answer: right.source, verdict: display.Either(atFault, "error", "unknown"), message: o.err.Error()}
	}
	r := c.word(right, result)
	m := mark{answer: r.Right, verdict: r.Verdict, inputs: r.Inputs, message: r.Message}
	switch unfinished := result.Verdict == checker.Bounded && result.CutShort != nil; {
	case unfinished && c.Bound > 0:
		m.verdict, m.message = "unknown", "no lasso within the bound is a counterexample, but the attempts at a proof were cut short. Try a longer --timeout"
	case unfinished:
		m.verdict, m.message = "unknown", fmt.Sprintf("time ran out with no counterexample up to size %d. Give a --bound", result.Bound)
	case result.Verdict == checker.Refuted:
		m.message = c.strayInput(right, result)
	}
	if r.Witness != "" {
		m.counterexample = r.Witness + "^w" // a spreadsheet would read (01) as minus one
		m.acceptedBy = display.Either(r.AcceptedBy == "left", "key", "answer")
	}
	return m
}

// strayInput warns of an input that only the answer has. That is more often a wrong name than a wrong language.
func (c *comparison) strayInput(right opened, result *checker.Result) string {
	known := slices.Concat(c.left.model.Inputs(), c.Alphabet)
	for _, name := range right.model.Inputs() {
		if len(result.Inputs) > len(c.left.model.Inputs()) && slices.Contains(result.Inputs, name) && !slices.Contains(known, name) {
			return fmt.Sprintf("the key has no input %q", name)
		}
	}
	return ""
}

// formOf is empty if the model cannot be described in time.
func (a *app) formOf(ctx context.Context, model omeganet.Model) report.Form {
	if formula, ok := model.(*omeganet.Regular); ok && formula.Written == nil {
		return report.Form{Kind: "automaton", Notation: formula.Notation} // its states would be ours, and not the student's
	}
	form, _ := limit.Finish(ctx, a.timeout, "describing", func(ctx context.Context) (report.Form, error) {
		return report.FormOf(ctx, model)
	})
	return form
}

type marks []mark

func (ms marks) csvRows() [][]string {
	rows := [][]string{{"answer", "verdict", "counterexample", "accepted_by", "inputs", "kind", "notation", "states", "cells", "deterministic", "acceptance", "message"}}
	for _, m := range ms {
		f := m.form
		row := []string{
			m.answer, m.verdict, m.counterexample, m.acceptedBy, strings.Join(m.inputs, " "),
			f.Kind, f.Notation, f.States, f.Cells, f.Deterministic, display.Abridged(f.Acceptance), m.message,
		}
		for i, cell := range row {
			row[i] = spreadsheetText(cell)
		}
		rows = append(rows, row)
	}
	return rows
}

// spreadsheetText keeps a spreadsheet from running a user's text as a formula.
func spreadsheetText(text string) string {
	text = display.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// difference words a counterexample. With several inputs, its bits mean nothing without their order.
func (m mark) difference() string {
	text := fmt.Sprintf("only the %s accepts %s", m.acceptedBy, m.counterexample)
	if len(m.inputs) > 1 {
		text += " (inputs: " + display.Listed(m.inputs) + ")"
	}
	if m.message != "" {
		text += "; " + m.message
	}
	return text
}

func (ms marks) Print(out *display.Printer) {
	tally := map[string]int{}
	for _, m := range ms {
		tally[m.verdict]++
	}
	out.Table([]string{"answer", "verdict", "why"}, len(ms), func(i int) []string {
		m := ms[i]
		if m.counterexample != "" {
			m.message = m.difference()
		} else if m.verdict == "bounded" {
			m.message = "no counterexample within the bound, and no proof"
		}
		return []string{display.Printable(m.answer), m.verdict, display.Printable(m.message)}
	})
	var totals []string
	for _, verdict := range slices.Sorted(maps.Keys(tally)) {
		totals = append(totals, fmt.Sprint(tally[verdict], " ", verdict))
	}
	out.Printf("%s: %s\n", display.Count(len(ms), "answer"), strings.Join(totals, ", "))
}
