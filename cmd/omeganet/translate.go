package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/circuit/aiger"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/nets"
)

var (
	targets    = []string{"network", "machine", "hoa", "language", "aiger"}
	aigerForms = []string{"justice", "outputs", "safety"}
)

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
		Long: `Write a model as another kind with the same language, or quantise a network.

--weight-bits rounds the numbers in the network's file. For an imported hardtanh layer those are
rescaled, and are not the layer's own; to round those, use import --weight-bits.`,
		Example: "  omeganet translate example:balance --to network -o balance-net.yaml\n" +
			"  omeganet translate example:leaky --precision 8",
		SuggestFor: []string{"quantise", "quantize", "round", "convert", "compile", "export"},
		Args:       program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			options.precision = ifGiven(command, "precision", precision)
			options.weightBits = ifGiven(command, "weight-bits", weightBits)
			options.to = strings.ToLower(options.to)
			if options.to == "" && options.precision == nil && options.weightBits == nil {
				return errors.New("say what to write with --to " + strings.Join(targets, "|") + ", or quantise with --precision or --weight-bits")
			}
			options.to = cmp.Or(options.to, "network")
			if options.to == "machine" && (options.precision != nil || options.weightBits != nil) {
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

func toQuantisedNetwork(ctx context.Context, model omeganet.Model, options translateOptions) (network *omeganet.Network, err error) {
	if options.weightBits != nil {
		network, err = omeganet.RoundWeights(ctx, model, *options.weightBits)
	} else {
		network, err = model.ToNetwork(ctx)
	}
	if err == nil && options.precision != nil {
		network, err = network.Rounded(*options.precision)
	}
	if errors.Is(err, omeganet.ErrBits) {
		err = errQuantisingBits
	}
	return network, err
}

func (a *app) toHOA(ctx context.Context, source string, model omeganet.Model, options translateOptions) (written writtenReport, err error) {
	certified, err := a.certify(ctx, source, model)
	if err != nil {
		return written, err
	}
	list := checker.SmallAutomaton
	if options.deterministic {
		list = checker.Deterministic
	}
	automaton, err := list(ctx, certified.Language)
	if err != nil {
		return written, about(source, err)
	}
	text, size, err := report.HOA(ctx, automaton)
	return writtenReport{Kind: "hoa", Summary: size, Text: text}, err
}

func toAIGER(network *omeganet.Network, options translateOptions) (writtenReport, error) {
	var write func(w io.Writer, n *nets.Network, binary bool) error
	switch strings.ToLower(options.aiger) {
	case "justice":
		write = aiger.Write
	case "outputs":
		write = aiger.WriteOutputs
	case "safety":
		write = aiger.WriteSafety
	default:
		return writtenReport{}, suggest.Unknown("form of AIGER", options.aiger, aigerForms)
	}
	var text strings.Builder
	err := write(&text, network.Net, strings.EqualFold(filepath.Ext(options.output), ".aig"))
	return writtenReport{Kind: "aiger", Summary: "the circuit of " + report.Size(network), Text: text.String()}, err
}
