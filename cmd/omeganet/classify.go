package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/checker"
)

func (a *app) classifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "classify MODEL",
		Short:   "Place a language in the Borel and Wagner hierarchies",
		Example: "  omeganet classify 'ltl:GFa -> GFb'\n  omeganet classify example:balance",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.openLanguage(command.Context(), args[0])
			if err != nil {
				return err
			}
			result, err := finishInTime(command.Context(), a.timeout, "classifying", func(ctx context.Context) (*checker.Classification, error) {
				return checker.Classify(ctx, model, a.opener.Alphabet)
			})
			if err != nil {
				return about(args[0], err)
			}
			return a.show(a.reportClass(result))
		},
	}
}

type classReport struct {
	Class  wagner.Class `json:"class"`
	Exact  bool         `json:"exact"`
	Chain  int          `json:"chain,omitempty"`
	Degree string       `json:"degree,omitempty"`
	Side   wagner.Side  `json:"side,omitempty"`
	Inputs []string     `json:"inputs,omitempty"`
	// Cycles is a longest chain, innermost first.
	Cycles  []cycleReport `json:"cycles,omitempty"`
	Trees   []treeReport  `json:"trees,omitempty"`
	Message string        `json:"message,omitempty"`
}

type cycleReport struct {
	Witness string `json:"witness"`
	Accepts bool   `json:"accepts"`
}

type treeReport struct {
	Chains   [][]cycleReport `json:"chains"`
	Branches []treeReport    `json:"branches,omitempty"`
}

// deepestBranch bounds the trees that are shown: they share branches, so in full they double with each level.
const deepestBranch = 4

func (a *app) reportClass(c *checker.Classification) classReport {
	report := classReport{Class: c.Class, Exact: c.Exact, Inputs: c.Inputs, Message: c.Obstacle}
	if !c.Exact {
		return report
	}
	chainOf := func(chain wagner.Chain) (cycles []cycleReport) {
		for _, cycle := range chain {
			cycles = append(cycles, cycleReport{a.opener.Alphabet.Format(cycle.Lasso, c.Inputs), cycle.Accepts})
		}
		return cycles
	}
	var treesOf func(trees []*wagner.Tree, depth int) []treeReport
	treesOf = func(trees []*wagner.Tree, depth int) (reports []treeReport) {
		for i := 0; i < len(trees) && depth <= deepestBranch; i++ {
			tree := treeReport{Branches: treesOf(trees[i].Branches, depth+1)}
			for _, chain := range trees[i].Chains {
				tree.Chains = append(tree.Chains, chainOf(chain))
			}
			reports = append(reports, tree)
		}
		return reports
	}
	report.Chain, report.Degree, report.Side = c.Place.Chain, c.Place.Degree.String(), c.Place.Side
	report.Cycles, report.Trees = chainOf(c.Place.Longest), treesOf(c.Place.Trees, 0)
	return report
}

func (r classReport) print(a *app) {
	meaning := map[wagner.Class]string{
		wagner.Clopen: "a finite prefix settles every stream", wagner.Open: "a finite prefix settles each accepted stream",
		wagner.Closed: "a finite prefix settles each rejected stream", wagner.Delta2: "both Π₂⁰ and Σ₂⁰",
		wagner.Pi2: "Π₂⁰: something good happens infinitely often", wagner.Sigma2: "Σ₂⁰: something bad happens finitely often",
		wagner.BooleanPi2: "a Boolean combination of Π₂⁰ sets",
	}[r.Class]
	if !r.Exact {
		a.field("class", "at most %s (%s)", r.Class, meaning)
		a.printf("That is a bound, read off the acceptance condition, because %s.\n", r.Message)
		return
	}
	a.field("class", "%s (%s)", r.Class, meaning)
	a.field("longest chain", "%s", count(r.Chain, "cycle"))
	a.field("Wagner degree", "%s", r.Degree)
	a.field("side", "%s", r.Side)
	a.printf("\nWhy it is no simpler. Each cycle is shown by a stream that ends in it (inputs: %s),\n", printable(listed(r.Inputs)))
	a.printf("and each chain can be reached from the one above it.\n")
	for _, tree := range r.Trees {
		tree.print(a, "")
	}
}

func (t treeReport) print(a *app, indent string) {
	for i, chain := range t.Chains {
		for j, cycle := range chain {
			lead := "  around it"
			if i == 0 && j == 0 {
				lead = "from"
			} else if j == 0 {
				lead = "then"
			}
			verdict := map[bool]string{true: "accepted", false: "rejected"}[cycle.Accepts]
			a.printf("  %s%-11s  %s  %s\n", indent, lead, verdict, printable(cycle.Witness))
		}
	}
	for _, branch := range t.Branches {
		branch.print(a, indent+strings.Repeat(" ", 4))
	}
}
