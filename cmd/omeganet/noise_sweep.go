package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets/noise/chaos"
	"github.com/omeganet/omeganet/nets/noise/lyapunov"
)

type sweepOptions struct {
	noiseFlags
	input                             seriesFlags
	source                            string
	runs, points, from, to, precision int
	given                             func(flag string) bool
}

const pseudoSource = "pseudo"

func (a *app) noiseSweepCommand() *cobra.Command {
	var o sweepOptions
	command := &cobra.Command{
		Use:   "sweep logistic|henon|NETWORK",
		Short: "Run a trained network at limited precision over levels of noise (Figures 5 and 6)",
		Long: `Runs the paper's Algorithm 1: a network reads its own output, rounded to a fixed number of bits
after noise is added. At level k the noise is uniform over 2^k units of the last bit.
NETWORK is a file from "noise train"; logistic and henon are trained first.
Any --source but pseudo is also tested against pseudo-random noise.`,
		Example: "  omeganet noise sweep henon --source system --plot figure6.png",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			o.given = command.Flags().Changed
			r, err := o.sweep(command.Context(), a, args[0])
			if err != nil {
				return err
			}
			if !a.json {
				return o.deliver(a, r)
			}
			for _, row := range r.rows {
				if err := a.show(row); err != nil {
					return err
				}
			}
			return o.writeFiles(a, r)
		},
	}
	o.declare(a, command)
	o.input.declareDecimal(command)
	flags := command.Flags()
	flags.StringVar(&o.source, "source", pseudoSource, "the noise: pseudo, system, or a file of random bytes or numbers")
	flags.IntVar(&o.runs, "runs", 10, "the sequences of noise at each level")
	flags.IntVar(&o.points, "points", 5000, "the length of each run")
	flags.IntVar(&o.from, "from", -4, "the lowest level k")
	flags.IntVar(&o.to, "to", 10, "the highest level k; for henon the default is 7")
	flags.IntVar(&o.precision, "precision", 0, "`BITS` kept after the binary point (default: the network's own)")
	return command
}

func (o *sweepOptions) sweep(ctx context.Context, a *app, name string) (sweepReport, error) {
	const mostNoise = 20_000_000
	if err := cmp.Or(flagInRange("runs", o.runs, 1, 1000), flagInRange("points", o.points, lyapunov.MinPoints, min(1_000_000, mostNoise/max(o.runs, 1))),
		flagInRange("to", o.to, -60, 60), flagInRange("from", o.from, -60, o.to),
		flagInRange("precision", o.precision, -chaos.MaxPrecision, chaos.MaxPrecision)); err != nil {
		return sweepReport{}, err
	}
	noise, err := limit.Finish(ctx, a.openingLimit(), "reading noise", func(context.Context) (chaos.Noise, error) { return o.noise() })
	if err != nil {
		return sweepReport{}, err
	}
	return limit.Finish(ctx, a.timeout, "sweeping the levels of noise", func(ctx context.Context) (sweepReport, error) {
		network, err := o.network(ctx, name)
		if err != nil {
			return sweepReport{}, err
		}
		levels, sources := o.levels(network), []chaos.Noise{noise}
		if o.source != pseudoSource {
			sources = append(sources, chaos.PseudoNoise(o.seed, o.runs, o.points))
		}
		sweeps := make([][]chaos.Row, len(sources))
		for i, source := range sources {
			if sweeps[i], err = network.Sweep(ctx, levels, source); err != nil {
				return sweepReport{}, err
			}
		}
		return newSweepReport(o, textfile.Name(name), network, sweeps), nil
	})
}

func (o *sweepOptions) network(ctx context.Context, name string) (network *chaos.Network, err error) {
	if paper, isMap := chaos.MapNamed(name); isMap {
		trained, err := paper.Train(ctx, chaos.DefaultPoints, chaos.Training{Seed: o.seed, Epochs: chaos.DefaultEpochs})
		if err != nil {
			return nil, err
		}
		network = trained.Network
	} else if text, err := textfile.Read(name); err != nil {
		return nil, fmt.Errorf("%w; give logistic, henon or a file from `noise train`", err)
	} else if network, err = chaos.Parse(textfile.Name(name), text); err != nil {
		return nil, err
	}
	if o.given("precision") {
		network.Precision = o.precision
	}
	return network, nil
}

func (o *sweepOptions) levels(network *chaos.Network) []chaos.Level {
	levels, top := []chaos.Level{chaos.Silent}, o.to
	if paper, isMap := chaos.MapNamed(network.Map); isMap && !o.given("to") {
		top = max(paper.TopLevel, o.from)
	}
	for k := o.from; k <= top; k++ {
		levels = append(levels, chaos.Level(k))
	}
	return levels
}

func (o *sweepOptions) noise() (chaos.Noise, error) {
	switch o.source {
	case pseudoSource:
		return chaos.PseudoNoise(o.seed, o.runs, o.points), nil
	case "system":
		return chaos.ReadNoise(rand.Reader, o.runs, o.points)
	}
	file, err := os.Open(o.source)
	if err != nil {
		return nil, fmt.Errorf("--source must be pseudo, system or a file: %w", err)
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	head, _ := reader.Peek(512)
	if looksRandom(head) {
		noise, err := chaos.ReadNoise(reader, o.runs, o.points)
		return noise, about(o.source, err)
	}
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: random numbers in text must come from a regular file", o.source)
	}
	cells, err := o.input.readTable(o.source)
	if err != nil {
		return nil, err
	}
	numbers, err := cells.Floats()
	if err != nil {
		return nil, err
	}
	noise, err := chaos.ScaleNoise(numbers, o.runs, o.points)
	return noise, about(o.source, err)
}

// looksRandom tells random bytes from text, whose bytes would make poor noise. One random byte in ten is
// a control character. Text has next to none, apart from the zeros of UTF-16.
func looksRandom(head []byte) bool {
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return false
	}
	controls := 0
	for _, b := range head {
		if b > 0 && b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	return controls > len(head)/64
}
