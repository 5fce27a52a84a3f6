package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets/noise/chaos"
	"github.com/omeganet/omeganet/nets/noise/lyapunov"
)

type trainOptions struct {
	noiseFlags
	input              seriesFlags
	design             chaos.Design
	activation, output string
	points, epochs     int
	given              func(flag string) bool
}

func (a *app) noiseTrainCommand() *cobra.Command {
	var o trainOptions
	command := &cobra.Command{
		Use:   "train logistic|henon|FILE",
		Short: "Train a network to predict a chaotic map or your own series",
		Long: `Trains a network with one hidden layer to predict the next value of a series, by the
Levenberg-Marquardt method. For logistic and henon the defaults are the paper's networks.`,
		Example: "  omeganet noise train readings.csv -o net.yaml && omeganet noise sweep net.yaml",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			o.given = command.Flags().Changed
			r, err := o.train(command.Context(), a, args[0])
			if err == nil && o.output != "" {
				err = textfile.Write(o.output, r.trained.String())
			}
			if err != nil {
				return err
			}
			return o.deliver(a, r)
		},
	}
	o.declare(a, command)
	o.input.declare(command)
	flags := command.Flags()
	flags.StringVarP(&o.output, "output", "o", "", "save the network in `FILE`, for noise sweep")
	flags.IntVar(&o.points, "points", chaos.DefaultPoints, "train on this many values, and test on those after them")
	flags.IntVar(&o.epochs, "epochs", chaos.DefaultEpochs, "the most epochs")
	flags.IntVar(&o.design.Inputs, "inputs", 2, "the number of past values that the network reads")
	flags.IntVar(&o.design.Hidden, "hidden", 15, "the number of hidden cells")
	flags.StringVar(&o.activation, "activation", "tanh", "tanh or logsigmoid")
	flags.IntVar(&o.design.Precision, "precision", 0, "`BITS` after the binary point in a sweep (default: about 65,000 steps in the series' range)")
	flags.BoolVar(&o.design.Clamp, "clamp", false, "in a sweep, keep the state within the range of the series")
	return command
}

// over returns the defaults with the flags that were given laid over them.
func (o *trainOptions) over(design chaos.Design) chaos.Design {
	for flag, set := range map[string]func(){
		"inputs": func() { design.Inputs = o.design.Inputs }, "hidden": func() { design.Hidden = o.design.Hidden },
		"activation": func() { design.Activation = o.design.Activation }, "clamp": func() { design.Clamp = o.design.Clamp },
		"precision": func() { design.Precision = o.design.Precision },
	} {
		if o.given(flag) {
			set()
		}
	}
	return design
}

func (o *trainOptions) check() error {
	activation := slices.Index(chaos.ActivationNames(), o.activation)
	if activation < 0 {
		return suggest.Unknown("activation", o.activation, chaos.ActivationNames())
	}
	o.design.Activation = chaos.Activation(activation)
	return cmp.Or(flagInRange("points", o.points, lyapunov.MinPoints, chaos.MaxPoints), flagInRange("epochs", o.epochs, 1, 100_000),
		flagInRange("inputs", o.design.Inputs, 1, chaos.MaxInputs), flagInRange("hidden", o.design.Hidden, 1, chaos.MaxHidden),
		flagInRange("precision", o.design.Precision, -chaos.MaxPrecision, chaos.MaxPrecision))
}

