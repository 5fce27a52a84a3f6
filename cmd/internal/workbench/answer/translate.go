package answer

import (
	"context"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/suggest"
)

type translation struct {
	Kind string `json:"kind"`
	// From and Size describe the model and its translation.
	From      string `json:"from"`
	Size      string `json:"size"`
	Text      string `json:"text"`
	Certified bool   `json:"certified"`
}

// otherKind is where Theorem 1 takes a model.
func otherKind(model omeganet.Model) string {
	switch model.(type) {
	case *omeganet.Network, *omeganet.Analog:
		return "machine"
	}
	return "network"
}

func (q *question) translate(ctx context.Context) (*translation, error) {
	source, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	if q.To == "" {
		q.To = otherKind(source.Model)
	}
	target := source
	switch q.To {
	case "network":
		target.Model, err = source.ToNetwork(ctx)
	case "machine":
		target.Model, err = source.ToMachine(ctx)
	case "language":
		target.Model, err = source.ToLanguage(ctx)
	case "hoa":
		return source.toHOA(ctx)
	default:
		err = suggest.Unknown("target", q.To, []string{"network", "machine", "language", "hoa"})
	}
	if err != nil {
		return nil, err
	}
	if note := omeganet.NoteOf(target.Model); note != "" && note != omeganet.NoteOf(source.Model) {
		q.cautions = append(q.cautions, "the translation: note: "+note)
	}
	return &translation{q.To, report.Size(source.Model), report.Size(target.Model), target.String(), target.certified(ctx)}, ctx.Err()
}

func (m opened) toHOA(ctx context.Context) (*translation, error) {
	language, err := m.language(ctx)
	if err != nil {
		return nil, err
	}
	automaton, err := checker.SmallAutomaton(ctx, language)
	if err != nil {
		return nil, err
	}
	text, size, err := report.HOA(ctx, automaton)
	return &translation{Kind: "hoa", From: report.Size(m.Model), Size: size, Text: text}, err
}

// together is the run of a translation and, if its certificate ties them step by step, its source's own run.
type together struct {
	*playback
	Source     *track `json:"source,omitempty"`
	SourceText string `json:"source_text,omitempty"`
	Boundaries []int  `json:"boundaries,omitempty"`
}

func (q *question) together(ctx context.Context) (*together, error) {
	p, err := q.run(ctx)
	if err != nil {
		return nil, err
	}
	var source omeganet.Model
	switch certificate := p.model.Certificate().(type) {
	case *omeganet.StackCertificate:
		source = certificate.Source
	case *omeganet.SweepCertificate:
		source = certificate.Source
	}
	if len(p.Track.boundaries) == 0 {
		return &together{playback: p}, nil
	}
	own, err := q.record(ctx, source, p.stream, report.RunOptions{Steps: len(p.Track.boundaries) - 1})
	return &together{p, own, source.String(), p.Track.boundaries}, err
}
