package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/nets/noise/advice"
)

type adviceFlags struct {
	noiseFlags
	encoding                 string
	failure, real, length    fraction
	flips                    uint64
	prefix, trials, simulate int
}

func (a *app) noiseAdviceCommand() *cobra.Command {
	flags := adviceFlags{failure: fraction{big.NewRat(1, 100)}, real: fraction{big.NewRat(1, 3)}, length: fraction{big.NewRat(1_000_000, 1)}}
	command := &cobra.Command{
		Use:   "advice BITS",
		Short: "Hide advice in a coin's bias and recover it, and simulate a real coin from advice (Lemma 1)",
		Long: `Hide BITS, such as 1011 or 0xfeed, in the bias of a coin, and read them back from as many flips as
Hoeffding's inequality asks for. Then simulate a real coin from fair flips and advice, and list
the flips that log^(m) n bits of advice cost.

  midpoint  the fewest flips: 32·4^b·ln(2/δ) for b bits
  cantor    one coin serves every prefix: 32·9^b·ln(2/δ)
  plain     the paper's binary 0.01BITS, which fails half the time`,
		Example: "  omeganet noise advice 1011 --error 0.001\n  omeganet noise advice 0xfeed --encoding cantor --prefix 6",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			bits, err := advice.Parse(args[0])
			if err != nil {
				return err
			}
			if !command.Flags().Changed("prefix") {
				flags.prefix = len(bits)
			}
			if command.Flags().Changed("flips") && flags.flips == 0 {
				return errors.New("--flips must be at least 1")
			}
			if err := flags.check(bits); err != nil {
				return err
			}
			result, err := limit.Finish(command.Context(), a.timeout, "flipping coins", func(ctx context.Context) (*adviceReport, error) {
				return flags.measure(ctx, bits)
			})
			if err != nil {
				return err
			}
			return flags.deliver(a, result)
		},
	}
	flags.declare(a, command)
	command.Flags().Var(&flags.failure, "error", "the probability `δ` of a wrong answer that is allowed")
	command.Flags().StringVar(&flags.encoding, "encoding", string(advice.Midpoint), "midpoint, cantor or plain")
	command.Flags().IntVar(&flags.prefix, "prefix", 0, "read only the first `N` bits")
	command.Flags().Uint64Var(&flags.flips, "flips", 0, "make `N` flips, and not as many as --error needs")
	command.Flags().IntVar(&flags.trials, "trials", 1000, "repeat each experiment `N` times")
	command.Flags().Var(&flags.real, "real", "the probability `P` of the coin to simulate")
	command.Flags().IntVar(&flags.simulate, "simulate", 1000, "simulate `T` flips of it")
	command.Flags().Var(&flags.length, "length", "list the budget for inputs of length `N`")
	return command
}

func adviceEncodings() []advice.Encoding {
	return []advice.Encoding{advice.Midpoint, advice.Cantor, advice.Plain}
}

func (f *adviceFlags) check(bits advice.Bits) error {
	if !slices.Contains(adviceEncodings(), advice.Encoding(f.encoding)) {
		return fmt.Errorf("--encoding is midpoint, cantor or plain, not %q%s", f.encoding, scan.DidYouMean(f.encoding, "midpoint", "cantor", "plain"))
	}
	if !f.length.exact.IsInt() {
		return errors.New("--length must be a whole number")
	}
	return errors.Join(flagInRange("error", f.failure.float(), advice.LeastFailure, 0.99), flagInRange("prefix", f.prefix, 1, len(bits)),
		flagInRange("trials", f.trials, 1, 100_000_000), flagInRange("simulate", f.simulate, 1, 1_000_000_000))
}

type adviceReport struct {
	Advice     advice.Bits      `json:"advice"`
	Encoding   advice.Encoding  `json:"encoding"`
	P          string           `json:"p"`
	Error      float64          `json:"error"`
	Flips      uint64           `json:"flips"`
	Bound      *float64         `json:"bound"`
	Ones       uint64           `json:"ones"`
	Recovered  advice.Bits      `json:"recovered"`
	Correct    bool             `json:"correct"`
	Trials     int              `json:"trials"`
	Wrong      int              `json:"wrong"`
	PlainWrong int              `json:"plain_wrong"`
	Simulation simulationReport `json:"simulation"`
	Length     string           `json:"length"`
	Budget     []levelReport    `json:"budget"`

	// curves has the share of wrong readings against the flips, for each of adviceEncodings.
	curves [][]chart.Point
}

