package answer

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// maxSteps is about as many as a picture can tell apart.
const maxSteps = 1000

// readStream reads a lasso or a finite word. An empty text stands for a sample that suits the inputs.
func readStream(text string, inputs []string) (stream automata.Lasso, err error) {
	if strings.TrimSpace(text) == "" {
		zeros, ones := automata.Letter(strings.Repeat("0", len(inputs))), automata.Letter(strings.Repeat("1", len(inputs)))
		return automata.Lasso{Prefix: automata.Word{zeros}, Cycle: automata.Word{ones, ones, zeros, zeros}}.Shortest(), nil
	}
	stream.Prefix, stream.Cycle, err = automata.ParseStream(text, inputs)
	return stream, err
}

// stepsOn reads the steps that were asked for. A finite word ends the run sooner.
func (q *question) stepsOn(stream automata.Lasso, usual int) (int, error) {
	steps, err := number("steps", q.Steps, min(usual, maxSteps), 1, maxSteps)
	if len(stream.Cycle) == 0 {
		steps = min(steps, len(stream.Prefix))
	}
	return steps, err
}

// usualSteps gives a compiled model the time for several steps of its source. For others it is 0, which lets the picture choose.
func usualSteps(model omeganet.Model) int {
	const sourceSteps, sweepSteps = 16, 240
	switch certificate := model.Certificate().(type) {
	case *omeganet.StackCertificate:
		return certificate.Layout.Boundary(sourceSteps)
	case *omeganet.SweepCertificate:
		return sweepSteps
	}
	return 0
}

// playback is a run and its picture.
type playback struct {
	Track  *track  `json:"track"`
	Figure *figure `json:"figure"`
	model  omeganet.Model
	stream automata.Lasso
}

func (q *question) run(ctx context.Context) (*playback, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	p := &playback{model: model.Model}
	if p.stream, err = readStream(q.Stream, model.Inputs()); err != nil {
		return nil, err
	}
	steps, stepsErr := q.stepsOn(p.stream, usualSteps(p.model))
	seed, seedErr := number("seed", q.Seed, 1, 0, math.MaxInt32)
	if err := errors.Join(stepsErr, seedErr); err != nil {
		return nil, err
	}
	p.Figure, err = drawWithin(steps, func(options picture.Options) (*picture.Figure, error) {
		options.Seed = uint64(seed)
		return picture.OfRun(ctx, p.model, p.stream, options)
	})
	if err != nil {
		return nil, err
	}
	p.Track, err = record(ctx, p.model, p.stream, report.RunOptions{Steps: p.Figure.Columns.Steps, Source: model.certified(ctx), Seed: uint64(seed)})
	return p, err
}

type replay struct {
	Tracks [2]*track `json:"tracks"`
	Figure *figure   `json:"figure"`
}

func (q *question) replay(ctx context.Context) (*replay, error) {
	var models [2]opened
	var runs [2]picture.Side
	for i, side := range sides {
		var err error
		if models[i], err = q.open(ctx, side); err != nil {
			return nil, err
		}
		runs[i] = picture.Side{Title: side.name, Model: models[i].Model}
		if runs[i].Stream, err = automata.ParseLasso(q.Streams[i], models[i].Inputs()); err != nil {
			return nil, err
		}
	}
	steps, err := q.stepsOn(runs[0].Stream, max(usualSteps(runs[0].Model), usualSteps(runs[1].Model)))
	if err != nil {
		return nil, err
	}
	var r replay
	r.Figure, err = drawWithin(steps, func(options picture.Options) (*picture.Figure, error) {
		return picture.OfPair(ctx, runs[0], runs[1], options)
	})
	if err != nil {
		return nil, err
	}
	for i, model := range models {
		options := report.RunOptions{Steps: r.Figure.Columns.Steps, Source: model.certified(ctx)}
		if r.Tracks[i], err = record(ctx, model.Model, runs[i].Stream, options); err != nil {
			return nil, blame(sides[i], err)
		}
	}
	return &r, nil
}
