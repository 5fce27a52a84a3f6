package answer

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/nets"
)

const maxBound = 1000

// decision is a verdict on one stream, or else Without says why the question does not arise.
type decision struct {
	Stream  string `json:"stream,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	Grounds string `json:"grounds,omitempty"`
	Without string `json:"without,omitempty"`
}

func decisionOf(r report.Decision) decision {
	return decision{Stream: r.Stream, Verdict: r.Verdict, Grounds: r.Grounds()}
}

func (q *question) accepts(ctx context.Context) (decision, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return decision{}, err
	}
	stream, spelt, err := q.readStream(model.Inputs())
	if err != nil {
		return decision{}, err
	}
	language, err := model.language(ctx)
	switch {
	case errors.Is(err, nets.ErrNoLanguage) || errors.Is(err, nets.ErrStochastic):
		return decision{Without: err.Error()}, nil
	case err != nil:
		return decision{}, err
	case len(stream.Cycle) == 0:
		return decision{Without: "the word is finite; put a part that repeats in brackets"}, nil
	}
	result, err := checker.Accepts(ctx, language, stream)
	if err != nil {
		return decision{}, err
	}
	worded := report.OfDecision(spelt, result)
	if result.Verdict == membership.Unknown {
		worded.Message = report.WhyUnknown(ctx, result)
	}
	return decisionOf(worded), nil
}

type comparison struct {
	Verdict  string     `json:"verdict"`
	Method   string     `json:"method"`
	Bound    int        `json:"bound"`
	Inputs   []string   `json:"inputs"`
	Witness  string     `json:"witness,omitempty"`
	Sides    []decision `json:"sides,omitempty"`
	Obstacle string     `json:"obstacle,omitempty"`
}

func (q *question) compare(ctx context.Context) (*comparison, error) {
	claim, decide := report.Equivalence, checker.Equivalent
	if q.Claim == "implies" {
		claim, decide = report.Inclusion, checker.Implies
	} else if q.Claim != "equiv" {
		return nil, suggest.Unknown("claim", q.Claim, []string{"equiv", "implies"})
	}
	if matchings := []string{"name", "position"}; q.Inputs != "" && !slices.Contains(matchings, q.Inputs) {
		return nil, suggest.Unknown("way to match inputs", q.Inputs, matchings)
	}
	bound, err := number("bound", q.Bound, 0, 1, maxBound)
	if err != nil {
		return nil, err
	}
	var languages [2]checker.Model
	for i, side := range sides {
		if languages[i], err = q.openLanguage(ctx, side); err != nil {
			return nil, blame(side, err)
		}
	}
	result, err := decide(ctx, languages[0], languages[1], checker.Options{Bound: bound, ByPosition: q.Inputs == "position", Alphabet: q.alphabet})
	if mismatch, ok := errors.AsType[*checker.NameMismatch](err); ok {
		return nil, errors.New("only A has the input " + mismatch.Left + ", and only B has " + mismatch.Right + "; rename one, or match the inputs by position")
	} else if err != nil {
		return nil, err
	}
	worded := report.OfComparison(claim, result, sides[0].name, sides[1].name, q.alphabet)
	answer := &comparison{worded.Verdict, worded.Method, worded.Bound, worded.Inputs, worded.Witness, nil, result.Obstacle}
	for _, side := range worded.Sides {
		answer.Sides = append(answer.Sides, decisionOf(side.Decision))
	}
	return answer, nil
}

// blame names the model in an error that does not.
func blame(side editor, err error) error {
	if _, placed := errors.AsType[*fault](err); placed {
		return err
	}
	return errors.New(side.name + ": " + err.Error())
}

type place struct {
	report.Class
	Meaning string `json:"meaning"`
}

func (q *question) classify(ctx context.Context) (*place, error) {
	language, err := q.openLanguage(ctx, only)
	if err != nil {
		return nil, err
	}
	result, err := checker.Classify(ctx, language, q.alphabet)
	if err != nil {
		return nil, err
	}
	class := report.OfClass(result, q.alphabet)
	return &place{class, class.Meaning()}, nil
}
