package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/suite"
)

func (a *app) theoremsCommand() *cobra.Command {
	var seed uint64
	var random int
	command := &cobra.Command{
		Use:   "theorems [MODEL]",
		Short: "Check the papers' constructions on the examples and on random models, or on yours",
		Long: `Run each construction on the built-in examples and on seeded random models, or on one model.

  proved   a certificate was checked for each instance, so it holds on every stream
  bounded  it holds on every lasso up to a size
  sampled  it holds on some random streams`,
		Example: "  omeganet theorems\n  omeganet theorems example:balance",
		Args:    program.Arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := flagInRange("random", random, 0, 10_000); err != nil {
				return err
			}
			instances, err := a.instances(command.Context(), args)
			if err != nil {
				return err
			}
			rows, err := limit.Finish(command.Context(), a.timeout, "checking the theorems", func(ctx context.Context) ([]suite.Row, error) {
				if len(args) == 0 {
					instances.AddRandom(seed, random)
				}
				return suite.Check(ctx, instances, seed)
			})
			if err != nil {
				return err
			}
			return a.showTheorems(rows)
		},
	}
	command.Flags().Uint64Var(&seed, "seed", 1, "the seed of the random models and streams")
	command.Flags().IntVar(&random, "random", 20, "draw `N` random models of each kind")
	return command
}

// instances opens the user's models, or else all examples.
func (a *app) instances(ctx context.Context, sources []string) (*suite.Instances, error) {
	instances := &suite.Instances{Lemma2: omeganet.Lemma2}
	own := len(sources) > 0
	if !own {
		for _, name := range examples.Names() {
			sources = append(sources, "example:"+name)
		}
	}
	for _, source := range sources {
		model, err := a.open(ctx, source)
		if err != nil {
			return nil, err
		}
		if _, err := a.prepare(ctx, model); err != nil && own {
			return nil, about(source, err)
		} else if err != nil {
			continue
		}
		switch model := model.(type) {
		case *omeganet.Network:
			instances.AddNetwork(source, model.Net)
		case *omeganet.Analog:
			instances.AddAnalog(source, model.Net)
		case *omeganet.Machine:
			instances.AddMachine(source, model.Table)
			if own { // Lemma 2 speaks of networks, and the examples have enough of those
				network, err := limit.Finish(ctx, a.timeout, "translating", model.ToNetwork)
				if err != nil {
					return nil, about(source, err)
				}
				instances.AddAnalog(source, analog.Static(network.Net))
			}
		case *omeganet.Regular:
			machine, err := limit.Finish(ctx, a.timeout, "determinising", model.ToMachine)
			if err != nil {
				return nil, about(source, err)
			}
			instances.AddMachine(source, machine.Table)
		}
		if _, isLanguage := model.(*omeganet.Language); own || isLanguage {
			sets, err := limit.Finish(ctx, a.timeout, "translating", model.ToLanguage)
			if err != nil {
				return nil, about(source, err)
			}
			instances.AddLanguage(source, sets.Sets)
		}
	}
	return instances, nil
}

type theoremReport struct {
	Statement string `json:"statement"`
	Instances int    `json:"instances"`
	Checked   string `json:"checked"`
	OK        bool   `json:"ok"`
	Message   string `json:"message,omitempty"`
}

func (a *app) showTheorems(rows []suite.Row) error {
	reports := make([]theoremReport, len(rows))
	for i, row := range rows {
		reports[i] = theoremReport{Statement: row.Statement, Instances: row.Instances, Checked: string(row.Checked), OK: row.Failure == nil}
		if row.Failure != nil {
			reports[i].Message = row.Failure.Error()
			a.raise(exitRefuted)
		}
	}
	if a.json {
		for _, r := range reports {
			if err := report.NewEncoder(a.out).Encode(r); err != nil {
				return err
			}
		}
		return nil
	}
	a.out.Table([]string{"ok", "checked", "instances", "statement"}, len(reports), func(i int) []string {
		r := reports[i]
		if !r.OK {
			r.Statement = fmt.Sprintf("%s; fails on %s", r.Statement, display.Printable(r.Message))
		}
		return []string{display.YesOrNo(r.OK), r.Checked, strconv.Itoa(r.Instances), r.Statement}
	})
	return nil
}
