package answer

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/nets"
)

// pattern describes how a run repeats. It is empty unless there is one endless run.
func (q *question) pattern(ctx context.Context) ([][2]string, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	stream, spelt, err := q.readStream(model.Inputs())
	if err != nil {
		return nil, err
	}
	model.Model, _ = report.WithSomeLanguage(model.Model)
	language, err := model.language(ctx)
	if errors.Is(err, nets.ErrStochastic) || len(stream.Cycle) == 0 {
		return [][2]string{}, nil
	} else if err != nil {
		return nil, err
	}
	found, err := checker.FiringPattern(ctx, language, stream)
	if errors.Is(err, checker.ErrNoRun) {
		return [][2]string{}, nil
	} else if err != nil {
		return nil, err
	}
	shownElsewhere := func(field [2]string) bool {
		return slices.Contains([]string{"verdict", "attractor", "outputs"}, field[0])
	}
	return slices.DeleteFunc(append([][2]string{}, report.OfPattern(spelt, found, false).Fields()...), shownElsewhere), nil
}
