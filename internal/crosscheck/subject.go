package crosscheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// subject is a model as the checker sees it.
type subject struct {
	file     string
	text     func() string
	model    omeganet.Model
	language checker.Model
	// parties are its kind, or the translation that made it.
	parties []Party
	// bare says that its certificate is not used.
	bare bool
	// ownRun says that its runs end as those of the model that was drawn, in states of the same names.
	ownRun bool
	// ledger is shared by a model and its translations.
	*ledger
}

// ledger is all that was said about one language.
type ledger struct {
	oracle     func(automata.Lasso) membership.Decision
	statements []statement
	judged     map[string]membership.Verdict
	settled    bool
}

// statement is an answer to a question that has just one right answer. It is not sure if Said is empty.
type statement struct {
	topic, about string
	Answer
	parties []Party
}

const (
	oracleSource     = "oracle"
	preparationCalls = 10
)

func newLedger(oracle func(automata.Lasso) membership.Decision) *ledger {
	return &ledger{oracle: oracle, judged: map[string]membership.Verdict{}}
}

// open reads a specimen as a user's model would be read. It returns nil if that takes too long.
func (t *trial) open(name string, drawn *specimen.Specimen) *subject {
	s := &subject{file: name, text: func() string { return drawn.Text }, parties: []Party{{kindGroup, drawn.Kind}}, ownRun: true, ledger: newLedger(drawn.Judge)}
	t.subjects = append(t.subjects, s)
	_, ok, err := limited(t, preparationCalls, func(ctx context.Context) (_ checker.Model, err error) {
		if s.model, err = read(ctx, name, drawn.Text); err == nil {
			s.language, err = s.model.Language(ctx)
		}
		return s.language, err
	})
	if err != nil && !errors.Is(err, automata.ErrTooLarge) {
		t.disagree("refusal", Answer{name, err.Error(), "omeganet info " + name})
	}
	if !ok {
		return nil
	}
	return s
}

func read(ctx context.Context, name, text string) (omeganet.Model, error) {
	if omeganet.IsInline(text) {
		return omeganet.Open(ctx, strings.TrimSpace(text))
	}
	return omeganet.Parse(ctx, name, text)
}

// command writes a command line about some subjects.
func command(verb string, subjects []*subject, rest ...string) string {
	words := []string{"omeganet", verb}
	for _, s := range subjects {
		words = append(words, s.file)
	}
	if slices.ContainsFunc(subjects, func(s *subject) bool { return s.bare }) {
		words = append(words, "--no-certificate")
	}
	return strings.Join(append(words, rest...), " ")
}

func quoted(text fmt.Stringer) string { return "'" + text.String() + "'" }

func (t *trial) inputs() []string { return randmodel.Names("u", t.width) }

// wires returns the place of each name among the inputs of the case.
func (t *trial) wires(names []string) (wires []int) {
	for _, name := range names {
		wires = append(wires, slices.Index(t.inputs(), caseInput(name)))
	}
	return wires
}

// caseInput returns the case's name for a model's input. The plain bits of an expression are called u, and
// are drawn only where u0 is the one input.
func caseInput(name string) string {
	if name == "u" {
		return "u0"
	}
	return name
}

// widen returns a lasso over some of the inputs as one over all of them, the others being 0.
func (t *trial) widen(lasso automata.Lasso, names []string) automata.Lasso {
	wires := t.wires(names)
	widen := func(word automata.Word) (wide automata.Word) {
		for _, letter := range word {
			wide = append(wide, automata.MakeBits(t.width, func(input int) bool {
				at := slices.Index(wires, input)
				return at >= 0 && letter.Has(at)
			}))
		}
		return wide
	}
	return automata.Lasso{Prefix: widen(lasso.Prefix), Cycle: widen(lasso.Cycle)}
}

// record notes a decision on a lasso. With ownRun, it notes how the run ends as well, which few translations keep.
func (l *ledger) record(lasso automata.Lasso, decision membership.Decision, ownRun bool, answer Answer, parties []Party) {
	note := func(topic, said string) {
		answer.Said = said
		l.statements = append(l.statements, statement{topic, lasso.Shortest().String(), answer, parties})
	}
	if decision.Verdict == membership.Unknown {
		note("membership", "")
	} else {
		note("membership", decision.Verdict.String())
	}
	if ownRun && decision.Halted {
		note("end of the run", fmt.Sprint("halts after ", decision.HaltedAt))
	} else if ownRun && decision.Attractor != nil {
		note("end of the run", fmt.Sprint(decision.Attractor))
	}
}

// judge asks the oracle, once for each stream.
func (l *ledger) judge(lasso automata.Lasso) membership.Verdict {
	lasso = lasso.Shortest()
	verdict, known := l.judged[lasso.String()]
	if !known {
		decision := l.oracle(lasso)
		l.record(lasso, decision, true, Answer{Source: oracleSource}, []Party{{engineGroup, oracleSource}})
		verdict, l.judged[lasso.String()] = decision.Verdict, decision.Verdict
	}
	return verdict
}

// accepts asks the checker and the oracle about a lasso, and returns the checker's verdict.
func (t *trial) accepts(s *subject, lasso automata.Lasso) membership.Verdict {
	own := lasso.Project(t.wires(s.language.Inputs()))
	decision, _, err := limited(t, 1, func(ctx context.Context) (membership.Decision, error) { return checker.Accepts(ctx, s.language, own) })
	answer := Answer{Source: s.file + ", by " + decision.Method, Command: command("accepts", []*subject{s}, quoted(own))}
	if err != nil {
		t.disagree("refusal", Answer{s.file, err.Error(), answer.Command})
	}
	s.judge(lasso)
	s.record(lasso, decision, s.ownRun, answer, s.parties)
	return decision.Verdict
}

// settle compares and counts the statements about a subject's language.
func (t *trial) settle(s *subject) {
	if s.settled {
		return
	}
	s.settled = true
	for _, one := range s.statements {
		compared := false
		for _, other := range s.statements {
			if one.topic != other.topic || one.about != other.about || one.Said == "" || other.Said == "" {
				continue
			}
			compared = compared || one.Source != other.Source
			if one.Said != other.Said {
				one.Said, other.Said = one.explained(s), other.explained(s)
				t.disagree(one.topic, one.Answer, other.Answer)
				return
			}
		}
		t.tally.add(append(slices.Clip(one.parties), Party{questionGroup, one.topic}), compared, false, false)
	}
}

func (s statement) explained(of *subject) string {
	return strings.TrimSpace(fmt.Sprintf("%s of %s %s", s.topic, of.file, s.about)) + ": " + s.Said
}
