package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/nets/noise/lyapunov"
)

func (a *app) noiseLyapunovCommand() *cobra.Command {
	var flags noiseFlags
	var input seriesFlags
	var embedding lyapunov.Embedding
	var correlationPlot string
	command := &cobra.Command{
		Use:   "lyapunov FILE",
		Short: "Estimate the largest Lyapunov exponent of a series, or find its cycle",
		Long: `Estimates the largest Lyapunov exponent of a series, in nats per step, by Rosenstein's method.
The verdict is periodic if the series ends in a cycle, chaotic if near neighbours part at a
steady exponential rate, and otherwise no-scaling. It does not depend on --seed.`,
		Example: "  omeganet noise lyapunov readings.csv --column voltage --plot divergence.png",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			err := cmp.Or(flagInRange("embedding", embedding.Dimension, 0, lyapunov.MaxDimension),
				flagInRange("lag", embedding.Lag, 0, 100_000), flagInRange("theiler", embedding.Theiler, 0, 100_000))
			if err == nil && correlationPlot != "" {
				err = chart.CheckPath(correlationPlot)
			}
			if err != nil {
				return err
			}
			series, err := input.read(command.Context(), a, args[0])
			if err != nil {
				return err
			}
			result, err := limit.Finish(command.Context(), a.timeout, "following neighbours", func(ctx context.Context) (lyapunov.Result, error) {
				result, err := lyapunov.Estimate(ctx, series.values, embedding)
				return result, about(args[0], err)
			})
			if err != nil {
				return err
			}
			r := newLyapunovReport(series, result)
			if err := flags.deliver(a, r); err != nil || correlationPlot == "" {
				return err
			}
			return writeChart(correlationPlot, r.correlationChart())
		},
	}
	flags.declare(a, command)
	input.declare(command)
	command.Flags().IntVar(&embedding.Dimension, "embedding", 0, "the number of values in a state; 0 chooses it")
	command.Flags().IntVar(&embedding.Lag, "lag", 0, "the steps between the values of a state; 0 chooses it")
	command.Flags().IntVar(&embedding.Theiler, "theiler", 0, "neighbours are more than this many steps apart; 0 chooses it")
	command.Flags().StringVar(&correlationPlot, "plot-autocorrelation", "", "draw the autocorrelation in `FILE`")
	return command
}

type lyapunovReport struct {
	Verdict         lyapunov.Verdict `json:"verdict"`
	Lyapunov        *float64         `json:"lyapunov"`
	Period          *int             `json:"period"`
	Transient       *int             `json:"transient"`
	Reason          string           `json:"reason,omitempty"`
	Points          int              `json:"points"`
	Column          string           `json:"column,omitempty"`
	Embedding       int              `json:"embedding,omitempty"`
	Lag             int              `json:"lag,omitempty"`
	Theiler         int              `json:"theiler,omitempty"`
	Fit             []int            `json:"fit"`
	Divergence      [][2]float64     `json:"divergence"`
	Autocorrelation [][2]float64     `json:"autocorrelation"`

	series namedSeries
	result lyapunov.Result
}

func newLyapunovReport(series namedSeries, result lyapunov.Result) lyapunovReport {
	pairs := func(curve []lyapunov.Sample) [][2]float64 {
		list := make([][2]float64, len(curve))
		for i, sample := range curve {
			list[i] = [2]float64{float64(sample.Step), sample.Value}
		}
		return list
	}
	r := lyapunovReport{
		Verdict: result.Verdict, Reason: result.Reason, Points: len(series.values), Column: series.column,
		Embedding: result.Embedding.Dimension, Lag: result.Embedding.Lag, Theiler: result.Embedding.Theiler,
		Divergence: pairs(result.Divergence), Autocorrelation: pairs(result.Autocorrelation), series: series, result: result,
	}
	switch result.Verdict {
	case lyapunov.Chaotic:
		r.Lyapunov, r.Fit = &result.Fit.Slope, []int{result.Fit.From, result.Fit.To}
	case lyapunov.Periodic:
		r.Period, r.Transient = &result.Cycle.Period, &result.Cycle.Transient
	}
	return r
}

func (r lyapunovReport) fitted(step int) bool {
	return r.Fit != nil && step >= r.Fit[0] && step <= r.Fit[1]
}

