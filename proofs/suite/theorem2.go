package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/certificate/recognizer"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

func theorem2Statements(in *Instances) []statement {
	first, second := automata.Var(0), automata.Var(1)
	return []statement{
		forEach("Lemma 1 of Theorem 2: a Boolean combination of Π₂⁰ sets has a recognizer with real weights", Proved, in.languages, provedRecognizer(theorem2.Real)),
		forEach("Lemma 1 of Theorem 2: a Boolean combination of Π₂⁰ sets has a recognizer with bi-valued evolving weights", Proved, in.languages, provedRecognizer(theorem2.Evolving)),
		forEach("Lemma 1, real weights: a table's output gives a pulse for each 1 of Algorithm 1", Sampled, in.tables, pulsesMatch(theorem2.Real)),
		forEach("Lemma 1, evolving weights: a table's output gives a pulse for each 1 of Algorithm 1", Sampled, in.tables, pulsesMatch(theorem2.Evolving)),
		forEach("Lemma 1, union: a recognizer's run is meaningful just if the stream is in either table", Sampled, in.tables, judgesAs(automata.Or(first, second))),
		forEach("Lemma 1, intersection: a recognizer's run is meaningful just if the stream is in both tables", Sampled, in.tables, judgesAs(automata.And(first, second))),
		forEach("Lemma 1, complement: a recognizer's run is meaningful just if the stream is not in the table", Sampled, in.tables, judgesAs(automata.Not(first))),
		forEach("Horizon: a recognizer cut to K bits keeps its outputs through at least 2K ticks", Sampled, in.languages, exactToHorizon),
		forEach("Lemma 2 of Theorem 2: a network's language is a Boolean combination of Π₂⁰ sets", Proved, in.anyWeights, in.splitsIntoSets),
		forEach("Lemma 2: a prefix is listed in a network's set just if the set's atom then holds", Sampled, in.anyWeights, in.setsFollowNetwork),
	}
}

func provedRecognizer(weights theorem2.Weights) func(context.Context, randmodel.Source, *language.Language) error {
	return func(ctx context.Context, _ randmodel.Source, l *language.Language) error {
		r, err := theorem2.New(l)
		if err != nil {
			return tooLarge(err)
		}
		n, layout := r.Network(weights)
		if !n.Strict() {
			return errors.New("the network is not strict")
		}
		return unlessPastLimit(recognizer.Check(ctx, l, n, layout))
	}
}

// randomTables returns a Boolean combination of two tables of a few short rows.
func randomTables(r randmodel.Source) *language.Language {
	l := &language.Language{Inputs: randmodel.Names("u", 1+r.IntN(2)), Names: []string{"a", "b"}, Formula: randmodel.Formula(r, 2, 2)}
	for range l.Names {
		rows := make([][]automata.Word, 1+r.IntN(3))
		for i := range rows {
			for range 1 + r.IntN(3) {
				rows[i] = append(rows[i], randmodel.Word(r, len(l.Inputs), 1+r.IntN(3-len(l.Inputs))))
			}
		}
		l.Sets = append(l.Sets, language.NewTable(l.Inputs, rows))
	}
	return l
}

// countPulses runs a recognizer of tables on a random lasso until it has tested every row that they list. It returns
// each set's pulses for those rows. A table's last row repeats, so its output recurs just if they are all there.
func countPulses(ctx context.Context, r randmodel.Source, l *language.Language, weights theorem2.Weights) (*analog.Network, automata.Lasso, []int, error) {
	const mostTicks, slack = 4000, 64
	stream := randmodel.Lasso(r, len(l.Inputs), 4)
	recognizer, err := theorem2.New(l)
	if err != nil {
		return nil, stream, nil, tooLarge(err)
	}
	ticks := 0
	for i, set := range l.Sets {
		tests, err := recognizer.Tests(ctx, i, stream, mostTicks)
		if err != nil {
			return nil, stream, nil, err
		}
		for _, test := range tests {
			if test.Row < len(set.(*language.Table).Rows) {
				ticks = max(ticks, test.Tick)
			}
		}
	}
	n, _ := recognizer.Network(weights)
	states, err := theorem2.Outputs(ctx, n, stream, ticks+slack)
	counts := make([]int, len(l.Sets))
	for i, set := range l.Sets {
		counts[i] = min(len(theorem2.Pulses(states, i)), len(set.(*language.Table).Rows))
	}
	return n, stream, counts, err
}

func pulsesMatch(weights theorem2.Weights) func(context.Context, randmodel.Source, *language.Language) error {
	return func(ctx context.Context, r randmodel.Source, l *language.Language) error {
		_, stream, counts, err := countPulses(ctx, r, l, weights)
		if err != nil {
			return err
		}
		for i, set := range l.Sets {
			rows, ones := set.(*language.Table).Rows, 0
			for ones < len(rows) && slices.ContainsFunc(rows[ones], func(prefix automata.Word) bool { return pi2.Begins(stream, prefix) }) {
				ones++
			}
			if counts[i] != ones {
				return fmt.Errorf("on %v, %s gives %d pulses and not %d", stream, l.Names[i], counts[i], ones)
			}
		}
		return nil
	}
}

