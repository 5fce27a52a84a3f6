package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/nets/noise/resonance"
)

func (a *app) noiseResonanceCommand() *cobra.Command {
	var flags noiseFlags
	var well resonance.Well
	var noises []float64
	command := &cobra.Command{
		Use:     "resonance",
		Short:   "Measure signal-to-noise against noise in the double well of Eq. (1)",
		Example: "  omeganet noise resonance --plot resonance.png\n  omeganet noise resonance --D 0.1,0.25,0.5 --periods 10000",
		Args:    program.Arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(flagInRange("epsilon", well.Signal, 0, resonance.MostSignal), flagInRange("periods", well.Periods, 2*resonance.SegmentPeriods, resonance.MostPeriods)); err != nil {
				return err
			}
			slices.Sort(noises)
			ratios, err := limit.Finish(command.Context(), a.timeout, "shaking the double well", func(ctx context.Context) ([]resonance.Ratio, error) {
				return well.Measure(ctx, slices.Compact(noises), flags.seed)
			})
			if err != nil {
				return err
			}
			result := resonanceReport{Epsilon: well.Signal, Periods: well.Periods, well: well, ratios: ratios}
			highest := math.Inf(-1)
			for _, ratio := range ratios {
				result.Rows = append(result.Rows, ratioReport{ratio.Noise, finite(ratio.Measured), finite(ratio.StandardError), well.TwoState(ratio.Noise), ratio.Crossings})
				if ratio.Measured > highest {
					highest, result.Peak = ratio.Measured, &ratio.Noise
				}
			}
			return flags.deliver(a, result)
		},
	}
	flags.declare(a, command)
	command.Flags().Float64SliceVar(&noises, "D", []float64{0.05, 0.08, 0.11, 0.15, 0.2, 0.25, 0.35, 0.5, 0.7, 1}, "the levels of noise, as a `LIST` with commas")
	command.Flags().Lookup("D").DefValue = "10 from 0.05 to 1"
	command.Flags().Float64Var(&well.Signal, "epsilon", 0.1, "the amplitude of the signal")
	command.Flags().IntVar(&well.Periods, "periods", 1000, "watch `N` periods of the signal, a multiple of 100")
	return command
}

type resonanceReport struct {
	Epsilon float64       `json:"epsilon"`
	Periods int           `json:"periods"`
	Peak    *float64      `json:"peak"`
	Rows    []ratioReport `json:"rows"`

	well   resonance.Well
	ratios []resonance.Ratio
}

type ratioReport struct {
	D             float64  `json:"D"`
	Measured      *float64 `json:"snr"`
	StandardError *float64 `json:"se"`
	Theory        float64  `json:"theory"`
	Crossings     int64    `json:"crossings"`
}

func (r resonanceReport) Print(out *display.Printer) {
	out.Table([]string{"D", "signal-to-noise", "two-state theory"}, len(r.ratios), func(i int) []string {
		ratio, measured := r.ratios[i], "no crossing"
		if ratio.Crossings > 0 {
			measured = fmt.Sprintf("%#.3g ± %#.2g", ratio.Measured, ratio.StandardError)
		}
		return []string{fmt.Sprint(ratio.Noise), measured, fmt.Sprintf("%#.3g", r.Rows[i].Theory)}
	})
	if r.Peak != nil {
		out.Printf("The highest is at D = %v; the theory peaks at 0.25. ± is the standard error over %d periods.\n", *r.Peak, r.Periods)
	}
}

func (r resonanceReport) csvRows() [][]string {
	rows := [][]string{{"D", "snr", "se", "theory"}}
	for i, ratio := range r.ratios {
		rows = append(rows, csvNumbers(ratio.Noise, ratio.Measured, ratio.StandardError, r.Rows[i].Theory))
	}
	return rows
}

func (r resonanceReport) chart() chart.Chart {
	const pieces = 400
	var measured, theory []chart.Point
	for _, ratio := range r.ratios {
		measured = append(measured, chart.Point{X: ratio.Noise, Y: ratio.Measured, Below: ratio.StandardError, Above: ratio.StandardError})
	}
	for i := range pieces {
		noise := max(1, r.ratios[len(r.ratios)-1].Noise) * float64(i+1) / pieces
		theory = append(theory, chart.Point{X: noise, Y: r.well.TwoState(noise)})
	}
	return chart.Chart{
		Title: fmt.Sprintf("Stochastic resonance in the quartic double well, ε = %v", r.Epsilon),
		X:     chart.Axis{Label: "noise D"}, Y: chart.Axis{Label: "signal-to-noise ratio of sign(x)"},
		Series: []chart.Series{chart.Points{Name: "measured, ± standard error", Points: measured}, chart.Line{Name: "two-state theory", Points: theory}},
		Legend: chart.TopRight,
	}
}
