package crosscheck

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
)

func absentFrom(tally Tally) (absent []Party) {
	for party, count := range tally {
		if count.Compared == 0 {
			absent = append(absent, party)
		}
	}
	return absent
}

// On a busy machine fewer answers are sure, so the run goes on, with more time, until all have taken part.
func TestAllTakePartAndAgree(t *testing.T) {
	const cases, mostCases = 300, 3000
	c := New(1, DefaultLimit)
	for number := 0; number < cases || number < mostCases && absentFrom(c.Tally) != nil; number++ {
		if number >= cases {
			c.limit = 20 * DefaultLimit
		}
		if found := c.Case(t.Context(), number); found != nil {
			t.Fatalf("%+v", *found)
		}
	}
	if absent := absentFrom(c.Tally); absent != nil {
		t.Errorf("no answer was compared for %v", absent)
	}
}

func lyingEngine(search query.Engine) func(*Checker) {
	return func(c *Checker) {
		c.engines, c.questions = []engine{{"liar", search, true}}, []question{(*trial).comparePair}
	}
}

// wrongTranslation negates a network's condition.
func wrongTranslation(c *Checker) {
	c.questions = []question{(*trial).compareTranslations}
	c.translations = []translation{{"liar", func(_ context.Context, s *subject) (omeganet.Model, error) {
		source, ok := s.model.(*omeganet.Network)
		if !ok {
			return nil, nets.ErrNoLanguage
		}
		n := *source.Net
		n.Meaningful = new(automata.FormulaCondition(automata.Not(n.Meaningful.AsFormula()), n.Meaningful.Atoms))
		return &omeganet.Network{Net: &n}, nil
	}}}
}

func TestPlantedFaultsAreCaughtAndShrunk(t *testing.T) {
	for _, fault := range []struct {
		name, topic string
		plant       func(*Checker)
	}{
		{"false proof", "comparison", lyingEngine(func(_ context.Context, s *query.Search) error {
			s.Prove("lie")
			return nil
		})},
		{"false bound", "comparison", lyingEngine(func(_ context.Context, s *query.Search) error {
			s.Cover("lie", s.Bound)
			return nil
		})},
		{"false witness", "", lyingEngine(func(ctx context.Context, s *query.Search) error {
			decisions := []membership.Decision{{Verdict: membership.Accepted}, {Verdict: membership.Rejected}}
			s.Report(ctx, "lie", automata.Lasso{Cycle: automata.Alphabet(len(s.Inputs))}, query.Ruling{Outcome: query.Witness, Decisions: decisions})
			return nil
		})},
		{"panic", "panic", lyingEngine(func(context.Context, *query.Search) error { panic("liar") })},
		{"wrong translation", "membership", wrongTranslation},
	} {
		t.Run(fault.name, func(t *testing.T) {
			c := New(1, DefaultLimit)
			fault.plant(c)
			c.shrinkTries = 60
			for number := range 500 {
				found := c.Case(t.Context(), number)
				if found == nil {
					continue
				}
				blames := slices.ContainsFunc(found.Answers, func(a Answer) bool { return strings.Contains(a.Source+a.Said, "liar") })
				if fault.topic != "" && (found.Topic != fault.topic || !blames) {
					t.Fatalf("the fault is not named: %+v", *found)
				}
				for _, file := range found.Files {
					if _, err := omeganet.Parse(t.Context(), file.Name, file.Text); err != nil {
						t.Errorf("%v in\n%s", err, file.Text)
					}
				}
				if found.Draws[1] < found.Draws[0] && found.Draws[1] <= 60 {
					return
				}
			}
			t.Error("no disagreement was found and made small")
		})
	}
}

func TestUnknownsAreNoEvidence(t *testing.T) {
	c := New(1, time.Millisecond)
	lyingEngine(func(context.Context, *query.Search) error { return nil })(c)
	for number := 0; c.Tally[Party{engineGroup, "liar"}].Asked < 10; number++ {
		c.Case(t.Context(), number)
	}
	if count := c.Tally[Party{engineGroup, "liar"}]; count.Compared != 0 {
		t.Errorf("an engine that says nothing has %+v", count)
	}
}

func BenchmarkCase(b *testing.B) {
	c := New(1, DefaultLimit)
	for number := 0; b.Loop(); number++ {
		c.Case(b.Context(), number)
	}
}
