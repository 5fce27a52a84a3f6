// Package tapes decides whether a Muller Turing machine accepts a lasso.
//
// It runs the machine and watches for a halt, an exact repeat or a translated repeat. At growing
// intervals it also builds a finite graph that has the rest of the run as a path, and asks whether
// all the ways to stay in that graph get one verdict. The length of a run is never evidence.
package tapes

import (
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
)

// The values of Decision.Method.
const (
	MethodHalting           = "halting"
	MethodExactRepeat       = "exact repeat"
	MethodTranslatedRepeat  = "translated repeat"
	MethodOverApproximation = "finite over-approximation"
)

// MaxCells is the most cells that a run may visit, on all its tapes together. A cell takes four
// bytes, and several times that with room to grow and the copy that repeats are checked against.
const MaxCells = 1 << 24

// baseWork is the budget of the run at effort 0.
const baseWork = 1 << 16

// Prover is a machine compiled for deciding, in space linear in its rules. It is read-only, so
// goroutines may share it.
type Prover struct {
	program
	machine  *turing.Machine
	table    table
	marks    []automata.Marks // by state
	maxCells int
}

// New compiles a machine.
func New(m *turing.Machine) *Prover {
	p := &Prover{program: compile(m), machine: m, marks: m.Accept.StateMarks(len(m.States)), maxCells: MaxCells}
	p.table = tabulate(m, &p.program)
	return p
}

type decider struct {
	run
	recurring automata.Marks
}

// NewDecider returns a decider for use by one goroutine.
func (p *Prover) NewDecider() membership.Decider {
	return &decider{run: run{Prover: p, tapes: make([]tape, len(p.machine.Tapes)), isRecent: make([]bool, len(p.machine.States)+1)}}
}

func (d *decider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	d.begin(lasso)
	switch d.advance(ctx, baseWork<<(3*effort)) {
	case halted:
		return membership.Decision{Verdict: membership.Rejected, Method: MethodHalting, Halted: true, HaltedAt: d.steps}
	case repeated:
		return d.judgeRepeat()
	}
	return membership.Decision{Obstacle: fmt.Sprintf("the machine neither halted nor repeated in %d steps", d.steps)}
}

// judgeRepeat judges a run whose steps since the checkpoint repeat forever.
func (d *decider) judgeRepeat() membership.Decision {
	clear(d.recurring)
	for _, state := range d.recent {
		d.recurring.AddAll(d.marks[state])
	}
	method := MethodExactRepeat
	if d.drifts() {
		method = MethodTranslatedRepeat
	}
	return membership.Decision{Verdict: membership.VerdictOf(d.machine.Accept.Accepts(d.recurring)), Method: method, Attractor: d.names(d.recent)}
}

// names sorts the states into file order and returns their names.
func (p *Prover) names(states []int32) []string {
	slices.Sort(states)
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = p.machine.States[state].Name
	}
	return names
}
