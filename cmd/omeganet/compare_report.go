package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
)

type errorReport struct {
	Right string `json:"right"`
	Error string `json:"error"`
}

func (r errorReport) print(a *app) { a.printf("error: %s\n", printable(r.Error)) }

type comparisonReport struct {
	Left       string       `json:"left"`
	Right      string       `json:"right"`
	Verdict    string       `json:"verdict"`
	Method     string       `json:"method"`
	Bound      int          `json:"bound"`
	Inputs     []string     `json:"inputs"`
	Witness    string       `json:"witness,omitempty"`
	AcceptedBy string       `json:"accepted_by,omitempty"`
	Sides      []sideReport `json:"sides,omitempty"`
	Message    string       `json:"message,omitempty"`
	verdict    checker.Verdict
}

// sideReport is the witness on one model.
type sideReport struct {
	decisionReport
	Replay string `json:"replay"`
}

var sideNames = []string{"left", "right"}

func (a *app) reportComparison(claim claim, result *checker.Result, left, right string) comparisonReport {
	report := comparisonReport{
		Left: left, Right: right, Method: result.Method, Bound: result.Bound, Inputs: orEmpty(result.Inputs), verdict: result.Verdict,
		Verdict: claim.verdictName(result.Verdict),
	}
	if result.Verdict == checker.Unknown {
		report.Message = result.Obstacle + ". " + adviceOn(result)
	}
	spelt := "" // the witness in the letters of the alphabet, if they spell it
	if result.Witness != nil {
		if report.Witness = a.opener.Alphabet.Format(*result.Witness, result.Inputs); report.Witness != result.Witness.String() {
			spelt = report.Witness
		}
	}
	for i, replay := range result.Replays {
		if replay.Verdict == membership.Accepted {
			report.AcceptedBy = sideNames[i]
		}
		report.Sides = append(report.Sides, sideReport{reportDecision(replay.Stream.String(), replay.Decision), a.replayCommand([]string{left, right}[i], replay, spelt)})
	}
	return report
}

func (a *app) replayCommand(source string, replay checker.Replay, spelt string) string {
	stream, flags := replay.Stream.String(), ""
	if alphabet := a.opener.Alphabet; len(alphabet) > 0 {
		flags = " --alphabet " + shellWord(strings.Join(alphabet, ","))
		stream = cmp.Or(spelt, stream) // bits could be mistaken for letters that are digits
	}
	arguments := shellWord(source) + " " + shellWord(stream) + flags
	steps := defaultSteps(replay.Stream)
	switch {
	case omeganet.IsInline(source):
		return "omeganet accepts " + arguments // it has no run of its own to watch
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

func (r comparisonReport) print(a *app) {
	switch r.verdict {
	case checker.Proved:
		a.printf("%s: proved on every stream, by %s\n", r.Verdict, r.Method)
	case checker.Bounded:
		a.printf("%s: no lasso of size up to %d is a witness; nothing is proved about other streams\n", r.Verdict, r.Bound)
	case checker.Unknown:
		a.printf("%s: %s.\n", r.Verdict, r.Message)
		if r.Bound > 0 {
			a.printf("  No lasso of size up to %d is a witness.\n", r.Bound)
		}
	case checker.Refuted:
		a.printf("%s: on the stream %s (inputs: %s)\n", r.Verdict, printable(r.Witness), printable(listed(r.Inputs)))
		sources := []string{printable(r.Left), printable(r.Right)}
		for i, side := range r.Sides {
			a.printf("  %-*s  %s: %s\n", max(len(sources[0]), len(sources[1])), sources[i], side.Verdict, printable(side.grounds()))
		}
		for i, side := range r.Sides {
			if i == 0 {
				a.printf("  To replay it:\n")
			}
			a.printf("    %s\n", side.Replay)
		}
	}
}
