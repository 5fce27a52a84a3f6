package answer

import (
	"context"
	"errors"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/dot"
	"github.com/omeganet/omeganet/cmd/internal/layout"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// editor is one of the page's two: its field, and what the user knows its model as.
type editor struct{ field, name string }

var (
	only  = editor{"model", "the model"}
	sides = [2]editor{{"model", "model A"}, {"other", "model B"}}
)

// opened is a model, with where its cautions go.
type opened struct {
	omeganet.Model
	caution func(string)
}

// open reads a model, and passes its note on.
func (q *question) open(ctx context.Context, from editor) (opened, error) {
	text := q.Model
	if from.field == sides[1].field {
		text = q.Other
	}
	if strings.TrimSpace(text) == "" {
		return opened{}, &fault{from.field, 0, "it is empty; pick an example, or type a formula such as ltl:G F u"}
	}
	model, err := omeganet.Opener{Alphabet: q.alphabet, NoFiles: true}.Parse(ctx, from.name, text)
	if placed, ok := errors.AsType[*yamldoc.Error](err); ok && placed.File == from.name {
		return opened{}, &fault{from.field, placed.Line, placed.Cause.Error()}
	} else if err != nil {
		return opened{}, &fault{from.field, 0, err.Error()}
	}
	m := opened{model, func(text string) { q.cautions = append(q.cautions, from.name+": "+text) }}
	if note := omeganet.NoteOf(model); note != "" {
		m.caution("note: " + note)
	}
	return m, nil
}

// certify passes on the warning about a certificate that fails.
func (m opened) certify(ctx context.Context) (report.Certification, error) {
	c, err := report.Certify(ctx, m.Model)
	if c.Warning != "" {
		m.caution(c.Warning)
	}
	return c, err
}

func (m opened) language(ctx context.Context) (checker.Model, error) {
	c, err := m.certify(ctx)
	return c.Language, err
}

// standing is certify for work that needs no language.
func (m opened) standing(ctx context.Context) report.Standing {
	if m.Certificate() == nil {
		return report.Unchecked
	}
	c, _ := m.certify(ctx)
	return c.Standing
}

func (m opened) certified(ctx context.Context) bool { return m.standing(ctx) == report.Passes }

func (q *question) openLanguage(ctx context.Context, from editor) (checker.Model, error) {
	model, err := q.open(ctx, from)
	if err != nil {
		return nil, err
	}
	return model.language(ctx)
}

type description struct {
	Size string `json:"size"`
	// Facts are the labelled lines of the info command.
	Facts display.Fields `json:"facts"`
}

func (q *question) describe(ctx context.Context) (*description, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	info, err := report.Info(ctx, model.Model, model.standing(ctx))
	if err != nil {
		return nil, err
	}
	// A check that was cut short says nothing of the certificate.
	return &description{report.Size(model.Model), info.Fields()}, ctx.Err()
}

type graph struct {
	SVG   string     `json:"svg"`
	Nodes []dot.Node `json:"nodes"`
}

func (q *question) graph(ctx context.Context) (*graph, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	drawing, err := dot.Draw(ctx, model.Model, dot.Options{})
	if err != nil {
		return nil, err
	}
	svg, err := layout.SVG(ctx, drawing.DOT)
	return &graph{string(svg), drawing.Nodes}, err
}

// Warm starts Graphviz, so that the first graph need not wait for it.
func Warm() {
	_, _ = layout.SVG(context.Background(), "digraph { a }") // a real graph will meet the same fault, and show it
}
