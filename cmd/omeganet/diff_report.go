package main

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

type diffReport struct {
	Left      string   `json:"left"`
	Right     string   `json:"right"`
	Verdict   string   `json:"verdict"`
	Method    string   `json:"method"`
	Bound     *int     `json:"bound,omitempty"`
	Inputs    []string `json:"inputs"`
	Outputs   []string `json:"outputs"`
	Unmatched []string `json:"unmatched,omitempty"`
	Word      *string  `json:"word,omitempty"`
	Shortest  *bool    `json:"shortest,omitempty"`
	Step      *int     `json:"step,omitempty"`
	Output    string   `json:"output,omitempty"`
	Sums      []string `json:"sums,omitempty"`
	Steps     *int     `json:"steps,omitempty"`
	Share     string   `json:"share,omitempty"`
	Message   string   `json:"message,omitempty"`
	summary   string
	parting   *checker.Parting
}

func (r *diffReport) setNames(pair *checker.Diff) {
	r.Inputs, r.Outputs, r.Unmatched = display.OrEmpty(pair.Inputs), pair.Outputs, pair.Unmatched
}

// setSearch words a search through all words. It follows setNames.
func (r *diffReport) setSearch(result *checker.DiffResult, alphabet automata.OneHot) {
	r.Verdict, r.Method, r.Bound = report.Equivalence.VerdictName(result.Verdict), result.Method, &result.Bound
	switch result.Verdict {
	case checker.Proved:
		r.summary = "the outputs agree at every step of every stream, proved by " + result.Method
	case checker.Bounded:
		r.summary = "the outputs agree on every word of " + display.Count(result.Bound, "letter") + "; nothing is proved about longer ones"
	case checker.Unknown:
		stopped := fmt.Sprintf("%s among the words of %s. Try higher limits, or fewer --steps", result.Stopped, display.Count(result.Bound+1, "letter"))
		r.Message = cmp.Or(result.Obstacle, stopped)
		r.summary = r.Message + "."
	case checker.Refuted:
		word := result.Parting.Word
		r.setParting(result.Parting)
		r.Word, r.Shortest = new(alphabet.Format(automata.Lasso{Prefix: word}, r.Inputs)), new(len(word) <= result.Bound+1)
		r.summary = fmt.Sprintf("the outputs part at step %d, after the word %q (inputs: %s)", *r.Step, *r.Word, display.Listed(r.Inputs))
		if !*r.Shortest {
			r.Message = fmt.Sprintf("%s in the search for a shorter word; there is none of up to %s", result.Stopped, display.Count(result.Bound, "letter"))
			r.summary += "\n  Note: " + r.Message
		}
	}
}

// setRun words a run on one stream. First is nil if no step differs.
func (r *diffReport) setRun(steps int, first *checker.Parting, differing int) {
	r.Method, r.Steps, r.Share = "exact run", &steps, big.NewRat(int64(differing), int64(max(steps, 1))).RatString()
	if first == nil {
		r.Verdict, r.summary = "agree", "the outputs are the same in all "+display.Count(steps, "step")+" of this stream"
		return
	}
	r.setParting(first)
	r.Verdict = report.Equivalence.Refuted
	r.summary = fmt.Sprintf("first at step %d, and in %d of %s (%.3g%%)", *r.Step, differing, display.Count(steps, "step"), 100*float64(differing)/float64(max(steps, 1)))
}

func (r *diffReport) setParting(parting *checker.Parting) {
	r.parting, r.Step, r.Output = parting, new(len(parting.Word)), parting.Output
	r.Sums = []string{parting.Sums[0].String(), parting.Sums[1].String()}
}

func (r diffReport) Print(out *display.Printer) {
	out.Printf("%s: %s\n", r.Verdict, r.summary)
	if len(r.Unmatched) > 0 {
		out.Printf("  Not compared, since only one network has them: %s\n", display.Listed(r.Unmatched))
	}
	if r.parting == nil {
		out.Printf("  Outputs compared: %s\n", display.Listed(r.Outputs))
		return
	}
	sources := []string{display.Printable(r.Left), display.Printable(r.Right)}
	names := []string{r.parting.Output, r.parting.RightOutput}
	for i, sum := range r.parting.Sums {
		value, text := 0, r.Sums[i]
		if r.parting.Fires[i] {
			value = 1
		}
		if len(text) > 60 {
			text = "about " + sum.Low.FloatString(12) + " (--json has it exactly)"
		} else if sum.Exact != nil && (!sum.Low.IsInt() || !sum.High.IsInt()) {
			text += " (about " + sum.Low.FloatString(6) + ")"
		}
		out.Printf("  %-*s  %s = %d, from the sum %s\n", max(len(sources[0]), len(sources[1])), sources[i], names[i], value, text)
	}
}
