package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/nets/noise/chaos"
)

// sweepRow is one level of noise, and one line of JSON.
type sweepRow struct {
	K          *int     `json:"k"`
	Lyapunov   *float64 `json:"lyapunov"`
	SD         *float64 `json:"sd"`
	Plain      *float64 `json:"plain"`
	PlainSD    *float64 `json:"plain_sd"`
	Jacobian   *float64 `json:"jacobian"`
	JacobianSD *float64 `json:"jacobian_sd"`
	Cycles     int      `json:"cycles"`
	Period     *int     `json:"period"`
	Escaped    int      `json:"escaped"`
	NoScaling  int      `json:"no_scaling"`
	Runs       int      `json:"runs"`
	Paper      *float64 `json:"paper"`
	Source     string   `json:"source"`
	*sourceTest
}

// sourceTest sets a level beside the same level under pseudo-random noise.
type sourceTest struct {
	Pseudo        *float64 `json:"pseudo_lyapunov"`
	PseudoSD      *float64 `json:"pseudo_sd"`
	P             *float64 `json:"p"`
	OverallP      *float64 `json:"overall_p"`
	SourcesDiffer *bool    `json:"sources_differ"`
}

func (r sweepRow) Print(out *display.Printer) {
	k, cycles := "none", fmt.Sprint(r.Cycles)
	if r.K != nil {
		k = fmt.Sprint(*r.K)
	}
	if r.Period != nil {
		cycles += fmt.Sprintf(" (%d)", *r.Period)
	}
	out.Printf("%5s %9s %6s %6s %9s %11s %8d %11d", k, decimals(r.Lyapunov, 3), decimals(r.SD, 3), decimals(r.Plain, 3), decimals(r.Jacobian, 3), cycles, r.Escaped, r.NoScaling)
	if r.sourceTest != nil {
		out.Printf(" %7s %6s", decimals(r.Pseudo, 3), decimals(r.P, 3))
	}
	if r.Paper != nil {
		out.Printf("  paper: %.3f", *r.Paper)
	}
	out.Printf("\n")
}

type sweepReport struct {
	options *sweepOptions
	title   string
	network *chaos.Network
	rows    []sweepRow
	// sweeps has the chosen source, and after it the pseudo-random one if that is another.
	sweeps [][]chaos.Row
	// paper is the zero Map for a network trained on the user's series.
	paper chaos.Map
}

func newSweepReport(o *sweepOptions, name string, network *chaos.Network, sweeps [][]chaos.Row) sweepReport {
	r := sweepReport{options: o, title: display.Printable(name), network: network, sweeps: sweeps}
	if paper, isMap := chaos.MapNamed(network.Map); isMap {
		r.paper, r.title = paper, paper.Title
	}
	for _, level := range sweeps[0] {
		row := sweepRow{
			Lyapunov: finite(level.Automatic.Mean()), SD: finite(level.Automatic.Deviation()),
			Plain: finite(level.Plain.Mean()), PlainSD: finite(level.Plain.Deviation()),
			Jacobian: finite(level.Jacobian.Mean()), JacobianSD: finite(level.Jacobian.Deviation()),
			Cycles: len(level.Periods), Escaped: level.Escaped, NoScaling: level.NoScaling, Runs: o.runs, Source: o.source,
		}
		if level.Level != chaos.Silent {
			row.K = new(int(level.Level))
		}
		if row.Cycles > 0 {
			row.Period = &level.Periods[row.Cycles/2]
		}
		if network.Design == r.paper.Design && int(level.Level) == r.paper.BestLevel {
			row.Paper = &r.paper.Exponent
		}
		r.rows = append(r.rows, row)
	}
	if len(sweeps) > 1 {
		comparison := chaos.Compare(sweeps[0], sweeps[1])
		for i, level := range sweeps[1] {
			test := &sourceTest{finite(level.Automatic.Mean()), finite(level.Automatic.Deviation()), finite(comparison.ByLevel[i]), finite(comparison.Overall), nil}
			r.rows[i].sourceTest = test
			if test.OverallP != nil {
				test.SourcesDiffer = new(comparison.Differ())
			}
		}
	}
	return r
}

