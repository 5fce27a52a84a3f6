package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/attractor"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/nets"
)

func (a *app) attractorsCommand() *cobra.Command {
	var options attractor.Options
	command := &cobra.Command{
		Use:     "attractors NETWORK",
		Short:   "List the sets of Boolean states that can recur, each with a stream",
		Example: "  omeganet attractors example:basal-ganglia --cycles\n  omeganet attractors example:budding-yeast --any-start",
		Args:    program.Arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			if options.Limit < 0 {
				return errors.New("--limit cannot be negative; 0 is no limit")
			}
			if len(a.opener.Alphabet) > 0 {
				return errors.New("attractors are those of all streams, so --alphabet does not apply")
			}
			opened, err := a.openNetwork(command.Context(), args[0])
			if err != nil {
				return err
			}
			ctx, cancel := a.timeout.Apply(command.Context())
			defer cancel()
			network, options, err := attractor.Static(ctx, opened, options)
			if err != nil && ctx.Err() != nil {
				return limit.StoppedWhile(ctx, "making the weights static")
			} else if err != nil {
				return about(args[0], err)
			}
			stop := display.ShowProgress(func() string { return "listing attractors" })
			result, err := attractor.Find(ctx, network, options)
			stop()
			if err != nil {
				return about(args[0], err)
			}
			if !result.Complete && !result.Limited {
				a.raise(exitUnknown)
			}
			return a.show(reportAttractors(network, options, result))
		},
	}
	command.Flags().BoolVar(&options.Cycles, "cycles", false, "list the simple cycles of the network's states instead")
	command.Flags().BoolVar(&options.AnyStart, "any-start", false, "start from every value of the cells, up to 2^24 of them")
	command.Flags().IntVar(&options.Limit, "limit", 1000, "list at most `N`; 0 is no limit")
	return command
}

type attractorsReport struct {
	Attractors []attractorReport `json:"attractors"`
	Count      int               `json:"count"`
	Complete   bool              `json:"complete"`
	Limited    bool              `json:"limited"`
	Method     string            `json:"method"`
	Outputs    []string          `json:"outputs"`
	Starts     int               `json:"starts,omitempty"`
	Message    string            `json:"message,omitempty"`

	cycles bool
	cells  []string
}

type attractorReport struct {
	States     []automata.Bits   `json:"states"`
	Meaningful *bool             `json:"meaningful,omitempty"`
	Witness    string            `json:"witness"`
	Start      map[string]string `json:"start,omitempty"`
	Basin      int               `json:"basin,omitempty"`
}

func reportAttractors(network *nets.Network, options attractor.Options, result *attractor.Result) attractorsReport {
	r := attractorsReport{
		Attractors: []attractorReport{}, Count: len(result.Attractors), Complete: result.Complete, Limited: result.Limited,
		Method: result.Method, Outputs: display.OrEmpty(network.OutputNames()), Starts: result.Starts, Message: result.Obstacle,
		cycles: options.Cycles, cells: network.CellNames(),
	}
	if result.Limited {
		r.Message = fmt.Sprintf("there are more than --limit %d; raise it, or set it to 0 for all", options.Limit)
	}
	for _, found := range result.Attractors {
		entry := attractorReport{States: found.States, Witness: found.Witness.String(), Start: map[string]string{}, Basin: found.Basin}
		if network.Meaningful != nil {
			entry.Meaningful = new(network.Meaningful.AcceptsAttractor(found.States))
		}
		for cell, value := range found.Start {
			entry.Start[r.cells[cell]] = value.RatString()
		}
		r.Attractors = append(r.Attractors, entry)
	}
	return r
}

func (r attractorsReport) Print(out *display.Printer) {
	noun, brackets, separator := "attractor", "{%s}", ", "
	if r.cycles {
		noun, brackets, separator = "cycle", "%s", " -> "
	}
	out.Printf("outputs: %s\n", display.Printable(display.Listed(r.Outputs)))
	for _, entry := range r.Attractors {
		states := make([]string, len(entry.States))
		for i, state := range entry.States {
			states[i] = string(state)
		}
		out.Printf(brackets, strings.Join(states, separator))
		if entry.Meaningful != nil {
			out.Printf("  %s", display.Either(*entry.Meaningful, "meaningful", "spurious"))
		}
		if entry.Basin > 0 {
			out.Printf("  basin %d of %d", entry.Basin, r.Starts)
		}
		out.Printf("  on %s%s\n", entry.Witness, entry.origin(r.cells))
	}
	if r.Complete {
		out.Printf("%s: complete, by %s\n", display.Count(r.Count, noun), r.Method)
	} else {
		out.Printf("%s, incomplete: %s.\n", display.Count(r.Count, noun), r.Message)
	}
}

// origin writes the start as a network's `initial` would, without the cells that are 0.
func (r attractorReport) origin(cells []string) string {
	if len(r.Start) == 0 {
		return ""
	}
	var values []string
	for _, cell := range cells {
		if value := r.Start[cell]; value != "0" {
			values = append(values, display.Printable(cell)+": "+value)
		}
	}
	return " from {" + strings.Join(values, ", ") + "}"
}
