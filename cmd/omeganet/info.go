package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

func (a *app) infoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "info MODEL",
		Short:   "Check a model's file and describe it",
		Example: "  omeganet info example:balance",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			model, err := a.open(command.Context(), args[0])
			if err != nil {
				return err
			}
			certificate := ""
			if model.Certificate() != nil && !a.noCertificate {
				_, passed, _ := a.certify(command.Context(), args[0], model)
				certificate = map[bool]string{true: "passes", false: "fails"}[passed]
			}
			info, err := finishInTime(command.Context(), a.timeout, "translating", func(ctx context.Context) (report, error) {
				return viewOf(model).info(ctx, certificate)
			})
			if err != nil {
				return err
			}
			return a.show(info)
		},
	}
}

// view is how one kind of model is shown.
type view interface {
	// info is told whether the model's certificate passes or fails, if it has one.
	info(ctx context.Context, certificate string) (report, error)
	// size describes the model in a few words.
	size() string
	// run records the first steps on a stream that has enough letters.
	run(ctx context.Context, stream automata.Lasso, options runOptions) (report, error)
}

func viewOf(model omeganet.Model) view {
	switch model := model.(type) {
	case *omeganet.Network:
		return networkView{model}
	case *omeganet.Analog:
		return analogView{model}
	case *omeganet.Stochastic:
		return stochasticView{model}
	case *omeganet.Machine:
		return machineView{model}
	case *omeganet.Language:
		return languageView{model}
	case *omeganet.Regular:
		return regularView{model}
	}
	panic(fmt.Sprintf("no view of a %T", model))
}

type (
	networkView struct{ *omeganet.Network }
	machineView struct{ *omeganet.Machine }
)

func (a *app) field(name, format string, args ...any) {
	a.printf("%-14s %s\n", name+":", fmt.Sprintf(format, args...))
}

func (a *app) optionalField(name, value string) {
	if value != "" {
		a.field(name, "%s", value)
	}
}

// abridged cuts a long text for a person.
func abridged(text string) string {
	if short := fmt.Sprintf("%.200s", text); short != text {
		return short + "..."
	}
	return text
}

type networkInfo struct {
	Kind        string   `json:"kind"`
	Inputs      []string `json:"inputs"`
	Cells       int      `json:"cells"`
	Sigmoid     int      `json:"sigmoid"`
	Threshold   int      `json:"threshold"`
	Outputs     []string `json:"outputs"`
	Strict      bool     `json:"strict"`
	Model       string   `json:"model"`
	Reals       []string `json:"reals,omitempty"`
	Evolving    []string `json:"evolving,omitempty"`
	Coins       []string `json:"coins,omitempty"`
	Class       string   `json:"class"`
	ClassReason string   `json:"class_reason"`
	Precision   *int     `json:"precision,omitempty"`
	Acceptance  string   `json:"acceptance,omitempty"`
	Certificate string   `json:"certificate,omitempty"`
	Note        string   `json:"note,omitempty"`
}

func (v networkView) size() string { return "a network of " + count(len(v.Net.Cells), "cell") }

func (v networkView) info(_ context.Context, certificate string) (report, error) {
	info, class := v.describe(certificate), analog.StaticClass(v.Net)
	info.Class, info.ClassReason = class.Name, class.Reason
	return info, nil
}

func (v networkView) describe(certificate string) networkInfo {
	n := v.Net
	info := networkInfo{
		Kind: "network", Inputs: orEmpty(n.Inputs), Cells: len(n.Cells), Outputs: n.OutputNames(),
		Sigmoid: n.Count(nets.Sigmoid), Threshold: n.Count(nets.Threshold), Strict: n.Strict(), Model: "B/S-RNN[Q]",
		Certificate: certificate, Note: omeganet.NoteOf(v.Network),
	}
	if n.Rounded {
		info.Precision = &n.Precision
	}
	if n.Meaningful != nil {
		info.Acceptance = n.Meaningful.Describe(info.Outputs)
	}
	return info
}

func (r networkInfo) print(a *app) {
	a.field("kind", "%s", r.Kind)
	a.field("model", "%s", r.Model)
	a.field("class", "%s (%s)", r.Class, r.ClassReason)
	a.field("inputs", "%s", listed(r.Inputs))
	a.field("outputs", "%s", listed(r.Outputs))
	coins := ""
	if len(r.Coins) > 0 {
		coins = fmt.Sprintf(", %d coin", len(r.Coins))
	}
	a.field("cells", "%d (%d sigmoid, %d threshold%s, %d output)", r.Cells, r.Sigmoid, r.Threshold, coins, len(r.Outputs))
	a.optionalField("coins", printable(strings.Join(r.Coins, ", ")))
	a.optionalField("reals", printable(strings.Join(r.Reals, ", ")))
	a.optionalField("evolving", printable(strings.Join(r.Evolving, ", ")))
	a.field("strict", "%s", yesOrNo(r.Strict))
	if r.Precision != nil {
		a.field("precision", "%s", count(*r.Precision, "bit"))
	}
	if r.Acceptance == "" {
		r.Acceptance = "not given, so the network has no language"
	}
	a.field("meaningful", "%s", abridged(r.Acceptance))
	a.optionalField("certificate", r.Certificate)
	a.optionalField("note", printable(r.Note))
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

type machineInfo struct {
	Kind          string   `json:"kind"`
	Inputs        []string `json:"inputs"`
	States        int      `json:"states"`
	Rules         int      `json:"rules"`
	Tapes         int      `json:"tapes"`
	Deterministic bool     `json:"deterministic"`
	Acceptance    string   `json:"acceptance"`
	Certificate   string   `json:"certificate,omitempty"`
}

func (v machineView) size() string {
	return fmt.Sprintf("a machine of %s, %s and %s", count(len(v.Table.States), "state"), count(v.Table.RuleCount(), "rule"), count(len(v.Table.Tapes), "tape"))
}

func (v machineView) info(_ context.Context, certificate string) (report, error) {
	m := v.Table
	return machineInfo{"machine", orEmpty(m.Inputs), len(m.States), m.RuleCount(), len(m.Tapes), true, m.Accept.Describe(m.StateNames()), certificate}, nil
}

func (r machineInfo) print(a *app) {
	a.field("kind", "%s", r.Kind)
	a.field("inputs", "%s", listed(r.Inputs))
	a.field("states", "%d", r.States)
	a.field("rules", "%d", r.Rules)
	a.field("tapes", "%d", r.Tapes)
	a.field("deterministic", "%s", yesOrNo(r.Deterministic))
	a.field("accept", "%s", abridged(r.Acceptance))
	a.optionalField("certificate", r.Certificate)
}
