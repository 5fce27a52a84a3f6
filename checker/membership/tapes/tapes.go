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
	"sync"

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
// Growing or copying a tape cannot be interrupted, and at this size it takes tens of milliseconds.
const MaxCells = 1 << 22

const (
	// firstWork is an eighth of the budget at effort 0, for the run and again for approximations.
	firstWork = 1 << 13
	// Past evenWork, approximations get a quarter of the run's budget, since their work is slower.
	evenWork = 1 << 19
	// maxApproximationWork, about a second, is enough to fill the largest graphs.
	maxApproximationWork = 1 << 28
)

// Prover is a machine compiled for deciding, in space linear in its rules. It is read-only, so
// goroutines may share it.
type Prover struct {
	program
	machine   *turing.Machine
	table     func() *table
	marks     []automata.Marks // by state
	watchable []int            // tapes
	maxCells  int
}

// New compiles a machine.
func New(m *turing.Machine) *Prover {
	p := &Prover{program: compile(m), machine: m, marks: m.Accept.StateMarks(len(m.States)), maxCells: MaxCells}
	states := make([]int32, len(m.States))
	for state := range states {
		states[state] = int32(state)
	}
	p.table, p.watchable = sync.OnceValue(func() *table { return tabulate(m, &p.program) }), watchableTapes(m, states)
	return p
}

type decider struct {
	run
	recurring automata.Marks
	// If the last call went through all its levels in vain, unsettled is a copy of its lasso, and nextLevel is
	// where a call with more effort may go on.
	unsettled automata.Lasso
	nextLevel membership.Effort
}

// NewDecider returns a decider for use by one goroutine.
func (p *Prover) NewDecider() membership.Decider { return p.NewTimer() }

// NewTimer returns a decider that can also tell when the states repeat.
func (p *Prover) NewTimer() membership.Timer {
	return &decider{run: run{Prover: p, tapes: make([]tape, len(p.machine.Tapes)), isRecent: make([]bool, len(p.machine.States)+1)}}
}

// Decide goes through the levels up to effort. At each it runs on, then approximates what is left.
// A level below 0 spares runs that never repeat most of the cost of level 0.
func (d *decider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	level := d.nextLevel
	if level > effort || !slices.Equal(d.unsettled.Cycle, lasso.Cycle) || !slices.Equal(d.unsettled.Prefix, lasso.Prefix) {
		level = -1
		d.begin(lasso)
	}
	d.lasso, d.unsettled.Cycle = lasso, d.unsettled.Cycle[:0]
	for ; level <= min(effort, membership.MaxEffort); level++ {
		budget := budgetAt(level)
		switch d.advance(ctx, budget) {
		case halted:
			return d.judgeHalt()
		case repeated:
			return d.judgeRepeat()
		case cancelled:
			return d.unknown()
		case outOfTape:
			return d.lastResort(ctx)
		}
		// If the run may halt, level 0 should have its chance to say when.
		decision, mayHalt := d.approximate(ctx, min(budget, max(evenWork, budget/4), maxApproximationWork))
		if decision.Verdict != membership.Unknown && (level >= 0 || !mayHalt) {
			return decision
		}
	}
	if ctx.Err() == nil && level >= 0 {
		d.unsettled.Prefix, d.unsettled.Cycle = append(d.unsettled.Prefix[:0], lasso.Prefix...), append(d.unsettled.Cycle, lasso.Cycle...)
		d.nextLevel = level
	}
	return d.unknown()
}

// Time gives a Repetition for the two kinds of repeat. An over-approximation does not order the states, so the
// run then goes on for the rest of its budget, and a repeat or a halt replaces that decision.
func (d *decider) Time(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, *membership.Repetition) {
	decision := d.Decide(ctx, lasso, effort)
	if decision.Method == MethodOverApproximation {
		switch d.advance(ctx, budgetAt(effort)) {
		case halted:
			decision = d.judgeHalt()
		case repeated:
			decision = d.judgeRepeat()
		}
	}
	if decision.Method != MethodExactRepeat && decision.Method != MethodTranslatedRepeat {
		return decision, nil
	}
	return decision, membership.NewRepetition(d.savedSteps, d.steps-d.savedSteps)
}

func (d *decider) unknown() membership.Decision {
	return membership.Decision{Obstacle: fmt.Sprintf(
		"the machine neither halted nor repeated in %d steps, and no finite over-approximation settled the rest of its run", d.steps)}
}

// lastResort approximates a run that can go no further with the most work that any effort allows.
func (d *decider) lastResort(ctx context.Context) membership.Decision {
	decision, _ := d.approximate(ctx, maxApproximationWork)
	if decision.Verdict == membership.Unknown {
		decision.Obstacle = fmt.Sprintf("the machine passed the limit of %d tape cells within %d steps, without halting or repeating", d.maxCells, d.steps)
		decision.Hopeless = ctx.Err() == nil
	}
	return decision
}

func budgetAt(level membership.Effort) int64 { return int64(firstWork) << (3 * (level + 1)) }

func (d *decider) judgeHalt() membership.Decision {
	return membership.Decision{Verdict: membership.Rejected, Method: MethodHalting, Halted: true, HaltedAt: d.steps}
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
