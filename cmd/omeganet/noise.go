package main

import (
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/internal/textfile"
)

func (a *app) noiseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "noise",
		Short: "Run the experiments of the noise paper: chaos at limited precision, unfair coins, resonance",
		Long: `The experiments of Redd, Senger and Obafemi-Ajayi, "Noise optimizes super-Turing computation
in recurrent neural networks" (2021). They reproduce its numbers and constructions.
A seeded program is a Turing machine, so no run here is super-Turing.`,
		Example: "  omeganet noise dither --plot dither.png",
	}
	command.AddCommand(a.noiseTrainCommand())
	command.AddCommand(a.noiseSweepCommand())
	command.AddCommand(a.noiseLyapunovCommand())
	command.AddCommand(a.noiseCoinCommand())
	command.AddCommand(a.noiseAdviceCommand())
	command.AddCommand(a.noiseResonanceCommand())
	command.AddCommand(a.noiseDitherCommand())
	return command
}

// noiseFlags are the flags that every noise command has.
type noiseFlags struct {
	seed      uint64
	csv, plot string
}

// declare adds the flags, and takes the command's PreRunE to refuse a file's name before the work.
func (f *noiseFlags) declare(a *app, command *cobra.Command) {
	command.Flags().Uint64Var(&f.seed, "seed", 1, "the seed of the noise")
	command.Flags().StringVar(&f.csv, "csv", "", "write the data to `FILE`")
	command.Flags().StringVar(&f.plot, "plot", "", "draw the data in `FILE`, which ends in .svg or .png")
	command.PreRunE = func(*cobra.Command, []string) error {
		if err := a.checkCSV(f.csv); err != nil || f.plot == "" {
			return err
		}
		return chart.CheckPath(f.plot)
	}
}

// noiseData is what --csv and --plot write. Each method is called only if its file is wanted.
type noiseData interface {
	// csvRows begins with the header.
	csvRows() [][]string
	chart() chart.Chart
}

type noiseReport interface {
	report.Report
	noiseData
}

// deliver prints the report first, so that a file that cannot be written does not lose the answer.
func (f *noiseFlags) deliver(a *app, r noiseReport) error {
	if err := a.show(r); err != nil {
		return err
	}
	return f.writeFiles(a, r)
}

func (f *noiseFlags) writeFiles(a *app, data noiseData) error {
	if f.csv != "" {
		if err := a.writeCSV(f.csv, data.csvRows()); err != nil {
			return err
		}
	}
	if f.plot == "" {
		return nil
	}
	return writeChart(f.plot, data.chart())
}

func writeChart(path string, c chart.Chart) error {
	picture, err := c.Render(path)
	if err != nil {
		return err
	}
	return textfile.Write(path, string(picture))
}

// finite returns nil, which is JSON's null, for NaN and the infinities.
func finite(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}

// csvNumbers writes each value in full, and leaves the cell empty if it is not finite.
func csvNumbers(values ...float64) []string {
	cells := make([]string, len(values))
	for i, value := range values {
		if finite(value) != nil {
			cells[i] = strconv.FormatFloat(value, 'g', -1, 64)
		}
	}
	return cells
}

// flagInRange checks a numeric flag, both ends included. NaN is in no range.
func flagInRange[N int | int64 | float64](name string, value, least, most N) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s must be from %v to %v, not %v", name, least, most, value)
}
