// Package picture draws what a model does on a stream: a network's spike raster, a machine's space-time diagram, the
// states of an automaton, or the rows that a language's sets pass.
//
// A Figure is rows over one time axis, and every row can draw itself on a canvas and in a terminal. Spikes, states and
// symbols are exact; only the height of a sigmoid value is approximate. Whatever is said about the infinite run was
// proved by package checker. No meaning rests on colour alone.
package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/chart/canvas"
	"github.com/omeganet/omeganet/internal/textfile"
)

const (
	// MaxSteps is the longest run that is drawn.
	MaxSteps = 20_000
	// maxChosenSteps is the furthest that a picture goes unasked to reach an attractor or a halt.
	maxChosenSteps = 2_000
)

// ErrSteps refuses a number of steps that cannot be drawn.
var ErrSteps = errors.New("a picture shows from 1 to " + strconv.Itoa(MaxSteps) + " steps")

// Options say what to draw. The zero value is ready for use.
type Options struct {
	// Title names the model of OfRun, or heads a pair.
	Title string
	// Steps is the last time shown. Zero chooses one: the end of a finite word, or the transient and three periods.
	Steps int
	// Seed fixes the coins, if there are any.
	Seed uint64
	// Alphabet spells the streams, if it is set.
	Alphabet automata.OneHot
	// Patience bounds the search for each verdict. Zero is one second. It is cut to a quarter of the context's time.
	Patience time.Duration
	// Mark points out one step, if it is set.
	Mark *Mark
}

// Mark is the time at which two runs part.
type Mark struct {
	Step int
	// Output names an output that differs then, or is empty.
	Output string
	// LowerOutput is the lower run's name for that output. Empty is the same name.
	LowerOutput string
}

// on returns the mark as one of the sides names it. A nil mark stays nil.
func (m *Mark) on(side int) *Mark {
	if m == nil || side == 0 {
		return m
	}
	return &Mark{Step: m.Step, Output: cmp.Or(m.LowerOutput, m.Output)}
}

// Side is one of two runs. Its stream is over its own model's inputs, and may be a finite word.
type Side struct {
	Title  string
	Model  omeganet.Model
	Stream automata.Lasso
}

// Figure is a picture of one run or two. It is not changed once made.
type Figure struct {
	title  string
	steps  int
	mark   *Mark
	panels []*panel
	// columns is found by drawing once on nothing.
	columns Columns
}

// panel is one run.
type panel struct {
	heading string
	// verdict is about the infinite run, and empty if there is nothing to decide.
	verdict string
	rows    []row
	notes   []string
}

// row is a plot with its labels. The rows of a group are neighbours.
type row struct {
	group, label string
	// remark stands to the right.
	remark string
	// transient is how many times, from 0, are set apart.
	transient int
	plot      plot
}

func (p *panel) add(group, label, remark string, plot plot) {
	p.rows = append(p.rows, row{group: group, label: label, remark: remark, plot: plot})
}

func (p *panel) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

// OfRun draws a model on a lasso or a finite word.
func OfRun(ctx context.Context, model omeganet.Model, stream automata.Lasso, options Options) (*Figure, error) {
	return compose(ctx, "", []Side{{options.Title, model, stream}}, options)
}

// OfPair draws two runs of any kinds, one above the other on one time axis.
func OfPair(ctx context.Context, upper, lower Side, options Options) (*Figure, error) {
	return compose(ctx, options.Title, []Side{upper, lower}, options)
}

// subject is a model of some kind on a stream.
type subject interface {
	// enough returns how many steps show the run's fate, or 0 if that is not known.
	enough() int
	// record adds the rows and notes of the times 0 to steps.
	record(ctx context.Context, p *panel, steps int) error
}

