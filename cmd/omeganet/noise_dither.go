package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/nets/noise/resonance"
)

func (a *app) noiseDitherCommand() *cobra.Command {
	var flags noiseFlags
	var samples, trials int
	command := &cobra.Command{
		Use:     "dither",
		Short:   "Measure the precision that a converter gains from noise and averaging",
		Example: "  omeganet noise dither --plot dither.png",
		Args:    program.Arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(flagInRange("samples", samples, 1, resonance.MostReadings), flagInRange("trials", trials, 1, 100_000_000)); err != nil {
				return err
			}
			precisions, err := limit.Finish(command.Context(), a.timeout, "reading the converter", func(ctx context.Context) ([]resonance.Precision, error) {
				return resonance.Dither(ctx, samples, trials, flags.seed)
			})
			if err != nil {
				return err
			}
			result := ditherReport{Trials: trials, Undithered: resonance.Undithered()}
			for _, p := range precisions {
				result.Rows = append(result.Rows, precisionReport{p.Readings, p.Error, p.Theory(), p.Claimed(), resonance.BitsGained(p.Error), resonance.BitsGained(p.Claimed())})
			}
			return flags.deliver(a, result)
		},
	}
	flags.declare(a, command)
	command.Flags().IntVar(&samples, "samples", 16_384, "average up to `N` samples of each value")
	command.Flags().IntVar(&trials, "trials", 2000, "convert `N` random values")
	return command
}

type ditherReport struct {
	Trials     int               `json:"trials"`
	Undithered float64           `json:"undithered"`
	Rows       []precisionReport `json:"rows"`
}

type precisionReport struct {
	Samples   int     `json:"samples"`
	Error     float64 `json:"rms"`
	Theory    float64 `json:"theory"`
	Paper     float64 `json:"paper"`
	Bits      float64 `json:"bits"`
	PaperBits float64 `json:"paper_bits"`
}

func (r ditherReport) Print(out *display.Printer) {
	out.Table([]string{"samples N", "RMS error", "1/√(6N)", "bits gained", "the paper's log₂N"}, len(r.Rows), func(i int) []string {
		row := r.Rows[i]
		return []string{strconv.Itoa(row.Samples), fmt.Sprintf("%#.3g", row.Error), fmt.Sprintf("%#.3g", row.Theory), fmt.Sprintf("%.2f", row.Bits), fmt.Sprintf("%.4g", row.PaperBits)}
	})
	out.Printf("Errors are in least significant bits; without dither the error is %.3f at every N.\nIn theory the gain is ½·log₂N − ½ bits.\n", r.Undithered)
}

func (r ditherReport) csvRows() [][]string {
	rows := [][]string{{"samples", "rms", "theory", "paper", "bits", "paper_bits"}}
	for _, row := range r.Rows {
		rows = append(rows, append([]string{strconv.Itoa(row.Samples)}, csvNumbers(row.Error, row.Theory, row.Paper, row.Bits, row.PaperBits)...))
	}
	return rows
}

func (r ditherReport) chart() chart.Chart {
	column := func(value func(precisionReport) float64) (points []chart.Point) {
		for _, row := range r.Rows {
			points = append(points, chart.Point{X: float64(row.Samples), Y: value(row)})
		}
		return points
	}
	return chart.Chart{
		Title: "Averaging a converter with ±½ LSB of dither",
		X:     chart.Axis{Label: "samples N", Log: true}, Y: chart.Axis{Label: "RMS error (LSB)", Log: true},
		Series: []chart.Series{
			chart.Points{Name: "measured", Points: column(func(row precisionReport) float64 { return row.Error })},
			chart.Line{Name: "1/√(6N)", Points: column(func(row precisionReport) float64 { return row.Theory })},
			chart.Line{Name: "the paper: a bit for each doubling", Points: column(func(row precisionReport) float64 { return row.Paper })},
			chart.Line{Name: "no dither", Points: column(func(precisionReport) float64 { return r.Undithered })},
		},
		Legend: chart.BottomLeft,
	}
}