func (r lyapunovReport) Print(out *display.Printer) {
	switch r.Verdict {
	case lyapunov.Chaotic:
		out.Printf("chaotic: the largest Lyapunov exponent is about %#.3g per step, fitted over steps %d to %d\n", *r.Lyapunov, r.Fit[0], r.Fit[1])
		if r.Fit[0] == 1 {
			out.Printf("  the straight stretch is short, so the estimate is rough; noise or rounding in the data makes it low\n")
		}
	case lyapunov.Periodic:
		out.Printf("periodic: the series repeats with period %d from value %d on\n", *r.Period, *r.Transient+1)
	default:
		out.Printf("no-scaling: there is no exponent to give; %s\n", r.Reason)
	}
	out.Printf("  series: %d values, %v\n", r.Points, r.series)
	if r.Embedding > 0 {
		out.Printf("  embedding %d, lag %d, Theiler window %d\n", r.Embedding, r.Lag, r.Theiler)
	}
	correlation := r.result.Autocorrelation
	out.Printf("  autocorrelation: %.2f at lag %d", correlation[1].Value, correlation[1].Step)
	// Only what follows the first dip can be a peak.
	dip := 1
	for dip+1 < len(correlation) && correlation[dip+1].Value < correlation[dip].Value {
		dip++
	}
	if later := correlation[dip+1:]; len(later) > 0 {
		peak := slices.MaxFunc(later, func(a, b lyapunov.Sample) int { return cmp.Compare(a.Value, b.Value) })
		out.Printf("; its highest peak up to lag %d is %.2f, at lag %d", later[len(later)-1].Step, peak.Value, peak.Step)
	}
	out.Printf("\n")
	r.printDivergence(out)
}

// printDivergence draws some of the curve as bars, of # where it was fitted.
func (r lyapunovReport) printDivergence(out *display.Printer) {
	curve := r.result.Divergence
	if len(curve) == 0 {
		return
	}
	low, high := curve[0].Value, r.result.Unrelated
	for _, sample := range curve {
		low, high = min(low, sample.Value), max(high, sample.Value)
	}
	out.Printf("\n  step  mean ln distance of neighbours (unrelated states: %.2f)\n", r.result.Unrelated)
	for i := 0; i < len(curve); i += 1 + len(curve)/20 {
		bar := strings.Repeat(".", 1+int(40*(curve[i].Value-low)/max(high-low, 1)))
		if r.fitted(curve[i].Step) {
			bar = strings.Repeat("#", len(bar)) + " fitted"
		}
		out.Printf("%6d %7.2f  %s\n", curve[i].Step, curve[i].Value, bar)
	}
}

// csvRows relies on the two curves being measured at the same steps.
func (r lyapunovReport) csvRows() [][]string {
	rows := [][]string{{"step", "log_distance", "fitted_line", "autocorrelation"}}
	for i := range max(len(r.Divergence), len(r.Autocorrelation)) {
		var step float64
		distance, line, correlation := math.NaN(), math.NaN(), math.NaN()
		if i < len(r.Divergence) {
			step, distance = r.Divergence[i][0], r.Divergence[i][1]
		}
		if i < len(r.Autocorrelation) {
			step, correlation = r.Autocorrelation[i][0], r.Autocorrelation[i][1]
		}
		if r.fitted(int(step)) {
			line = r.line(step)
		}
		rows = append(rows, csvNumbers(step, distance, line, correlation))
	}
	return rows
}

func (r lyapunovReport) line(step float64) float64 {
	return r.result.Fit.Intercept + r.result.Fit.Slope*step
}

func (r lyapunovReport) chart() chart.Chart {
	if len(r.Divergence) == 0 {
		return r.correlationChart()
	}
	var curve, fitted []chart.Point
	for _, sample := range r.Divergence {
		curve = append(curve, chart.Point{X: sample[0], Y: sample[1]})
		if r.fitted(int(sample[0])) {
			fitted = append(fitted, chart.Point{X: sample[0], Y: r.line(sample[0])})
		}
	}
	c := chart.Chart{
		Title: fmt.Sprintf("Divergence in %v: %s", r.series, r.Verdict), Legend: chart.BottomRight,
		X: chart.Axis{Label: "steps"}, Y: chart.Axis{Label: "mean ln distance"},
		Series: []chart.Series{chart.Line{Name: "nearest neighbours", Points: curve}, chart.Overlay{},
			levelLine("unrelated states", 0, curve[len(curve)-1].X, r.result.Unrelated)},
	}
	if r.Fit != nil {
		c.Series[1] = chart.Points{Name: fmt.Sprintf("fit over steps %d to %d: slope %#.3g", r.Fit[0], r.Fit[1], *r.Lyapunov), Points: fitted, Joined: true}
	}
	return c
}

func (r lyapunovReport) correlationChart() chart.Chart {
	var points []chart.Point
	for _, sample := range r.Autocorrelation {
		points = append(points, chart.Point{X: sample[0], Y: sample[1]})
	}
	title := fmt.Sprintf("Autocorrelation of %v", r.series)
	if r.Period != nil {
		title += fmt.Sprintf(": period %d", *r.Period)
	}
	return chart.Chart{Title: title, X: chart.Axis{Label: "lag"}, Y: chart.Axis{Label: "autocorrelation"},
		Series: []chart.Series{chart.Points{Points: points, Joined: true}}}
}

func levelLine(name string, from, to, level float64) chart.Line {
	return chart.Line{Name: name, Points: []chart.Point{{X: from, Y: level}, {X: to, Y: level}}}
}
