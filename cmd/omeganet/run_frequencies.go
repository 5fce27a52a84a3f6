package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/nets/analog"
)

type frequenciesReport struct {
	Runs       int      `json:"runs"`
	Seed       uint64   `json:"seed"`
	Confidence float64  `json:"confidence"`
	Interval   string   `json:"interval"`
	Names      []string `json:"output_names"`
	// Frequencies goes by time from 0, and then by output.
	Frequencies [][]frequency `json:"frequencies"`

	inputs []string
	stream automata.Lasso
}

type frequency struct {
	Count     int     `json:"count"`
	Frequency float64 `json:"frequency"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
}

// sampled returns a network of any model as one that can be run many times.
func sampled(model omeganet.Model) (*analog.Stochastic, error) {
	if model, ok := model.(*omeganet.Stochastic); ok {
		return model.Net, nil
	}
	network, err := omeganet.BareNetwork(model)
	if err != nil {
		return nil, errors.New("--runs counts how often outputs are 1, and only a network has outputs")
	}
	return analog.Coinless(network), nil
}

func (a *app) showFrequencies(ctx context.Context, model omeganet.Model, trial analog.Trial) error {
	network, err := sampled(model)
	if err != nil {
		return err
	}
	trial.Done = new(atomic.Int64)
	status := func() string {
		return fmt.Sprintf("%d of %s done", trial.Done.Load(), display.Count(trial.Runs, "run"))
	}
	ctx, cancel := a.timeout.Apply(ctx)
	defer cancel()
	stop := display.ShowProgress(status)
	counts, err := network.Count(ctx, trial)
	stop()
	if err != nil && ctx.Err() != nil {
		return limit.StoppedError(checker.Stopped(ctx) + " with " + status() + "; ask for fewer --runs, or raise --timeout")
	} else if err != nil {
		return err
	}
	r := frequenciesReport{
		Runs: trial.Runs, Seed: trial.Seed, Confidence: 0.95, Interval: "wilson", Names: network.Outline().OutputNames(),
		Frequencies: make([][]frequency, len(counts)), inputs: network.Inputs(), stream: trial.Stream,
	}
	for t, row := range counts {
		r.Frequencies[t] = make([]frequency, len(row))
		for output, ones := range row {
			low, high := analog.Wilson(ones, trial.Runs)
			r.Frequencies[t][output] = frequency{ones, float64(ones) / float64(trial.Runs), low, high}
		}
	}
	return a.show(r)
}

func (r frequenciesReport) Print(out *display.Printer) {
	places := max(len(strconv.Itoa(r.Runs-1)), 2) // enough to show a single run
	scale := math.Pow10(places)
	out.Table(append([]string{"t", strings.Join(r.inputs, ",")}, r.Names...), len(r.Frequencies), func(t int) []string {
		letter, _ := report.LetterAt(r.stream, t)
		row := []string{strconv.Itoa(t), string(letter)}
		for _, f := range r.Frequencies[t] {
			row = append(row, fmt.Sprintf("%.*f [%.*f, %.*f]", places, f.Frequency, places, math.Floor(f.Low*scale)/scale, places, math.Ceil(f.High*scale)/scale))
		}
		return row
	})
	out.Printf("\nhow often each output is 1 in %s with seed %d; each 95%% Wilson interval holds by itself, not jointly\n", display.Count(r.Runs, "run"), r.Seed)
}
