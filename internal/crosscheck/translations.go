package crosscheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// translation keeps a language. An error says only that it does not apply.
type translation struct {
	name  string
	apply func(context.Context, *subject) (omeganet.Model, error)
}

func translations() []translation {
	return []translation{
		{"network", func(ctx context.Context, s *subject) (omeganet.Model, error) { return s.model.ToNetwork(ctx) }},
		{"machine", func(ctx context.Context, s *subject) (omeganet.Model, error) { return s.model.ToMachine(ctx) }},
		{"language", func(ctx context.Context, s *subject) (omeganet.Model, error) { return s.model.ToLanguage(ctx) }},
		{"hoa", toHOA(checker.SmallAutomaton)},
		{"deterministic hoa", toHOA(checker.Deterministic)},
		{"real recognizer", toRecognizer(theorem2.Real)},
		{"evolving recognizer", toRecognizer(theorem2.Evolving)},
		{"file", func(ctx context.Context, s *subject) (omeganet.Model, error) { return s.model, nil }},
	}
}

func toHOA(list func(context.Context, checker.Model) (*automata.Automaton, error)) func(context.Context, *subject) (omeganet.Model, error) {
	return func(ctx context.Context, s *subject) (omeganet.Model, error) {
		var text strings.Builder
		a, err := list(ctx, s.language)
		if err == nil {
			err = hoa.Write(ctx, &text, a)
		}
		if err != nil {
			return nil, err
		}
		return omeganet.Parse(ctx, s.file, text.String())
	}
}

func toRecognizer(weights theorem2.Weights) func(context.Context, *subject) (omeganet.Model, error) {
	return func(ctx context.Context, s *subject) (omeganet.Model, error) {
		recognizer, err := omeganet.NewRecognizer(ctx, s.model)
		if err != nil {
			return nil, err
		}
		return recognizer.Network(weights), nil
	}
}

// translate returns a random translation of a subject, or nil. One that is the subject's own model, and one
// in four of the others, is written and read again. A certificate is checked and used one time in two.
func (t *trial) translate(source *subject) *subject {
	chosen, reread, certify := pick(t.r, t.translations...), randmodel.OneIn(t.r, 4), randmodel.OneIn(t.r, 2)
	s := &subject{parties: []Party{{translationGroup, chosen.name}}, ledger: source.ledger}
	model, ok, _ := limited(t, 1, func(ctx context.Context) (omeganet.Model, error) { return chosen.apply(ctx, source) })
	if !ok {
		t.tally.add(s.parties, false, false, false)
		return nil
	}
	s.file = fmt.Sprintf("%s-%s%d", source.file, strings.ReplaceAll(chosen.name, " ", "-"), len(t.subjects))
	s.model, s.text, t.subjects = model, sync.OnceValue(model.String), append(t.subjects, s)
	if model == source.model {
		s.parties, reread = []Party{{translationGroup, "file"}}, true
	}
	_, fromAnalog := source.model.(*omeganet.Analog)
	switch model.(type) {
	case *omeganet.Network:
		s.ownRun = source.ownRun && (fromAnalog || model == source.model)
	case *omeganet.Analog, *omeganet.Machine:
		s.ownRun = source.ownRun && model == source.model
	}
	if model.Certificate() != nil {
		s.bare = !certify
		use := "with a certificate"
		if s.bare {
			use = "without its certificate"
		}
		s.parties = append(s.parties, Party{translationGroup, use})
	}
	_, ok, err := limited(t, preparationCalls, func(ctx context.Context) (_ checker.Model, err error) {
		if reread {
			if s.model, err = read(ctx, s.file, s.text()); err != nil {
				return nil, err
			}
		}
		if !certify {
			s.language, err = s.model.Language(ctx)
			return s.language, err
		}
		var fault error
		s.language, fault, err = omeganet.Certified(ctx, s.model)
		if fault != nil {
			err = fmt.Errorf("its certificate fails: %w", fault)
		}
		return s.language, err
	})
	if err != nil {
		t.disagree("refusal", Answer{s.file, err.Error(), command("equiv", []*subject{source, s})})
	}
	if !ok {
		return nil
	}
	return s
}

// compareTranslations asks a model, a translation of it, and one of either about lassos and their class.
func (t *trial) compareTranslations() {
	source := t.open("model", specimen.Draw(t.r, specimen.Kinds(), t.width))
	if source == nil {
		return
	}
	lassos, classify := t.lassos(4, 7), randmodel.OneIn(t.r, 2)
	family := []*subject{source}
	for range 2 {
		from := pick(t.r, source, family[len(family)-1])
		if from.model.Certificate() != nil { // a translation of a compiled model is large
			from = source
		}
		if s := t.translate(from); s != nil {
			family = append(family, s)
		}
	}
	var classes []placed
	for _, s := range family {
		for _, lasso := range lassos {
			if t.accepts(s, lasso) == membership.Unknown {
				break
			}
		}
		if classify {
			classes = t.classify(s, classes)
		}
	}
}

func (t *trial) lassos(count, maxSize int) (lassos []automata.Lasso) {
	if t.width == 0 {
		count = 1
	}
	for range count {
		lassos = append(lassos, randmodel.Lasso(t.r, t.width, maxSize))
	}
	return lassos
}

// placed is a language's class, or a bound on it.
type placed struct {
	*checker.Classification
	Answer
}

// classify adds a subject's class to those of the same language, and holds each exact one to each bound.
func (t *trial) classify(s *subject, others []placed) []placed {
	class, ok, _ := limited(t, 1, func(ctx context.Context) (*checker.Classification, error) {
		return checker.Classify(ctx, s.language, nil)
	})
	answer := Answer{Source: s.file, Command: command("classify", []*subject{s})}
	if ok && class.Exact {
		answer.Said = fmt.Sprintf("%v, chain %d, degree %v, side %v", class.Class, class.Place.Chain, class.Place.Degree, class.Place.Side)
	}
	s.statements = append(s.statements, statement{"class", "", answer, s.parties})
	if !ok {
		return others
	}
	if !class.Exact {
		answer.Said = fmt.Sprint("at most ", class.Class)
	}
	all := append(others, placed{class, answer})
	ranks := map[wagner.Class]int{wagner.Open: 1, wagner.Closed: 1, wagner.Delta2: 2, wagner.Pi2: 3, wagner.Sigma2: 3, wagner.BooleanPi2: 4}
	for _, bound := range all {
		exceeds := func(p placed) bool { return p.Exact && p.Class != bound.Class && ranks[p.Class] >= ranks[bound.Class] }
		if at := slices.IndexFunc(all, exceeds); at >= 0 {
			t.disagree("class", all[at].Answer, bound.Answer)
		}
	}
	return all
}
