package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// withFoldersOpened replaces each folder by the files in and below it, in order of their names. Hidden
// files are left out, since file managers and archivers leave them behind, and so is the table of an earlier run.
func withFoldersOpened(sources []string, table string) (files []string, err error) {
	earlier, _ := os.Stat(table)
	isTable := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, earlier)
	}
	for _, source := range sources {
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			files = append(files, source)
			continue
		}
		before, folder := len(files), source+string(filepath.Separator) // the separator follows a link
		err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
			switch hidden := path != folder && strings.HasPrefix(entry.Name(), "."); {
			case hidden && entry.IsDir():
				return filepath.SkipDir
			case err != nil || !hidden && !entry.IsDir() && !isTable(path):
				files = append(files, path) // what cannot be read gets its own error
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s: the folder has no files", source)
		}
	}
	return files, nil
}

// mark is one row of the table that --csv writes.
type mark struct {
	answer, verdict, counterexample, acceptedBy, message string
	inputs                                               []string
	form                                                 answerForm
}

// answerForm is what `info` says of an answer, for exercises that ask for a certain kind or size.
type answerForm struct {
	Kind, Notation, Acceptance string
	States, Cells              json.Number
	Deterministic              *bool
}

// markOf words a comparison with the key, which is on the left. A search that was cut short might have
// given another verdict on a faster machine, so it gets no mark.
func (c *comparison) markOf(right opened, result *checker.Result) mark {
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
		m.acceptedBy = map[string]string{"left": "key", "right": "answer"}[r.AcceptedBy]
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
func (a *app) formOf(ctx context.Context, model omeganet.Model) answerForm {
	if formula, ok := model.(*omeganet.Regular); ok && formula.Written == nil {
		return answerForm{Kind: "automaton", Notation: formula.Notation} // its states would be ours, and not the student's
	}
	form, _ := limit.Finish(ctx, a.timeout, "describing", func(ctx context.Context) (form answerForm, err error) {
		info, err := report.Info(ctx, model, "")
		if err != nil {
			return form, err
		}
		fields, err := json.Marshal(info)
		if err == nil {
			err = json.Unmarshal(fields, &form)
		}
		return form, err
	})
	return form
}

type marks []mark

func (ms marks) csvRows() [][]string {
	rows := [][]string{{"answer", "verdict", "counterexample", "accepted_by", "inputs", "kind", "notation", "states", "cells", "deterministic", "acceptance", "message"}}
	for _, m := range ms {
		f, deterministic := m.form, ""
		if f.Deterministic != nil {
			deterministic = display.YesOrNo(*f.Deterministic)
		}
		row := []string{
			m.answer, m.verdict, m.counterexample, m.acceptedBy, strings.Join(m.inputs, " "),
			f.Kind, f.Notation, f.States.String(), f.Cells.String(), deterministic, display.Abridged(f.Acceptance), m.message,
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
	if text = display.Printable(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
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
	var verdicts, totals []string
	for _, m := range ms {
		if tally[m.verdict]++; tally[m.verdict] == 1 {
			verdicts = append(verdicts, m.verdict)
		}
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
	slices.Sort(verdicts)
	for _, verdict := range verdicts {
		totals = append(totals, fmt.Sprint(tally[verdict], " ", verdict))
	}
	out.Printf("%s: %s\n", display.Count(len(ms), "answer"), strings.Join(totals, ", "))
}
