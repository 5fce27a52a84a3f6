package report

import (
	"context"
	"fmt"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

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
	Certificate Standing `json:"certificate,omitempty"`
	Note        string   `json:"note,omitempty"`
}

func (v networkView) size() string { return "a network of " + display.Count(len(v.Net.Cells), "cell") }

func (v networkView) info(_ context.Context, certificate Standing) (Listing, error) {
	info, class := v.describe(certificate), analog.StaticClass(v.Net)
	info.Class, info.ClassReason = class.Name, class.Reason
	return info, nil
}

func (v networkView) describe(certificate Standing) networkInfo {
	n := v.Net
	info := networkInfo{
		Kind: "network", Inputs: display.OrEmpty(n.Inputs), Cells: len(n.Cells), Outputs: n.OutputNames(),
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

func (r networkInfo) Print(out *display.Printer) { r.Fields().Print(out) }

func (r networkInfo) Fields() (fields display.Fields) {
	fields.Add("kind", "%s", r.Kind)
	fields.Add("model", "%s", r.Model)
	fields.Add("class", "%s (%s)", r.Class, r.ClassReason)
	fields.Add("inputs", "%s", display.Listed(r.Inputs))
	fields.Add("outputs", "%s", display.Listed(r.Outputs))
	coins := ""
	if len(r.Coins) > 0 {
		coins = fmt.Sprintf(", %d coin", len(r.Coins))
	}
	fields.Add("cells", "%d (%d sigmoid, %d threshold%s, %d output)", r.Cells, r.Sigmoid, r.Threshold, coins, len(r.Outputs))
	fields.AddOptional("coins", display.Printable(strings.Join(r.Coins, ", ")))
	fields.AddOptional("reals", display.Printable(strings.Join(r.Reals, ", ")))
	fields.AddOptional("evolving", display.Printable(strings.Join(r.Evolving, ", ")))
	fields.Add("strict", "%s", display.YesOrNo(r.Strict))
	if r.Precision != nil {
		fields.Add("precision", "%s", display.Count(*r.Precision, "bit"))
	}
	if r.Acceptance == "" {
		r.Acceptance = "not given, so the network has no language"
	}
	fields.Add("meaningful", "%s", display.Abridged(r.Acceptance))
	fields.AddOptional("certificate", string(r.Certificate))
	fields.AddOptional("note", display.Printable(r.Note))
	return fields
}

type machineInfo struct {
	Kind          string   `json:"kind"`
	Inputs        []string `json:"inputs"`
	States        int      `json:"states"`
	Rules         int      `json:"rules"`
	Tapes         int      `json:"tapes"`
	Deterministic bool     `json:"deterministic"`
	Acceptance    string   `json:"acceptance"`
	Certificate   Standing `json:"certificate,omitempty"`
}

func (v machineView) size() string {
	return fmt.Sprintf("a machine of %s, %s and %s", display.Count(len(v.Table.States), "state"), display.Count(v.Table.RuleCount(), "rule"), display.Count(len(v.Table.Tapes), "tape"))
}

func (v machineView) info(_ context.Context, certificate Standing) (Listing, error) {
	m := v.Table
	return machineInfo{"machine", display.OrEmpty(m.Inputs), len(m.States), m.RuleCount(), len(m.Tapes), true, m.Accept.Describe(m.StateNames()), certificate}, nil
}

func (r machineInfo) Print(out *display.Printer) { r.Fields().Print(out) }

func (r machineInfo) Fields() (fields display.Fields) {
	fields.Add("kind", "%s", r.Kind)
	fields.Add("inputs", "%s", display.Listed(r.Inputs))
	fields.Add("states", "%d", r.States)
	fields.Add("rules", "%d", r.Rules)
	fields.Add("tapes", "%d", r.Tapes)
	fields.Add("deterministic", "%s", display.YesOrNo(r.Deterministic))
	fields.Add("accept", "%s", display.Abridged(r.Acceptance))
	fields.AddOptional("certificate", string(r.Certificate))
	return fields
}
