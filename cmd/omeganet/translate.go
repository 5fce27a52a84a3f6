package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/circuit/aiger"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets"
)

var targets = []string{"network", "machine", "hoa", "language", "aiger"}

var errQuantisingBits = fmt.Errorf("--precision and --weight-bits take from 0 to %d bits, unless real weights are cut", nets.MaxPrecision)

type translateOptions struct {
	to, output, aiger     string
	deterministic         bool
	precision, weightBits *int // nil if not asked for
}

func (a *app) translateCommand() *cobra.Command {
	var options translateOptions
	var precision, weightBits int
	command := &cobra.Command{
		Use:   "translate MODEL --to " + strings.Join(targets, "|"),
		Short: "Write a model as another kind with the same language, or quantise a network",
		Example: "  omeganet translate example:balance --to network -o balance-net.yaml\n" +
			"  omeganet translate example:leaky --to network --precision 8",
		Args: arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("precision") {
				options.precision = &precision
			}
			if command.Flags().Changed("weight-bits") {
				options.weightBits = &weightBits
			}
			if options.to = strings.ToLower(options.to); options.to == "machine" && (options.precision != nil || options.weightBits != nil) {
				return errors.New("--precision and --weight-bits quantise a network, and do not go with --to machine")
			}
			if min(precision, weightBits) < 0 || precision > nets.MaxPrecision {
				return errQuantisingBits
			}
			result, err := limit.Finish(command.Context(), a.timeout, "translating", func(ctx context.Context) (writtenReport, error) {
				return a.translate(ctx, args[0], options)
			})
			if err != nil {
				return err
			}
			return a.deliver(result, options.output)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.to, "to", "", "the `KIND` to write: "+strings.Join(targets, ", "))
	flags.StringVarP(&options.output, "output", "o", "", "write to this `FILE` and not to standard output")
	flags.IntVar(&precision, "precision", 0, "round the sigmoid cells to `P` bits after each step")
	flags.IntVar(&weightBits, "weight-bits", 0, "round the weights, or only the real ones if there are any, to multiples of 2^-`K`")
	flags.StringVar(&options.aiger, "aiger", "justice", "the `FORM` of an AIGER file: justice, or for ABC, outputs or safety")
	flags.BoolVar(&options.deterministic, "deterministic", false, "with --to hoa, determinise a formula or an automaton")
	_ = command.MarkFlagRequired("to") // the flag exists
	return command
}

func (a *app) translate(ctx context.Context, source string, options translateOptions) (writtenReport, error) {
	model, err := a.opener.Open(ctx, source)
	if err != nil {
		return writtenReport{}, err
	}
	if !slices.Contains(targets, options.to) {
		return writtenReport{}, suggest.Unknown("target", options.to, targets)
	}
	if options.to == "network" || options.to == "aiger" || options.precision != nil || options.weightBits != nil {
		if model, err = toQuantisedNetwork(ctx, model, options); err != nil {
			return writtenReport{}, about(source, err)
		}
	}
	passOnNote(source, model)
	switch options.to {
	case "machine":
		model, err = model.ToMachine(ctx)
	case "language":
		model, err = model.ToLanguage(ctx)
	case "hoa":
		return a.toHOA(ctx, source, model, options)
	case "aiger":
		written, err := toAIGER(model.(*omeganet.Network), options)
		return written, about(source, err)
	}
	if err != nil {
		return writtenReport{}, about(source, err)
	}
	return writtenReport{Kind: options.to, Summary: report.Size(model), Text: model.String()}, nil
}

func toQuantisedNetwork(ctx context.Context, model omeganet.Model, options translateOptions) (*omeganet.Network, error) {
	var network *omeganet.Network
	var err error
	if options.weightBits != nil && hasRealWeights(ctx, model) {
		network, err = cutWeights(ctx, model.(*omeganet.Analog), *options.weightBits)
	} else if network, err = model.ToNetwork(ctx); err == nil && options.weightBits != nil {
		if *options.weightBits > nets.MaxPrecision {
			return nil, errQuantisingBits
		}
		network = &omeganet.Network{Net: network.Net.WithWeightBits(*options.weightBits), Note: omeganet.NoteOf(network)}
	}
	if err == nil && options.precision != nil {
		network = &omeganet.Network{Net: network.Net.WithPrecision(*options.precision), Note: omeganet.NoteOf(network)}
	}
	return network, err
}

func (a *app) toHOA(ctx context.Context, source string, model omeganet.Model, options translateOptions) (written writtenReport, err error) {
	language, _, err := a.certify(ctx, source, model)
	if err != nil {
		return written, err
	}
	list := checker.SmallAutomaton
	if options.deterministic {
		list = checker.Deterministic
	}
	automaton, err := list(ctx, language)
	if err != nil {
		return written, about(source, err)
	}
	var text strings.Builder
	err = hoa.Write(ctx, &text, automaton)
	return writtenReport{Kind: "hoa", Summary: "an automaton of " + display.Count(automaton.Nodes(), "state"), Text: text.String()}, err
}

func toAIGER(network *omeganet.Network, options translateOptions) (writtenReport, error) {
	forms := []string{"justice", "outputs", "safety"}
	form := slices.Index(forms, strings.ToLower(options.aiger))
	if form < 0 {
		return writtenReport{}, suggest.Unknown("form of AIGER", options.aiger, forms)
	}
	var text strings.Builder
	write := []func(io.Writer, *nets.Network, bool) error{aiger.Write, aiger.WriteOutputs, aiger.WriteSafety}[form]
	err := write(&text, network.Net, strings.EqualFold(filepath.Ext(options.output), ".aig"))
	return writtenReport{Kind: "aiger", Summary: "the circuit of " + report.Size(network), Text: text.String()}, err
}

// writtenReport is a file's text, or else where it was written.
type writtenReport struct {
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	File    string `json:"file,omitempty"`
	Text    string `json:"text,omitempty"`
}

// deliver writes the text to a path, or shows it if there is none.
func (a *app) deliver(r writtenReport, path string) error {
	if err := r.writeTo(path); err != nil {
		return err
	}
	return a.show(r)
}

// writeTo moves the text to a file, unless the path stands for standard output.
func (r *writtenReport) writeTo(path string) error {
	if path == "" || path == "-" {
		return nil
	}
	text := r.Text
	r.File, r.Text = path, ""
	return textfile.Write(path, text)
}

func (r writtenReport) Print(out *display.Printer) {
	if r.File == "" {
		out.Printf("%s", r.Text)
	} else {
		out.Printf("wrote %s: %s\n", display.Printable(r.File), r.Summary)
	}
}
