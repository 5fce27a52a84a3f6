// Package suite runs the papers' constructions on given and random models, and has each result
// checked by code that knows nothing of the construction.
package suite

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Strength says on how many streams a statement was checked, for each instance.
type Strength string

// The strengths of a check.
const (
	Proved  Strength = "proved"  // on every stream
	Bounded Strength = "bounded" // on every lasso up to a size
	Sampled Strength = "sampled" // on some random streams
)

// Row is the outcome for one statement.
type Row struct {
	Statement string
	// Instances counts the models on which the check came to an end, either way.
	Instances int
	Checked   Strength
	// Failure names the first instance on which the statement did not hold, and why.
	Failure error
}

// Instances are the models on which statements are checked.
type Instances struct {
	// Lemma2 is the translation of that name, which lives above this package. It must be set.
	Lemma2 func(context.Context, *analog.Network) (*language.Language, error)

	machines  []instance[*turing.Machine]
	networks  []instance[*nets.Network]
	languages []instance[*language.Language]
	// anyWeights has the networks, and those with real or evolving weights.
	anyWeights []instance[*analog.Network]
	// tables are those of the languages that are two tables, of a few short rows.
	tables []instance[*language.Language]
	// coins is how many random coins to draw.
	coins int
}

type instance[Model any] struct {
	name  string
	model Model
}

// AddMachine adds a machine under a name for messages.
func (in *Instances) AddMachine(name string, m *turing.Machine) {
	in.machines = append(in.machines, instance[*turing.Machine]{name, m})
}

// AddNetwork adds a network that has a language.
func (in *Instances) AddNetwork(name string, n *nets.Network) {
	in.networks = append(in.networks, instance[*nets.Network]{name, n})
	in.AddAnalog(name, analog.Static(n))
}

// AddAnalog adds a network that has a language, for the statements that hold of all six models.
func (in *Instances) AddAnalog(name string, n *analog.Network) {
	in.anyWeights = append(in.anyWeights, instance[*analog.Network]{name, n})
}

// AddLanguage adds a Boolean combination of Π₂⁰ sets.
func (in *Instances) AddLanguage(name string, l *language.Language) {
	in.languages = append(in.languages, instance[*language.Language]{name, l})
}

// AddRandom adds that many small models of each kind.
func (in *Instances) AddRandom(seed uint64, count int) {
	r := randmodel.Seeded(seed)
	in.coins += count
	for i := range count {
		name := fmt.Sprintf("number %d of seed %d", i+1, seed)
		in.AddMachine("random machine "+name, randmodel.Machine(r, randmodel.AnyMachineShape(r, 1+r.IntN(2))))
		in.AddNetwork("random network "+name, randmodel.Network(r, randmodel.AnyNetworkShape(r, 1+r.IntN(2), 4)))
	}
	for i := range count {
		in.AddLanguage(fmt.Sprintf("random tables number %d of seed %d", i+1, seed), randomTables(r))
		in.tables = append(in.tables, in.languages[len(in.languages)-1])
	}
}

// errInconclusive leaves an instance out of a row: the check neither confirmed nor refuted it.
var errInconclusive = errors.New("inconclusive")

// tooLarge wraps a construction's refusal of a model beyond its limits, which refutes nothing.
func tooLarge(refusal error) error { return fmt.Errorf("%w: %w", errInconclusive, refusal) }

// unlessPastLimit returns a checker's outcome, which is inconclusive if the checker ran out of memory.
func unlessPastLimit(outcome error) error {
	if errors.Is(outcome, sweeps.ErrTooLarge) || errors.Is(outcome, bdd.ErrTooLarge) {
		return tooLarge(outcome)
	}
	return outcome
}

// statement is a claim with one check for each instance.
type statement struct {
	text     string
	strength Strength
	checks   []func(context.Context, randmodel.Source) error
}

func forEach[Model any](text string, strength Strength, instances []instance[Model], check func(context.Context, randmodel.Source, Model) error) statement {
	s := statement{text: text, strength: strength}
	for _, one := range instances {
		s.checks = append(s.checks, func(ctx context.Context, r randmodel.Source) error {
			if err := check(ctx, r, one.model); err != nil {
				return fmt.Errorf("%s: %w", one.name, err)
			}
			return nil
		})
	}
	return s
}

func statements(in *Instances) []statement {
	return slices.Concat(theorem1Statements(in), theorem2Statements(in), figure1Statements(in), noiseStatements(in))
}

// Check returns a row for each statement that has an instance. The seed chooses the sampled streams.
func Check(ctx context.Context, instances *Instances, seed uint64) ([]Row, error) {
	var rows []Row
	for _, s := range statements(instances) {
		row := s.check(ctx, seed)
		if err := ctx.Err(); err != nil {
			return nil, err // a check that was cut short proves nothing either way
		}
		if row.Instances > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (s statement) check(ctx context.Context, seed uint64) Row {
	failures := make([]error, len(s.checks))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, check := range s.checks {
		workers.Go(func() error {
			failures[i] = check(ctx, randmodel.Seeded(seed+uint64(i)))
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
	row := Row{Statement: s.text, Checked: s.strength}
	for _, failure := range failures {
		if errors.Is(failure, errInconclusive) {
			continue
		}
		row.Instances++
		if row.Failure == nil {
			row.Failure = failure
		}
	}
	return row
}
