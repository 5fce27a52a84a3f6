package report

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/pattern"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// WithSomeLanguage returns a model with the same run and some language, and whether that language is its own.
// Only a model with a language can have its run's fate proved.
func WithSomeLanguage(model omeganet.Model) (_ omeganet.Model, own bool) {
	n, err := omeganet.BareNetwork(model)
	if err != nil || n.Rational.Meaningful != nil {
		return model, true
	}
	return omeganet.ModelOf(n.WithMeaningful(new(automata.FormulaCondition(automata.True(), nil)))), false
}

// Pattern is how a run ends. A leap can prove times that are beyond any integer type.
type Pattern struct {
	Stream string `json:"stream"`
	// Verdict is empty if the network has no language.
	Verdict        string          `json:"verdict,omitempty"`
	Attractor      []string        `json:"attractor,omitempty"`
	HaltedAt       *int64          `json:"halted_at,omitempty"`
	Outputs        []string        `json:"outputs,omitempty"`
	Periodic       bool            `json:"periodic"`
	Onset          json.Number     `json:"onset,omitempty"`
	Earliest       *bool           `json:"earliest,omitempty"`
	Period         int             `json:"period,omitempty"`
	PeriodMultiple json.Number     `json:"period_multiple,omitempty"`
	States         []string        `json:"states,omitempty"`
	Notation       string          `json:"pattern,omitempty"`
	Spikes         []pattern.Spike `json:"spikes,omitempty"`
	Intervals      []int           `json:"intervals,omitempty"`
	Gap            int             `json:"gap,omitempty"`
	// Found is set if a sequence of spikes was sought, and it is known whether it recurs.
	Found   *Found `json:"found,omitempty"`
	Message string `json:"message,omitempty"`
}

// Found tells where a sequence of spikes begins in each period.
type Found struct {
	Sequence string `json:"sequence"`
	Recurs   bool   `json:"recurs"`
	Offsets  []int  `json:"offsets"`
}

// OfPattern words a pattern. It leaves the verdict out unless the language was the model's own.
func OfPattern(stream string, p *checker.Pattern, ownLanguage bool) Pattern {
	r := Pattern{Stream: stream, Attractor: p.Decision.Attractor, Outputs: p.Outputs, Periodic: p.Periodic, Period: p.Period, States: p.States, Message: p.Obstacle}
	if ownLanguage || p.Decision.Verdict == membership.Unknown {
		r.Verdict = p.Decision.Verdict.String()
	}
	if p.Decision.Halted {
		r.HaltedAt = &p.Decision.HaltedAt
	}
	if p.Periodic {
		r.Onset, r.Earliest, r.PeriodMultiple = json.Number(p.Onset.String()), &p.Earliest, json.Number(p.PeriodMultiple.String())
	}
	if p.Period > 0 && p.Outputs != nil {
		r.Notation, r.Spikes, r.Intervals, r.Gap = p.Spikes.String(), p.Spikes, p.Spikes.Intervals(), p.Gap()
	}
	return r
}

// Print prints Fields.
func (r Pattern) Print(out *display.Printer) { r.Fields().Print(out) }

// Fields are the lines that Print prints.
func (r Pattern) Fields() (fields display.Fields) {
	field := func(name, value string) { fields.AddOptional(name, display.Printable(display.Abridged(value))) }
	field("verdict", r.Verdict)
	if r.Attractor != nil {
		field("attractor", "{"+display.Listed(r.Attractor)+"}")
	}
	if r.Periodic {
		field("onset", "t = "+r.Onset.String()+display.Either(*r.Earliest, "", " at the latest"))
		field("period", display.Either(r.Period == 0, "a divisor of ", "")+r.PeriodMultiple.String())
	}
	if r.Period > 0 {
		field("outputs", strings.Join(r.Outputs, ", "))
		field("states", strings.Join(r.States, " "))
	}
	switch {
	case r.Spikes != nil:
		field("pattern", r.Notation)
		field("gap", display.Count(r.Gap, "step")+" to the next occurrence")
	case r.Notation != "":
		field("pattern", "silence")
	}
	if r.Found != nil {
		field("sought", r.Found.words())
	}
	fields.AddOptional("note", display.Printable(r.Message))
	return fields
}

func (f Found) words() string {
	if !f.Recurs {
		return f.Sequence + " occurs only finitely often"
	}
	offsets := make([]string, len(f.Offsets))
	for i, offset := range f.Offsets {
		offsets[i] = strconv.Itoa(offset)
	}
	return fmt.Sprintf("%s recurs in every period, at offset %s from the onset", f.Sequence, display.Listed(offsets))
}
