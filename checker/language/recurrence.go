package language

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// System is a network or a machine without its acceptance condition. An atom is a formula over its
// Observables. An atom recurs on a stream if the run never halts and satisfies it infinitely often.
type System interface {
	Inputs() []string
	// Observables names a network's outputs or a machine's states.
	Observables() []string
	// Encode writes the system's file.
	Encode(w *yamldoc.Writer)
	// Root returns the empty prefix of the set on which an atom recurs. A prefix of n letters holds if
	// the atom does after n steps.
	Root(ctx context.Context, atom automata.Formula) (pi2.Prefix, error)
	// Judged returns the streams that satisfy a formula in which variable i means "atoms[i] recurs".
	Judged(ctx context.Context, formula automata.Formula, atoms []automata.Formula) (query.Model, error)
}

// Recurrence is the set of streams on which an atom recurs.
type Recurrence struct {
	letters
	System System
	// Wires gives, for each input of the system, the input of the set that feeds it. It must follow from the two
	// lists of inputs, since Key and Joint do not compare it.
	Wires []int
	Atom  automata.Formula
}

// Encode writes the keys `recurs` and `model`.
func (r *Recurrence) Encode(w *yamldoc.Writer) {
	w.Field("recurs", yamldoc.String(r.Atom.Format(r.System.Observables())))
	w.Nest("model", func() { r.System.Encode(w) })
}

// Root returns the empty prefix.
func (r *Recurrence) Root(ctx context.Context) (pi2.Prefix, error) {
	return r.rewire(r.System.Root(ctx, r.Atom))
}

func (r *Recurrence) rewire(prefix pi2.Prefix, err error) (pi2.Prefix, error) {
	if prefix == nil || err != nil {
		return nil, err
	}
	return rewiredPrefix{prefix, r}, nil
}

type rewiredPrefix struct {
	pi2.Prefix
	set *Recurrence
}

func (p rewiredPrefix) Extend(ctx context.Context, letter automata.Letter) (pi2.Prefix, error) {
	return p.set.rewire(p.Prefix.Extend(ctx, automata.Word{letter}.Project(p.set.Wires)[0]))
}

// Joint is a language as one system with a condition.
type Joint struct {
	System System
	Wires  []int
	// Formula has variable i for "Atoms[i] recurs".
	Formula automata.Formula
	Atoms   []automata.Formula
}

// Joint returns the language as one system, if the sets that its formula uses are all recurrences of
// that system, and otherwise nil.
func (l *Language) Joint() *Joint {
	var joint *Joint
	var file string
	number := map[int]int{}
	for _, i := range l.Formula.Variables() {
		set, ok := l.Sets[i].(*Recurrence)
		switch {
		case !ok:
			return nil
		case joint == nil:
			joint, file = &Joint{System: set.System, Wires: set.Wires}, fileOf(set.System)
		case fileOf(set.System) != file:
			return nil
		}
		number[i], joint.Atoms = len(joint.Atoms), append(joint.Atoms, set.Atom)
	}
	if joint != nil {
		joint.Formula = l.Formula.Substitute(func(i int) automata.Formula { return automata.Var(number[i]) })
	}
	return joint
}

func fileOf(system System) string {
	var w yamldoc.Writer
	system.Encode(&w)
	return string(w.Bytes())
}