func compose(ctx context.Context, title string, sides []Side, options Options) (*Figure, error) {
	f := &Figure{title: title, mark: options.Mark}
	subjects, longest := make([]subject, len(sides)), MaxSteps
	for i, side := range sides {
		if err := check(side, options); err != nil {
			return nil, err
		}
		fate, err := foresee(ctx, side, options.Patience)
		if err != nil {
			return nil, err
		}
		options.Mark = f.mark.on(i)
		if subjects[i], err = subjectOf(ctx, side, fate, options); err != nil {
			return nil, err
		}
		f.panels = append(f.panels, &panel{heading: heading(side, options.Alphabet), verdict: fate.words(side.Model)})
		f.steps = max(f.steps, report.DefaultSteps(side.Stream))
		if word := side.Stream.Prefix; len(side.Stream.Cycle) == 0 {
			steps, spent := report.WordSteps(ctx, side.Model, word, MaxSteps)
			if spent && options.Steps > steps {
				return nil, report.TooFewLetters(word, options.Steps)
			}
			f.steps, longest = max(f.steps, steps), min(longest, max(steps, len(word)))
		} else if enough := subjects[i].enough(); enough <= maxChosenSteps {
			f.steps = max(f.steps, enough)
		}
	}
	if f.mark != nil {
		f.steps = max(f.steps, min(f.mark.Step, MaxSteps)+4)
	}
	f.steps = cmp.Or(options.Steps, min(f.steps, longest))
	for i, p := range f.panels {
		if err := subjects[i].record(ctx, p, f.steps); err != nil {
			return nil, err
		}
		if letters := sides[i].Stream.Size(); letters > f.steps {
			p.note("The stream is written with %d letters; the picture ends at t = %d.", letters, f.steps)
		}
		if note := omeganet.NoteOf(sides[i].Model); note != "" {
			p.note("Note: %s.", note)
		}
	}
	if f.mark != nil && f.mark.Step > f.steps {
		f.panels[len(f.panels)-1].note("The runs part at t = %d, beyond the picture.", f.mark.Step)
		f.mark = nil
	}
	shareMagnification(f.panels)
	return f, f.measure()
}

func check(side Side, options Options) error {
	switch letters := len(side.Stream.Prefix); {
	case options.Steps < 0 || options.Steps > MaxSteps:
		return ErrSteps
	case options.Mark != nil && options.Mark.Step < 0:
		return fmt.Errorf("there is no step %d to mark", options.Mark.Step)
	case len(side.Stream.Cycle) > 0:
		return side.Stream.Check(len(side.Model.Inputs()))
	case letters > 0:
		return automata.Lasso{Cycle: side.Stream.Prefix}.Check(len(side.Model.Inputs()))
	}
	return nil
}

func subjectOf(ctx context.Context, side Side, fate fate, options Options) (subject, error) {
	switch model := side.Model.(type) {
	case *omeganet.Machine:
		return machineSubject{model.Table, side.Stream, fate}, nil
	case *omeganet.Regular:
		return newAutomatonSubject(ctx, model, side.Stream)
	case *omeganet.Language:
		return languageSubject{model.Sets, side.Stream}, nil
	}
	return newNetworkSubject(ctx, side, fate, options)
}

func heading(side Side, alphabet automata.OneHot) string {
	stream := shortened(alphabet.Format(side.Stream, side.Model.Inputs()), 48)
	title := shortened(cmp.Or(side.Title, "The run"), 72)
	if len(side.Model.Inputs()) == 0 {
		return title
	}
	return title + " on " + cmp.Or(stream, "the empty word")
}

// Steps returns the last time shown.
func (f *Figure) Steps() int { return f.steps }

// SVG returns the picture as a file that a page can also hold inline.
func (f *Figure) SVG() ([]byte, error) { return f.render(canvas.SVG) }

// Write writes an SVG or a PNG, as the path's extension says, whole or not at all.
func (f *Figure) Write(path string) error {
	format, err := canvas.FormatOf(path)
	if err != nil {
		return err
	}
	file, err := f.render(format)
	if err != nil {
		return err
	}
	return textfile.Write(path, string(file))
}

// Columns says where the times lie in the SVG, in the units of its viewBox, which is 0 0 Width Height.
type Columns struct {
	// Time t, from 0 to Steps, reaches from Left + t·Pitch to Left + (t+1)·Pitch, and from Top to Bottom.
	Steps  int     `json:"steps"`
	Left   float64 `json:"left"`
	Pitch  float64 `json:"pitch"`
	Top    float64 `json:"top"`
	Bottom float64 `json:"bottom"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Columns lets a page lay a cursor over the SVG.
func (f *Figure) Columns() Columns { return f.columns }