func judgesAs(formula automata.Formula) func(context.Context, randmodel.Source, *language.Language) error {
	return func(ctx context.Context, r randmodel.Source, tables *language.Language) error {
		l := *tables
		l.Formula = formula
		n, stream, counts, err := countPulses(ctx, r, &l, theorem2.Weights(r.IntN(2)))
		if err != nil {
			return err
		}
		model, err := checker.Language(ctx, &l)
		if err != nil {
			return err
		}
		want, err := checker.Accepts(ctx, model, stream)
		if err != nil {
			return err
		}
		if want.Verdict == membership.Unknown {
			return errInconclusive
		}
		// Each atom of a recognizer is one output, so it is enough to know which outputs recur.
		condition := n.Rational.Meaningful
		meaningful := condition.Formula.Eval(func(atom int) bool {
			return condition.Atoms[atom].Eval(func(output int) bool {
				return output < len(counts) && counts[output] == len(l.Sets[output].(*language.Table).Rows)
			})
		})
		if meaningful != (want.Verdict == membership.Accepted) {
			return fmt.Errorf("%v is %v by the language, and not by the recognizer", stream, want.Verdict)
		}
		return nil
	}
}

func exactToHorizon(ctx context.Context, r randmodel.Source, l *language.Language) error {
	recognizer, err := theorem2.New(l)
	if err != nil {
		return tooLarge(err)
	}
	bits := r.IntN(200)
	horizon := recognizer.Horizon(bits)
	cut, err := recognizer.Cut(ctx, bits)
	if err != nil {
		return tooLarge(err)
	}
	if horizon < 2*bits {
		return fmt.Errorf("%d bits have the horizon %d", bits, horizon)
	}
	whole, _ := recognizer.Network(theorem2.Real)
	return sameOutputs(ctx, whole, analog.Static(cut), randmodel.Lasso(r, len(l.Inputs), 8), horizon)
}

// sameOutputs is inconclusive if the first network cannot be run, as when a set's script fails.
func sameOutputs(ctx context.Context, a, b *analog.Network, stream automata.Lasso, ticks int) error {
	want, err := theorem2.Outputs(ctx, a, stream, ticks)
	if err != nil {
		return tooLarge(err)
	}
	got, err := theorem2.Outputs(ctx, b, stream, ticks)
	if err == nil && !slices.Equal(got, want) {
		err = fmt.Errorf("the outputs part within %d ticks of %v", ticks, stream)
	}
	return err
}

func (in *Instances) splitsIntoSets(ctx context.Context, _ randmodel.Source, n *analog.Network) error {
	l, err := in.Lemma2(ctx, n)
	if err != nil {
		return err
	}
	sets, err := checker.Language(ctx, l)
	if err != nil {
		return err
	}
	return provedEquivalent(ctx, n, sets)
}

func provedEquivalent(ctx context.Context, n *analog.Network, other checker.Model) error {
	network, err := checker.Analog(ctx, n)
	if err != nil {
		return err
	}
	switch result, err := checker.Equivalent(ctx, network, other, checker.Options{Bound: 1}); {
	case err != nil:
		return err
	case result.Verdict == checker.Refuted:
		return fmt.Errorf("the languages differ on %v", result.Witness)
	case result.Verdict != checker.Proved:
		return errInconclusive
	}
	return nil
}

func (in *Instances) setsFollowNetwork(ctx context.Context, r randmodel.Source, n *analog.Network) error {
	l, err := in.Lemma2(ctx, n)
	if err != nil {
		return err
	}
	word := randmodel.Word(r, len(n.Rational.Inputs), 12)
	start, err := n.Begin(ctx)
	if err != nil {
		return tooLarge(err)
	}
	for _, set := range l.Sets {
		recurrence, ok := set.(*language.Recurrence)
		if !ok {
			return errors.New("a set is not the recurrence of an atom")
		}
		if err := setFollowsRun(ctx, recurrence, start.Clone(), word); err != nil {
			return err
		}
	}
	return nil
}

// setFollowsRun compares, along a word, the prefixes that a set lists with those after which its atom holds.
func setFollowsRun(ctx context.Context, set *language.Recurrence, run *analog.Run, word automata.Word) error {
	prefix, err := set.Root(ctx)
	if err != nil {
		return err
	}
	for t, letter := range word {
		if listed := prefix != nil && prefix.Holds(); listed != set.Atom.Holds(run.Outputs()) {
			return fmt.Errorf("a set and its atom disagree after %v", word[:t])
		}
		if err := run.Step(ctx, letter); err != nil {
			return tooLarge(err)
		}
		if prefix != nil {
			if prefix, err = prefix.Extend(ctx, letter); err != nil {
				return err
			}
		}
	}
	return nil
}
