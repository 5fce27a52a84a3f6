package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/noise/advice"
	"github.com/omeganet/omeganet/nets/noise/coin"
)

// fraction is a flag that takes 1/4 as well as 0.25, and keeps it exact.
type fraction struct{ exact *big.Rat }

func (f *fraction) String() string { return f.exact.RatString() }

func (f *fraction) Type() string { return "number" }

func (f *fraction) Set(text string) error {
	value, err := nets.ParseNumber(text)
	if err == nil {
		f.exact = value
	}
	return err
}

func (f *fraction) float() float64 {
	value, _ := f.exact.Float64()
	return value
}

type coinFlags struct {
	noiseFlags
	p                    fraction
	given                coin.Shaking
	steps, runs, samples int
	potential            string
}

func (a *app) noiseCoinCommand() *cobra.Command {
	flags := coinFlags{p: fraction{big.NewRat(1, 4)}}
	command := &cobra.Command{
		Use:   "coin",
		Short: "Shake an unfair coin in its double well, and sample its probability (Figures 3 and 4)",
		Long: `Solve Eq. (2) in the potential of Eq. (4), and sample the solutions by Eq. (3).
Whichever of A and D is not given is tuned by Nelder-Mead. The result comes from fresh noise.`,
		Example: "  omeganet noise coin --p 1/4 --plot figure4.png --potential figure3.png\n  omeganet noise coin --p 1/4 --A 0 --D 1",
		Args:    program.Arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := flags.check(); err != nil {
				return err
			}
			within := flags.tuningRange(command.Flags().Changed("A"), command.Flags().Changed("D"))
			result, err := limit.Finish(command.Context(), a.timeout, "shaking the coin", func(ctx context.Context) (*coinReport, error) {
				return flags.measure(ctx, within)
			})
			if err != nil {
				return err
			}
			if err := flags.deliver(a, result); err != nil || flags.potential == "" {
				return err
			}
			return writeChart(flags.potential, result.potentialChart())
		},
	}
	flags.declare(a, command)
	command.Flags().Var(&flags.p, "p", fmt.Sprintf("the probability `P` of heads, from %v to %v", coin.LeastP, coin.MostP))
	command.Flags().Float64Var(&flags.given.Amplitude, "A", 0, "the amplitude of the tilt, instead of tuning it")
	command.Flags().Float64Var(&flags.given.Noise, "D", 0, "the noise, instead of tuning it")
	command.Flags().IntVar(&flags.steps, "steps", coin.PaperSteps, "take `N` steps in each fresh run")
	command.Flags().IntVar(&flags.runs, "runs", 32, "make `N` fresh runs")
	command.Flags().IntVar(&flags.samples, "samples", coin.PaperSamples, "look at `N` random steps of them")
	command.Flags().StringVar(&flags.potential, "potential", "", "draw the potential in `FILE`, which ends in .svg or .png")
	return command
}

func (f *coinFlags) check() error {
	var badName error
	if f.potential != "" {
		badName = chart.CheckPath(f.potential)
	}
	return errors.Join(badName,
		flagInRange("p", f.p.float(), coin.LeastP, coin.MostP),
		flagInRange("A", f.given.Amplitude, 0, coin.MostAmplitude), flagInRange("D", f.given.Noise, 0, coin.MostNoise),
		flagInRange("steps", f.steps, 1000, coin.MostSteps), flagInRange("runs", f.runs, 1, 10_000),
		flagInRange("samples", f.samples, 1, 1<<26))
}

func (f *coinFlags) tuningRange(amplitudeGiven, noiseGiven bool) coin.Range {
	within := coin.Bistable()
	if amplitudeGiven || noiseGiven {
		// With one fixed, the other needs more room.
		within.Least.Amplitude, within.Most = 0, coin.Shaking{Amplitude: 10, Noise: coin.MostNoise}
	}
	if amplitudeGiven {
		within.Least.Amplitude, within.Most.Amplitude = f.given.Amplitude, f.given.Amplitude
	}
	if noiseGiven {
		within.Least.Noise, within.Most.Noise = f.given.Noise, f.given.Noise
	}
	return within
}

type coinReport struct {
	P           float64  `json:"p"`
	Theta       float64  `json:"theta"`
	A           float64  `json:"A"`
	D           float64  `json:"D"`
	TunedShare  *float64 `json:"tuned_share"`
	Evaluations int      `json:"evaluations"`
	Runs        int      `json:"runs"`
	Steps       int      `json:"steps"`
	Share       float64  `json:"share"`
	Deviation   *float64 `json:"sd"`
	Hops        float64  `json:"hops"`
	Boltzmann   *float64 `json:"boltzmann"`
	Samples     int      `json:"samples"`
	Ones        int      `json:"ones"`
	Sampled     float64  `json:"sampled"`
	Advice      string   `json:"advice"`
	Paper       *float64 `json:"paper"`

	coin        coin.Coin
	paperAdvice string
	path        []float64
}

// The files show the first ten periods of the first run.
const (
	pathSteps  = 100_000
	pathStride = 10
)