type simulationReport struct {
	P         string      `json:"p"`
	Flips     int         `json:"flips"`
	Advice    advice.Bits `json:"advice"`
	Bound     float64     `json:"bound"`
	Different int         `json:"different"`
	Share     float64     `json:"share"`
	FairFlips float64     `json:"fair_flips"`
}

type levelReport struct {
	Logarithms int    `json:"m"`
	Bits       int    `json:"bits"`
	Flips      string `json:"flips"`
}

// The streams of the seed. The curves take those that follow.
const (
	recoveryStream = iota
	simulationStream
	curveStreams
)

func (f *adviceFlags) measure(ctx context.Context, bits advice.Bits) (r *adviceReport, err error) {
	encoding := advice.Encoding(f.encoding)
	r = &adviceReport{Advice: bits, Encoding: encoding, P: encoding.Hide(bits).Probability().RatString(),
		Error: f.failure.float(), Flips: f.flips, Trials: f.trials, Length: f.length.String()}
	if r.Flips == 0 {
		needed, err := encoding.Flips(f.prefix, r.Error)
		if err != nil {
			return nil, err
		}
		if !needed.IsUint64() {
			return nil, fmt.Errorf("%d bits in the %s encoding need %s flips, and the limit is 2^64 − 1 (1.8e+19); use fewer bits, or read a --prefix in the cantor encoding",
				f.prefix, encoding, roughly(needed.String()))
		}
		r.Flips = needed.Uint64()
	}
	levels, err := advice.Budget(f.length.exact.Num(), r.Error)
	if err != nil {
		return nil, fmt.Errorf("--length: %w", err)
	}
	for _, level := range levels {
		r.Budget = append(r.Budget, levelReport{level.Logarithms, level.Bits, level.Flips.String()})
	}
	if r.Simulation, err = f.simulation(ctx); err != nil {
		return nil, err
	}
	read := func(encoding advice.Encoding, bits advice.Bits, flips, stream uint64) (advice.Recovery, error) {
		return encoding.Recover(ctx, bits, f.prefix, flips, f.trials, rand.NewPCG(f.seed, stream))
	}
	outcome, err := read(encoding, bits, r.Flips, recoveryStream)
	if err != nil {
		return nil, err
	}
	wanted := bits[:f.prefix]
	r.Ones, r.Recovered, r.Correct, r.Wrong, r.PlainWrong = outcome.Ones, outcome.Read, outcome.Read == wanted, outcome.Wrong, outcome.Wrong
	if encoding != advice.Plain {
		r.Bound = new(encoding.Bound(f.prefix, r.Flips))
		if outcome, err = read(advice.Plain, wanted, r.Flips, recoveryStream); err != nil {
			return nil, err
		}
		r.PlainWrong = outcome.Wrong
	}
	if f.csv == "" && f.plot == "" {
		return r, nil
	}
	for _, encoding := range adviceEncodings() {
		var curve []chart.Point
		for i, flips := range flipsAround(r.Flips) {
			if outcome, err = read(encoding, wanted, flips, curveStreams+uint64(i)); err != nil {
				return nil, err
			}
			curve = append(curve, chart.Point{X: float64(flips), Y: float64(outcome.Wrong) / float64(f.trials)})
		}
		r.curves = append(r.curves, curve)
	}
	return r, nil
}

// flipsAround returns the flips times each power of 2 from 2⁻¹² to 2⁵, where that is a count.
func flipsAround(flips uint64) (counts []uint64) {
	for power := -12; power <= 5; power++ {
		if scaled := math.Ldexp(float64(flips), power); scaled >= 1 && scaled < 0x1p64 {
			counts = append(counts, uint64(scaled))
		}
	}
	return counts
}

func (f *adviceFlags) simulation(ctx context.Context) (r simulationReport, err error) {
	coin, err := advice.NewCoin(f.real.exact)
	if err != nil {
		return r, fmt.Errorf("--real: %w", err)
	}
	simulator, err := coin.Simulator(f.simulate, f.failure.float())
	if err != nil {
		return r, err
	}
	total, err := simulator.Compare(ctx, f.trials, rand.NewPCG(f.seed, simulationStream))
	bound, _ := simulator.Bound().Float64()
	flips := float64(f.simulate) * float64(f.trials)
	return simulationReport{f.real.String(), f.simulate, simulator.Advice, bound, total.Different, float64(total.Ones) / flips, float64(total.FairFlips) / flips}, err
}

