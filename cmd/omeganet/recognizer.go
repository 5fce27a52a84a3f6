package main

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/chart"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

var weightKinds = []string{theorem2.Real: "real", theorem2.Evolving: "evolving"}

type recognizerOptions struct {
	weights, output, plot string
	prefixes              uint
	bits, horizon         *int // nil if not asked for
}

func (a *app) recognizerCommand() *cobra.Command {
	var options recognizerOptions
	var bits, horizon int
	command := &cobra.Command{
		Use:   "recognizer MODEL --weights " + strings.Join(weightKinds, "|"),
		Short: "Write a network that recognises a language, with one real or evolving weight for each Π₂⁰ set",
		Long: `Write a network that recognises a language, with one real or evolving weight for each Π₂⁰ set.

Each set has an output, which gives a pulse for each of its rows that the stream passes.
With --weight-bits or --horizon the weights are cut short. That gives a rational network
with the same outputs through a tick called the horizon, but not the same language.`,
		Example: "  omeganet recognizer 'ltl:GFu' --weights real -o real.yaml\n" +
			"  omeganet recognizer 'ltl:GFu' --horizon 2000 -o cut.yaml --plot horizon.svg",
		Args: program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			options.bits = ifGiven(command, "weight-bits", bits)
			options.horizon = ifGiven(command, "horizon", horizon)
			if err := options.check(); err != nil {
				return err
			}
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			passOnNote(args[0], model)
			result, err := limit.Finish(command.Context(), a.timeout, "encoding", func(ctx context.Context) (recognizerReport, error) {
				result, err := recognize(ctx, model, options)
				return result, about(args[0], err)
			})
			if err == nil && options.plot != "" {
				err = textfile.Write(options.plot, string(result.picture))
			}
			if err == nil {
				err = result.writeTo(options.output)
			}
			if err != nil {
				return err
			}
			return a.show(result)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.weights, "weights", "real", "the `KIND` of weight that holds a set: "+strings.Join(weightKinds, " or "))
	flags.StringVarP(&options.output, "output", "o", "", "write to this `FILE` and not to standard output, and show the encoding")
	flags.IntVar(&bits, "weight-bits", 0, "cut each set's weight to `K` bits")
	flags.IntVar(&horizon, "horizon", 0, "cut the weights to the fewest bits that are exact through tick `H`")
	flags.StringVar(&options.plot, "plot", "", "plot the horizon against the bits, in this .svg or .png `FILE`")
	flags.UintVar(&options.prefixes, "prefixes", 12, "show the first `N` prefixes of each set")
	return command
}

func (o *recognizerOptions) check() error {
	switch o.weights = strings.ToLower(o.weights); {
	case !slices.Contains(weightKinds, o.weights):
		return suggest.Unknown("kind of weight", o.weights, weightKinds)
	case o.bits != nil && o.horizon != nil:
		return errors.New("--weight-bits and --horizon each fix the other; give only one")
	case o.plot != "":
		return chart.CheckPath(o.plot)
	}
	return nil
}

type recognizerReport struct {
	writtenReport
	Cells int `json:"cells"`
	// Weights is "rational" for a cut, which alone has Bits and a Horizon.
	Weights string     `json:"weights"`
	Bits    *int       `json:"bits,omitempty"`
	Horizon *int       `json:"horizon,omitempty"`
	Sets    []encoding `json:"sets"`
	Plot    string     `json:"plot,omitempty"`
	picture []byte
	// kind is how the digits are spelt; a cut has those of a real.
	kind theorem2.Weights
}

func recognize(ctx context.Context, model omeganet.Model, options recognizerOptions) (recognizerReport, error) {
	result := recognizerReport{Weights: options.weights, Bits: options.bits, Sets: []encoding{}, Plot: options.plot}
	r, err := omeganet.NewRecognizer(ctx, model)
	if err == nil && options.horizon != nil {
		result.Bits = new(int)
		*result.Bits, err = r.WeightBits(*options.horizon)
	}
	if err != nil {
		return result, err
	}
	if result.Bits == nil {
		result.kind = theorem2.Weights(slices.Index(weightKinds, options.weights))
		network := r.Network(result.kind)
		model, result.Cells = network, len(network.Net.Rational.Cells)
	} else {
		cut, err := r.Cut(ctx, *result.Bits)
		if err != nil {
			return result, err
		}
		model, result.Cells, result.Weights, result.Horizon = cut, len(cut.Net.Cells), "rational", new(r.Horizon(*result.Bits))
	}
	result.writtenReport = writtenReport{Kind: "network", Summary: "a network of " + display.Count(result.Cells, "cell"), Text: model.String()}
	for set := range r.Codes {
		shown, err := result.encodingOf(ctx, r, set, int(min(options.prefixes, math.MaxInt)))
		if err != nil {
			return result, err
		}
		result.Sets = append(result.Sets, shown)
	}
	if options.plot != "" {
		result.picture, err = plotHorizon(ctx, r, result.Bits, options.plot)
	}
	return result, err
}

func (r recognizerReport) Print(out *display.Printer) {
	r.writtenReport.Print(out)
	if r.File == "" {
		return
	}
	if r.Bits == nil {
		out.Printf("each set is one %s weight, and its output gives a pulse for each row passed\n", r.Weights)
	} else {
		out.Printf("each set is one rational weight of at most %s\n", display.Count(*r.Bits, "bit"))
		out.Printf("horizon: on every input, the outputs are the recognizer's through tick %d\n", *r.Horizon)
		out.Printf("the language is not kept: spent fires once the digits run out\n")
	}
	for _, set := range r.Sets {
		set.print(out, r.kind)
	}
	if r.Plot != "" {
		out.Printf("\nwrote %s: the horizon against the bits\n", display.Printable(r.Plot))
	}
}

// plotHorizon draws the horizon up to the bits of a cut, if there is one, and beside it when the digits do run out.
func plotHorizon(ctx context.Context, r omeganet.Recognizer, cut *int, path string) ([]byte, error) {
	const samples, usualBits = 16, 2048
	most := usualBits
	if cut != nil {
		most = max(*cut, 2*samples)
	}
	zeros := automata.Lasso{Cycle: automata.Word{automata.Letter(strings.Repeat("0", len(r.Language.Inputs)))}}
	proved := chart.Line{Name: "horizon: exact on every input"}
	measured := chart.Points{Name: "spent fires on the stream of zeros"}
	for i := range samples + 1 {
		bits := most * i / samples
		tick, err := r.SpentAt(ctx, bits, zeros)
		if err != nil {
			return nil, err
		}
		proved.Points = append(proved.Points, chart.Point{X: float64(bits), Y: float64(r.Horizon(bits))})
		if tick >= 0 {
			measured.Points = append(measured.Points, chart.Point{X: float64(bits), Y: float64(tick)})
		}
	}
	return chart.Chart{
		Title: "How long a recognizer with cut weights stays exact",
		X:     chart.Axis{Label: "bits in each weight"}, Y: chart.Axis{Label: "tick"},
		Series: []chart.Series{proved, measured},
	}.Render(path)
}
