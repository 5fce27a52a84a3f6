package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Comparison is the verdict on a Claim about two models.
type Comparison struct {
	Left       string   `json:"left"`
	Right      string   `json:"right"`
	Verdict    string   `json:"verdict"`
	Method     string   `json:"method"`
	Bound      int      `json:"bound"`
	Inputs     []string `json:"inputs"`
	Witness    string   `json:"witness,omitempty"`
	AcceptedBy string   `json:"accepted_by,omitempty"`
	Sides      []Side   `json:"sides,omitempty"`
	Message    string   `json:"message,omitempty"`
	verdict    checker.Verdict
}

// Side is the witness on one model.
type Side struct {
	Decision
	Replay string `json:"replay"`
}

var sideNames = []string{"left", "right"}

// Claim is something that can be said of two models' languages, by the names of its two sure verdicts.
type Claim struct{ Proved, Refuted string }

// The claims of equiv and of implies.
var (
	Equivalence = Claim{"equivalent", "different"}
	Inclusion   = Claim{"holds", "fails"}
)

// VerdictName returns the word for a verdict on the claim.
func (c Claim) VerdictName(verdict checker.Verdict) string {
	switch verdict {
	case checker.Proved:
		return c.Proved
	case checker.Refuted:
		return c.Refuted
	}
	return verdict.String()
}

// OfComparison words the result on the models that were opened as left and right.
func OfComparison(claim Claim, result *checker.Result, left, right string, alphabet automata.OneHot) Comparison {
	r := Comparison{
		Left: left, Right: right, Method: result.Method, Bound: result.Bound, Inputs: display.OrEmpty(result.Inputs), verdict: result.Verdict,
		Verdict: claim.VerdictName(result.Verdict),
	}
	if result.Verdict == checker.Unknown {
		r.Message = result.Obstacle + ". " + adviceOn(result)
	}
	spelt := "" // the witness in the letters of the alphabet, if they spell it
	if result.Witness != nil {
		r.Witness = alphabet.Format(*result.Witness, result.Inputs)
		if r.Witness != result.Witness.String() {
			spelt = r.Witness
		}
	}
	sources := []string{left, right}
	for i, replay := range result.Replays {
		if replay.Verdict == membership.Accepted {
			r.AcceptedBy = sideNames[i]
		}
		r.Sides = append(r.Sides, Side{OfDecision(replay.Stream.String(), replay.Decision), replayCommand(sources[i], replay, alphabet, spelt)})
	}
	return r
}

func replayCommand(source string, replay checker.Replay, alphabet automata.OneHot, spelt string) string {
	stream, flags := replay.Stream.String(), ""
	if len(alphabet) > 0 {
		flags = " --alphabet " + display.ShellWord(strings.Join(alphabet, ","))
		stream = cmp.Or(spelt, stream) // bits could be mistaken for letters that are digits
	}
	arguments := display.ShellWord(source) + " " + display.ShellWord(stream) + flags
	steps := DefaultSteps(replay.Stream)
	switch {
	case omeganet.IsInline(source):
		return "omeganet accepts " + arguments // a formula has no run of its own, and a beaver's is too long to watch
	case replay.Halted:
		steps = int(replay.HaltedAt) + 1
	}
	return fmt.Sprintf("omeganet run %s --steps %d", arguments, steps)
}

func adviceOn(result *checker.Result) string {
	advice := "Try a smaller model"
	if errors.Is(result.CutShort, checker.ErrMemory) {
		advice = "Try a larger --memory"
	} else if result.CutShort != nil {
		advice = "Try a longer --timeout"
	}
	switch {
	case result.Hopeless:
		advice = "More time would not decide that stream. Try `run` to watch it"
	case result.Undecided != nil:
		advice = "Try `accepts` on that stream, which spends all its time on it"
	case result.Irreducible != nil && result.Irreducible.Cuttable:
		advice = "Try checking a rational network near it, from `translate --to network --weight-bits K`"
	case result.Irreducible != nil:
		advice = "Try `run` to watch it on one stream"
	}
	if result.Bound > 0 {
		advice += fmt.Sprintf(", or settle for --bound %d", result.Bound)
	}
	return advice
}

func (r Comparison) Print(out *display.Printer) {
	switch r.verdict {
	case checker.Proved:
		out.Printf("%s: proved on every stream, by %s\n", r.Verdict, r.Method)
	case checker.Bounded:
		out.Printf("%s: no lasso of size up to %d is a witness; nothing is proved about other streams\n", r.Verdict, r.Bound)
	case checker.Unknown:
		out.Printf("%s: %s.\n", r.Verdict, r.Message)
		if r.Bound > 0 {
			out.Printf("  No lasso of size up to %d is a witness.\n", r.Bound)
		}
	case checker.Refuted:
		out.Printf("%s: on the stream %s (inputs: %s)\n", r.Verdict, display.Printable(r.Witness), display.Printable(display.Listed(r.Inputs)))
		sources := []string{display.Printable(r.Left), display.Printable(r.Right)}
		for i, side := range r.Sides {
			out.Printf("  %-*s  %s: %s\n", max(len(sources[0]), len(sources[1])), sources[i], side.Verdict, display.Printable(side.Grounds()))
		}
		if len(r.Sides) > 0 {
			out.Printf("  To replay it:\n")
		}
		for _, side := range r.Sides {
			out.Printf("    %s\n", side.Replay)
		}
	}
}
