package answer

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/picture"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

// maxSteps is about as many as a picture can tell apart.
const maxSteps = 1000

// readStream reads a lasso or a finite word, and spells it as it was typed, in bits or in letters.
func (q *question) readStream(inputs []string) (stream automata.Lasso, spelt string, err error) {
	text := strings.TrimSpace(q.Stream)
	if text == "" {
		stream = sample(inputs, q.alphabet)
		return stream, q.alphabet.Format(stream, inputs), nil
	}
	stream, inLetters, err := report.ParseStream(text, inputs, q.alphabet)
	if err == nil && !inLetters {
		text = automata.OneHot(nil).Format(stream, inputs)
	}
	return stream, text, err
}

// sample stands for a stream that was left empty. It keeps to the alphabet, if there is one.
func sample(inputs []string, alphabet automata.OneHot) automata.Lasso {
	low := automata.MakeBits(len(inputs), func(i int) bool { return slices.Index(alphabet, inputs[i]) == 0 })
	high := automata.MakeBits(len(inputs), func(i int) bool {
		return !slices.Contains(alphabet, inputs[i]) || inputs[i] == alphabet[len(alphabet)-1]
	})
	return automata.Lasso{Prefix: automata.Word{low}, Cycle: automata.Word{high, high, low, low}}.Shortest()
}

// stepsOn reads the steps that were asked for. A finite word ends the run sooner.
func (q *question) stepsOn(ctx context.Context, model omeganet.Model, stream automata.Lasso, usual int) (int, error) {
	steps, err := number("steps", q.Steps, min(usual, maxSteps), 1, maxSteps)
	if len(stream.Cycle) == 0 {
		if lasts, spent := report.WordSteps(ctx, model, stream.Prefix, maxSteps); spent {
			steps = min(steps, lasts)
		}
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
	if p.stream, _, err = q.readStream(model.Inputs()); err != nil {
		return nil, err
	}
	steps, stepsErr := q.stepsOn(ctx, p.model, p.stream, usualSteps(p.model))
	seed, seedErr := number("seed", q.Seed, 1, 0, math.MaxInt32)
	if err := errors.Join(stepsErr, seedErr); err != nil {
		return nil, err
	}
	p.Figure, err = q.drawWithin(steps, func(options picture.Options) (*picture.Figure, error) {
		options.Seed = uint64(seed)
		return picture.OfRun(ctx, p.model, p.stream, options)
	})
	if err != nil {
		return nil, err
	}
	p.Track, err = q.record(ctx, p.model, p.stream, report.RunOptions{Steps: p.Figure.Columns.Steps, Source: model.certified(ctx), Seed: uint64(seed)})
	return p, err
}

type replay struct {
	Tracks [2]*track `json:"tracks"`
	// Figure has both runs, and Halves one each, for as many steps.
	Figure *figure    `json:"figure"`
	Halves [2]*figure `json:"halves"`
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
	steps, err := q.stepsOn(ctx, runs[0].Model, runs[0].Stream, max(usualSteps(runs[0].Model), usualSteps(runs[1].Model)))
	if err != nil {
		return nil, err
	}
	var r replay
	r.Figure, err = q.drawWithin(steps, func(options picture.Options) (*picture.Figure, error) {
		return picture.OfPair(ctx, runs[0], runs[1], options)
	})
	if err != nil {
		return nil, err
	}
	for i, model := range models {
		r.Halves[i], err = q.drawWithin(r.Figure.Columns.Steps, func(options picture.Options) (*picture.Figure, error) {
			options.Title = runs[i].Title
			return picture.OfRun(ctx, model.Model, runs[i].Stream, options)
		})
		if err != nil {
			return nil, blame(sides[i], err)
		}
		options := report.RunOptions{Steps: r.Figure.Columns.Steps, Source: model.certified(ctx)}
		if r.Tracks[i], err = q.record(ctx, model.Model, runs[i].Stream, options); err != nil {
			return nil, blame(sides[i], err)
		}
	}
	return &r, nil
}