func (o *trainOptions) train(ctx context.Context, a *app, source string) (r trainReport, err error) {
	if err := o.check(); err != nil {
		return r, err
	}
	const testPoints = 10_000
	var values []float64
	training := chaos.Training{Seed: o.seed, Epochs: o.epochs}
	paper, isMap := chaos.MapNamed(source)
	if isMap {
		paper.Design, values = o.over(paper.Design), paper.Orbit(o.points+testPoints)
		r.Bound, r.title = &paper.ErrorBound, "the "+paper.Title
	} else {
		series, err := o.input.read(ctx, a, source)
		if err = cmp.Or(err, about(source, lyapunov.Check(series.values))); err != nil {
			return r, err
		}
		values, r.title, r.Column = series.values, series.String(), series.column
	}
	seen := values[:min(o.points, len(values))]
	r.trained, err = limit.Finish(ctx, a.timeout, "training", func(ctx context.Context) (*chaos.Trained, error) {
		if isMap {
			return paper.Train(ctx, o.points, training)
		}
		design := o.design
		design.Precision = chaos.PrecisionFor(seen)
		trained, err := chaos.Train(ctx, seen, o.over(design), training)
		if err != nil && len(seen) < len(values) {
			err = fmt.Errorf("in the first %d values, which --points sets: %w", len(seen), err)
		}
		return trained, about(source, err)
	})
	if err != nil {
		return r, err
	}
	n := r.trained
	r.Inputs, r.Hidden, r.Activation, r.Precision, r.Saved = n.Inputs, n.Hidden, n.Activation.String(), n.Precision, o.output
	r.Points, r.Epochs, r.Error, r.Spread = len(seen), len(n.Errors)-1, n.FinalError(), finite(stat.StdDev(seen, nil))
	if len(values) > len(seen) {
		r.TestError = finite(n.PredictionError(values[len(seen)-n.Inputs : min(len(values), len(seen)+testPoints)]))
	}
	return r, nil
}

type trainReport struct {
	Inputs     int      `json:"inputs"`
	Hidden     int      `json:"hidden"`
	Activation string   `json:"activation"`
	Precision  int      `json:"precision"`
	Points     int      `json:"points"`
	Column     string   `json:"column,omitempty"`
	Epochs     int      `json:"epochs"`
	Error      float64  `json:"rmse"`
	TestError  *float64 `json:"test_rmse"`
	Bound      *float64 `json:"bound"`
	Spread     *float64 `json:"series_sd"`
	Saved      string   `json:"saved,omitempty"`

	title   string
	trained *chaos.Trained
}

func (r trainReport) Print(out *display.Printer) {
	out.Printf("trained a %d-%d-1 %s network on %d values of %s, in %s\n", r.Inputs, r.Hidden, r.Activation, r.Points, r.title, display.Count(r.Epochs, "epoch"))
	out.Printf("  training error (RMSE): %.2g", r.Error)
	switch {
	case r.Bound != nil && r.Error < *r.Bound:
		out.Printf(", within the %g that a sweep needs", *r.Bound)
	case r.Bound != nil:
		out.Printf(", ABOVE the %g that a sweep needs; try more --epochs or --hidden cells", *r.Bound)
	case r.Spread != nil:
		out.Printf(", against a standard deviation of %.2g in the series", *r.Spread)
	}
	if r.TestError != nil {
		out.Printf("\n  error on later values: %.2g", *r.TestError)
	}
	if r.Saved == "" {
		out.Printf("\n  -o FILE saves the network for `omeganet noise sweep`\n")
	} else {
		out.Printf("\n  saved; `omeganet noise sweep %s` runs it at a precision of %d bits\n", display.ShellWord(r.Saved), r.Precision)
	}
}

func (r trainReport) csvRows() [][]string {
	rows := [][]string{{"epoch", "rmse"}}
	for epoch, value := range r.trained.Errors {
		rows = append(rows, csvNumbers(float64(epoch), value))
	}
	return rows
}

func (r trainReport) chart() chart.Chart {
	line := chart.Line{Name: "training error"}
	for epoch, value := range r.trained.Errors {
		line.Points = append(line.Points, chart.Point{X: float64(epoch), Y: value})
	}
	c := chart.Chart{Title: fmt.Sprintf("Training a %d-%d-1 network on %s", r.Inputs, r.Hidden, r.title), Legend: chart.TopRight,
		X: chart.Axis{Label: "epoch"}, Y: chart.Axis{Label: "root-mean-square error", Log: true}, Series: []chart.Series{line}}
	if r.Bound != nil {
		c.Series = append(c.Series, levelLine("needed for a sweep", 0, float64(r.Epochs), *r.Bound))
	}
	return c
}