func (r sweepReport) Print(out *display.Printer) {
	n, o, test := r.network, r.options, r.rows[0].sourceTest
	out.Printf("%s: a %d-%d-1 network at %d bits; %s of %d points at each level; %s noise\n\n",
		r.title, n.Inputs, n.Hidden, n.Precision, display.Count(o.runs, "run"), o.points, display.Printable(o.source))
	out.Printf("    k  lyapunov     sd  plain  jacobian      cycles  escaped  no-scaling")
	if test != nil {
		out.Printf("  pseudo      p")
	}
	out.Printf("\n")
	for _, row := range r.rows {
		row.Print(out)
	}
	out.Printf(`
The noise is uniform over 2^k units of the last bit. Runs that cycle (median period in brackets) or escape are left out.
lyapunov is Rosenstein's estimate over a range chosen from the curve, and plain over steps 0 to 5; jacobian is from the weights.
`)
	if r.paper.Name != "" {
		out.Printf("The paper reaches the accepted %.3f at k = %d. Where plain moves and jacobian does not, the noise acts on the estimator.\n", r.paper.Exponent, r.paper.BestLevel)
	} else if !n.Clamp && slices.ContainsFunc(r.rows, func(row sweepRow) bool { return row.Escaped > 0 }) {
		out.Printf("`noise train --clamp` keeps runs within the range of the series.\n")
	}
	switch {
	case test == nil:
	case test.SourcesDiffer == nil:
		out.Printf("The sources cannot be compared: no level has two estimates from each.\n")
	case *test.SourcesDiffer:
		out.Printf("The sources differ (Welch's test over all levels, p = %.2g).\n", *test.OverallP)
	default:
		out.Printf("The sources show no significant difference (Welch's test over all levels, p = %.2g), as in the paper.\n", *test.OverallP)
	}
}

func (r sweepReport) csvRows() [][]string {
	rows := [][]string{{"k", "lyapunov", "sd", "plain", "plain_sd", "jacobian", "jacobian_sd", "cycles", "escaped", "no_scaling"}}
	if len(r.sweeps) > 1 {
		rows[0] = append(rows[0], "pseudo_lyapunov", "pseudo_sd")
	}
	for i, level := range r.sweeps[0] {
		row := csvNumbers(levelPlace(level), level.Automatic.Mean(), level.Automatic.Deviation(), level.Plain.Mean(), level.Plain.Deviation(),
			level.Jacobian.Mean(), level.Jacobian.Deviation(), float64(len(level.Periods)), float64(level.Escaped), float64(level.NoScaling))
		for _, pseudo := range r.sweeps[1:] {
			row = append(row, csvNumbers(pseudo[i].Automatic.Mean(), pseudo[i].Automatic.Deviation())...)
		}
		rows = append(rows, row)
	}
	return rows
}

// levelPlace is NaN for no noise, which has no place on an axis of k.
func levelPlace(level chaos.Row) float64 {
	if level.Level == chaos.Silent {
		return math.NaN()
	}
	return float64(level.Level)
}

func (r sweepReport) chart() chart.Chart {
	curve := func(name string, levels []chaos.Row, shift float64, pick func(chaos.Row) chaos.Estimates) chart.Series {
		points := chart.Points{Name: name, Joined: true}
		for _, level := range levels {
			point := chart.Point{X: levelPlace(level) + shift, Y: pick(level).Mean()}
			if deviation := finite(pick(level).Deviation()); deviation != nil {
				point.Below, point.Above = *deviation, *deviation
			}
			points.Points = append(points.Points, point)
		}
		return points
	}
	automatic := func(level chaos.Row) chaos.Estimates { return level.Automatic }
	c := chart.Chart{
		Title: fmt.Sprintf("Lyapunov exponent against noise: %s at %d bits", r.title, r.network.Precision),
		X:     chart.Axis{Label: "k, for noise of 2^k units of the last bit"}, Y: chart.Axis{Label: "exponent per step (mean and standard deviation)"},
		Series: []chart.Series{
			curve("Rosenstein, chosen range", r.sweeps[0], 0, automatic),
			curve("Rosenstein, steps 0 to 5", r.sweeps[0], 0, func(level chaos.Row) chaos.Estimates { return level.Plain }),
			curve("the network's Jacobian", r.sweeps[0], -0.1, func(level chaos.Row) chaos.Estimates { return level.Jacobian }),
			chart.Overlay{},
		},
	}
	if len(r.sweeps) > 1 {
		c.Title += ", " + display.Printable(r.options.source) + " noise"
		c.Series[3] = curve("chosen range, pseudo-random noise", r.sweeps[1], 0.1, automatic)
	}
	if levels := r.sweeps[0]; r.paper.Name != "" {
		c.Series = append(c.Series, levelLine(fmt.Sprintf("accepted value, %.3f", r.paper.Exponent), levelPlace(levels[1]), levelPlace(levels[len(levels)-1]), r.paper.Exponent))
	}
	return c
}
