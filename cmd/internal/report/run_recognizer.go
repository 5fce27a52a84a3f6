package report

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// RecognizerRun is a trace of the ticks at which something happens. One of all cells would have hundreds of
// columns, and numbers as long as the run.
type RecognizerRun struct {
	NetworkRun
	Events []RecognizerEvent `json:"trace"`
}

// RecognizerEvent is a test of a prefix, or else the pulse for a row.
type RecognizerEvent struct {
	Time  int    `json:"t"`
	Set   string `json:"set"`
	Event string `json:"event"` // match, mismatch or pulse
	Row   int    `json:"row"`
	// A test is of a Prefix that is in rows FirstRow to Row.
	FirstRow *int    `json:"first_row,omitempty"`
	Prefix   *string `json:"prefix,omitempty"`
}

// traceRecognizer takes the pulses from the network's run, and the tests from the machine that its certificate has
// been proved to keep time with.
func (v analogView) traceRecognizer(ctx context.Context, certificate *omeganet.RecognizerCertificate, stream automata.Lasso, options RunOptions) (Report, error) {
	options.Trace = false
	plain, err := v.run(ctx, stream, options)
	if err != nil {
		return nil, err
	}
	recognizer, err := theorem2.New(certificate.Source.Sets)
	if err != nil {
		return nil, err
	}
	result, outputs := RecognizerRun{plain.(NetworkRun), []RecognizerEvent{}}, v.Net.Rational.OutputNames()
	for set, name := range recognizer.Language.Names {
		tests, err := recognizer.Tests(ctx, set, stream, options.Steps)
		if err != nil {
			return nil, err
		}
		for _, test := range tests {
			event := display.Either(test.Matches, "match", "mismatch")
			result.Events = append(result.Events, RecognizerEvent{test.Tick, name, event, test.Row, &test.FirstRow, new(test.Prefix.String())})
		}
		for row, tick := range theorem2.Pulses(slices.Collect(result.Outputs.All()), slices.Index(outputs, name)) {
			result.Events = append(result.Events, RecognizerEvent{Time: tick, Set: name, Event: "pulse", Row: row})
		}
	}
	slices.SortStableFunc(result.Events, func(a, b RecognizerEvent) int { return cmp.Compare(a.Time, b.Time) })
	return result, nil
}

func (r RecognizerRun) Print(out *display.Printer) {
	out.Table([]string{"t", "set", "rows", "prefix", "event"}, len(r.Events), func(i int) []string {
		e := r.Events[i]
		if e.Prefix == nil {
			return []string{strconv.Itoa(e.Time), display.Printable(e.Set), strconv.Itoa(e.Row), "", "pulse: the row is passed"}
		}
		rows, prefix := ListedPrefix{FirstRow: *e.FirstRow, Row: e.Row, Prefix: *e.Prefix}.Columns()
		return []string{strconv.Itoa(e.Time), display.Printable(e.Set), rows, prefix, e.Event}
	})
	out.Printf("no other prefix is tested through t=%d; --steps goes further, and --no-certificate shows every cell\n", r.Outputs.Length-1)
	r.printCells(out)
}
