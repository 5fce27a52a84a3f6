package report

import (
	"context"
	"strings"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Decision is the verdict on one stream.
type Decision struct {
	Stream    string         `json:"stream"`
	Verdict   string         `json:"verdict"`
	Method    string         `json:"method"`
	Attractor []string       `json:"attractor,omitempty"`
	HaltedAt  *int64         `json:"halted_at,omitempty"`
	Rows      map[string]int `json:"rows,omitempty"`
	Message   string         `json:"message,omitempty"`
}

// OfDecision words a decision, but for the Message of an unknown one; see WhyUnknown.
func OfDecision(stream string, decision membership.Decision) Decision {
	r := Decision{Stream: stream, Verdict: decision.Verdict.String(), Method: decision.Method, Attractor: decision.Attractor, Rows: decision.Rows}
	if decision.Halted {
		r.HaltedAt = &decision.HaltedAt
	}
	return r
}

// WhyUnknown says what stood in the way of a decision that was sought under ctx.
func WhyUnknown(ctx context.Context, decision membership.Decision) string {
	if stopped := checker.Stopped(ctx); ctx.Err() != nil && !strings.Contains(decision.Obstacle, stopped) {
		return stopped + "; so far " + decision.Obstacle
	}
	return decision.Obstacle
}

// Grounds says in a few words why the verdict holds.
func (r Decision) Grounds() string {
	switch {
	case r.Message != "":
		return r.Message + "."
	case r.HaltedAt != nil:
		return "halts after " + display.Count(*r.HaltedAt, "step")
	case r.Attractor != nil:
		return "attractor {" + display.Listed(r.Attractor) + "}, by " + r.Method
	}
	return "by " + r.Method
}

func (r Decision) Print(out *display.Printer) {
	for _, part := range [...]string{r.Stream, "  ", r.Verdict, ": ", display.Printable(r.Grounds()), "\n"} {
		out.WriteString(part)
	}
}