func (f *coinFlags) measure(ctx context.Context, within coin.Range) (r *coinReport, err error) {
	r = &coinReport{P: f.p.float(), Runs: f.runs, Steps: f.steps, Samples: f.samples}
	if r.coin, err = coin.New(r.P); err != nil {
		return nil, err
	}
	shaking := within.Least
	if within.Least != within.Most {
		tuned, err := r.coin.Tune(ctx, within, f.seed)
		if err != nil {
			return nil, err
		}
		shaking, r.TunedShare, r.Evaluations = tuned.Shaking, &tuned.Share, tuned.Evaluations
	}
	runs, err := r.coin.Shake(ctx, shaking, f.steps, f.runs, f.seed)
	if err != nil {
		return nil, err
	}
	var shares, hops []float64
	for _, run := range runs {
		shares, hops = append(shares, run.Share()), append(hops, float64(run.Hops))
	}
	r.Theta, r.A, r.D = r.coin.Angle(), shaking.Amplitude, shaking.Noise
	r.Share, r.Deviation, r.Hops = stat.Mean(shares, nil), finite(stat.StdDev(shares, nil)), stat.Mean(hops, nil)
	r.Ones = coin.Sample(runs, f.samples, f.seed)
	r.Sampled = float64(r.Ones) / float64(f.samples)
	r.Advice = string(advice.Plain.Read(big.NewRat(int64(r.Ones), int64(f.samples)), 16))
	if r.A == 0 {
		r.Boltzmann = finite(r.coin.Boltzmann(r.D))
	}
	switch r.P {
	case 0.25:
		r.Paper, r.paperAdvice = new(0.2503), "0000000001010101 (0x0055)"
	case 0.5:
		r.Paper, r.paperAdvice = new(0.4990), "1111111011101101 (0xfeed)"
	}
	r.path, err = r.coin.Path(ctx, shaking, min(f.steps, pathSteps)/pathStride, pathStride, f.seed)
	return r, err
}

func (r *coinReport) Print(out *display.Printer) {
	out.Printf("coin:     p = %.6g, θ = %.4g°\n", r.P, r.Theta*180/math.Pi)
	out.Printf("shaking:  A = %.5g, D = %.5g", r.A, r.D)
	if r.TunedShare != nil {
		out.Printf(", tuned in %d evaluations to %.4f on fixed noise", r.Evaluations, *r.TunedShare)
		if math.Abs(*r.TunedShare-r.P) > 0.01 {
			out.Printf(", which misses p")
		}
	}
	out.Printf("\nheads:    %.4f", r.Share)
	if r.Deviation != nil {
		out.Printf(" ± %.4f (sd)", *r.Deviation)
	}
	out.Printf(" of the time in %s of %d steps, with %.0f hops in each", display.Count(r.Runs, "fresh run"), r.Steps, r.Hops)
	if r.Boltzmann != nil {
		out.Printf("; Boltzmann: %.4f", *r.Boltzmann)
	}
	out.Printf("\nsampled:  %.4f, or %d of %d", r.Sampled, r.Ones, r.Samples)
	if r.Paper == nil {
		out.Printf("\nadvice:   %s\n", r.Advice)
	} else {
		out.Printf("; the paper: %.4f\nadvice:   %s; the paper: %s\n", *r.Paper, r.Advice, r.paperAdvice)
	}
	out.Printf("The advice is digits 3 to 18 of the sampled value, and mostly sampling noise: see `omeganet noise advice`.\n")
}

func pathTime(index int) float64 { return float64((index+1)*pathStride) / (1 / coin.TimeStep) }

func (r *coinReport) csvRows() [][]string {
	rows := [][]string{{"t", "x", "U"}}
	for i, x := range r.path {
		rows = append(rows, csvNumbers(pathTime(i), x, r.coin.Potential(x)))
	}
	return rows
}

// chart is the paper's Figure 4.
func (r *coinReport) chart() chart.Chart {
	var path []chart.Point
	for i, x := range r.path {
		path = append(path, chart.Point{X: pathTime(i), Y: x})
	}
	end := pathTime(len(path) - 1)
	left, right := r.coin.Barriers()
	level := func(x float64) []chart.Point { return []chart.Point{{X: 0, Y: x}, {X: end, Y: x}} }
	return chart.Chart{
		Title: fmt.Sprintf("A coin with p = %.4g, shaken with A = %.3g and D = %.3g: sampled %.4f", r.P, r.A, r.D, r.Sampled),
		X:     chart.Axis{Label: "time (the tilt has period 10; dashes mark the barriers)"}, Y: chart.Axis{Label: "position x modulo 2 (tails at 0, heads at 1)"},
		Series: []chart.Series{chart.Dots{Points: path}, chart.Overlay{
			chart.Line{Points: level(left)}, chart.Line{Points: level(right)},
		}},
	}
}

// potentialChart is the paper's Figure 3.
func (r *coinReport) potentialChart() chart.Chart {
	const pieces = 2000
	var curve, tops []chart.Point
	for i := range pieces + 1 {
		x := 2*float64(i)/pieces - 0.5
		curve = append(curve, chart.Point{X: x, Y: r.coin.Potential(x)})
	}
	left, right := r.coin.Barriers()
	for _, x := range []float64{left, right} {
		tops = append(tops, chart.Point{X: x, Y: r.coin.Potential(x)})
	}
	return chart.Chart{
		Title: fmt.Sprintf("The potential of a coin with p = %.4g", r.P),
		X:     chart.Axis{Label: "position x (tails at 0, heads at 1)"}, Y: chart.Axis{Label: "U(x)"},
		Series: []chart.Series{chart.Line{Name: "Eq. (4)", Points: curve}, chart.Points{Name: "barriers", Points: tops}},
		Legend: chart.BottomRight,
	}
}
