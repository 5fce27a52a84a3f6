package omeganet

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// ToLanguage returns a set for each atom of the network's condition, or nets.ErrNoLanguage.
func (n *Network) ToLanguage(context.Context) (*Language, error) {
	if n.Net.Meaningful == nil {
		return nil, nets.ErrNoLanguage
	}
	return &Language{language.OfSystem(n.system(), *n.Net.Meaningful, false), NoteOf(n)}, nil
}

// Lemma2 is ToLanguage for a bare network of any of the six models.
func Lemma2(ctx context.Context, n *analog.Network) (*language.Language, error) {
	l, err := ModelOf(n).ToLanguage(ctx)
	if err != nil {
		return nil, err
	}
	return l.Sets, nil
}

// ToLanguage returns a set for each atom of the machine's condition, and if need be one for the runs
// that do not halt.
func (m *Machine) ToLanguage(context.Context) (*Language, error) {
	return &Language{language.OfSystem(m.system(), m.Table.Accept, m.Table.MayHalt()), NoteOf(m)}, nil
}

// ToLanguage returns one set if the language is Π₂⁰, and otherwise the sets of its machine.
func (r *Regular) ToLanguage(ctx context.Context) (*Language, error) {
	if set := r.asOneSet(ctx); set != nil {
		return &Language{Sets: language.OfSet(set)}, nil
	}
	m, err := r.ToMachine(ctx)
	if err != nil {
		return nil, err
	}
	return m.ToLanguage(ctx)
}

// asOneSet returns nil if the language is not Π₂⁰, or if its text would mean something else in a set,
// where there is no alphabet and the inputs are taken whole.
func (r *Regular) asOneSet(ctx context.Context) language.Set {
	if r.Written == nil {
		again, err := Opener{Names: r.Inputs()}.Open(ctx, r.text)
		if err != nil {
			return nil
		}
		reread := again.(*Regular).language
		if result, err := checker.Equivalent(ctx, r.language, reread, checker.Options{}); err != nil || result.Verdict != checker.Proved || len(result.Inputs) > len(r.Inputs()) {
			return nil
		}
	}
	source, err := sourceOf(ctx, r, r.Inputs())
	if err != nil {
		return nil
	}
	set, err := language.NewRegular(ctx, r.Inputs(), source)
	if err != nil {
		return nil
	}
	return set
}

// judgeable is a language.System that becomes a Model when given a condition on its recurring atoms.
type judgeable interface {
	judged(condition automata.Condition) Model
}

type networkSystem struct{ *nets.Network }

func (n *Network) system() language.System { return networkSystem{n.Net.WithoutLanguage()} }

func (s networkSystem) Inputs() []string { return s.Network.Inputs }

func (s networkSystem) Observables() []string { return s.OutputNames() }

func (s networkSystem) Root(_ context.Context, atom automata.Formula) (pi2.Prefix, error) {
	return language.NetworkRoot(s.Network, atom), nil
}

func (s networkSystem) Judged(ctx context.Context, formula automata.Formula, atoms []automata.Formula) (checker.Model, error) {
	return s.judged(automata.FormulaCondition(formula, atoms)).Language(ctx)
}

func (s networkSystem) judged(condition automata.Condition) Model {
	n := *s.Network
	n.Meaningful = &condition
	return &Network{Net: &n}
}

type machineSystem struct{ table *turing.Machine }

func (m *Machine) system() language.System {
	bare := *m.Table
	bare.Accept = automata.Condition{}
	return machineSystem{&bare}
}

func (s machineSystem) Inputs() []string { return s.table.Inputs }

func (s machineSystem) Observables() []string { return s.table.StateNames() }

func (s machineSystem) Encode(w *yamldoc.Writer) { s.table.Encode(w) }

func (s machineSystem) Root(_ context.Context, atom automata.Formula) (pi2.Prefix, error) {
	return language.MachineRoot(s.table, atom), nil
}

func (s machineSystem) Judged(ctx context.Context, formula automata.Formula, atoms []automata.Formula) (checker.Model, error) {
	return s.judged(automata.FormulaCondition(formula, atoms)).Language(ctx)
}

// judged minds that no atom recurs on a run that halts. If the condition accepts such a run, which a
// machine never does, the halt becomes a state that satisfies no atom.
func (s machineSystem) judged(condition automata.Condition) Model {
	m := *s.table
	if m.MayHalt() && condition.Accepts(nil) {
		running := automata.Not(automata.Var(len(m.States)))
		atoms := make([]automata.Formula, len(condition.Atoms))
		for i, atom := range condition.Atoms {
			atoms[i] = automata.And(atom, running)
		}
		m, condition.Atoms = *m.WithoutHalting(), atoms
	}
	m.Accept = condition
	return &Machine{Table: &m}
}