// roughly shortens a whole number of more than 12 digits.
func roughly(digits string) string {
	if len(digits) <= 12 {
		return digits
	}
	value, _ := new(big.Float).SetString(digits)
	return value.Text('g', 3)
}

func (r *adviceReport) Print(out *display.Printer) {
	out.Printf("hidden:     %s, as p = %s (%s)\n", r.Advice, r.P, r.Encoding)
	out.Printf("recovered:  %s, which is %s, from %d ones in %d flips\n", r.Recovered, display.Either(r.Correct, "right", "wrong"), r.Ones, r.Flips)
	if r.Flips > advice.OneByOne {
		out.Printf("            (the count is drawn from its binomial law, not flip by flip)\n")
	}
	if r.Bound == nil {
		out.Printf("guarantee:  none, since an estimate just below a dyadic p has other digits\n")
		out.Printf("measured:   wrong in %d of %s\n", r.Wrong, display.Count(r.Trials, "trial"))
	} else {
		out.Printf("guarantee:  wrong with probability at most %s (Hoeffding)\n", roundedUp(*r.Bound))
		out.Printf("measured:   wrong in %d of %s; the paper's plain binary, with as many flips, in %d\n", r.Wrong, display.Count(r.Trials, "trial"), r.PlainWrong)
	}
	s := r.Simulation
	out.Printf("\nThe converse: %s of a coin with p = %s, from fair flips and %s of p.\n", display.Count(s.Flips, "flip"), s.P, display.Count(len(s.Advice), "bit"))
	out.Printf("guarantee:  some flip differs from the real coin's with probability at most %s\n", roundedUp(s.Bound))
	out.Printf("measured:   in %d of %s; %.4f ones, and %.2f fair flips for each flip\n", s.Different, display.Count(r.Trials, "trial"), s.Share, s.FairFlips)
	out.Printf("\nThe budget for log^(m) n bits of prefix advice, at n = %s and error %v:\n", roughly(r.Length), r.Error)
	out.Table([]string{"m", "bits", "flips"}, len(r.Budget), func(i int) []string {
		return []string{strconv.Itoa(r.Budget[i].Logarithms), strconv.Itoa(r.Budget[i].Bits), roughly(r.Budget[i].Flips)}
	})
}

// roundedUp writes an upper bound in three digits, so that it still is one.
func roundedUp(bound float64) string {
	text := strconv.FormatFloat(bound, 'g', 3, 64)
	if written, _ := strconv.ParseFloat(text, 64); written < bound {
		return strconv.FormatFloat(written+math.Pow(10, math.Floor(math.Log10(bound))-2), 'g', 3, 64)
	}
	return text
}

func (r *adviceReport) csvRows() [][]string {
	rows := [][]string{{"encoding", "flips", "wrong_share", "bound"}}
	for i, encoding := range adviceEncodings() {
		for _, point := range r.curves[i] {
			flips := uint64(point.X)
			rows = append(rows, append([]string{string(encoding), strconv.FormatUint(flips, 10)}, csvNumbers(point.Y, encoding.Bound(len(r.Recovered), flips))...))
		}
	}
	return rows
}

func (r *adviceReport) chart() chart.Chart {
	c := chart.Chart{
		Title: fmt.Sprintf("Reading %s of advice from a coin", display.Count(len(r.Recovered), "bit")),
		X:     chart.Axis{Label: "flips", Log: true}, Y: chart.Axis{Label: fmt.Sprintf("share of %s read wrong", display.Count(r.Trials, "trial"))},
		Legend: chart.BottomLeft,
	}
	for i, name := range []string{"midpoint", "cantor", "plain (the paper)"} {
		c.Series = append(c.Series, chart.Points{Name: name, Points: r.curves[i], Joined: true})
	}
	if r.Bound != nil {
		var bound []chart.Point
		for flips, last := r.curves[0][0].X, r.curves[0][len(r.curves[0])-1].X; flips <= last; flips *= 1.05 {
			bound = append(bound, chart.Point{X: flips, Y: r.Encoding.Bound(len(r.Recovered), uint64(flips))})
		}
		c.Series = append(c.Series, chart.Line{Name: "guarantee for " + string(r.Encoding), Points: bound})
	}
	return c
}
