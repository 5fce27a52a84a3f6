package tapes

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
)

// maxContext is the widest context that is tried; no more cells than that fit in a window.
const maxContext = 16

// approximate tries ever sharper graphs of the rest of a run, until one gives a verdict or the budget
// is spent. It is for runs that never repeat, such as those of counters and bouncers. A graph may be
// exponential in its windows, so each gets only half of the budget that is left.
// Tallies get what the plain graphs leave.
func (r *run) approximate(ctx context.Context, budget int64) (decision membership.Decision, mayHalt bool) {
	choices := r.watchChoices()
	for _, counting := range tallies {
		if decision, mayHalt = r.widen(ctx, choices, counting, &budget); decision.Verdict != membership.Unknown {
			break
		}
		choices = slices.DeleteFunc(choices, func(watched []int) bool { return len(watched) == 0 })
	}
	return decision, mayHalt
}

// tallies are tried in this order.
var tallies = [...]tally{{}, {modulus: 2}, {modulus: 2, blanks: true}, {modulus: 3}, {modulus: 3, blanks: true}}

// widen tries ever wider windows with one tally, and takes their work from the budget.
func (r *run) widen(ctx context.Context, choices [][]int, counting tally, budget *int64) (decision membership.Decision, mayHalt bool) {
	for cells := 1; cells <= maxContext && len(choices) > 0; cells += 1 + cells/4 {
		var affordable [][]int
		for _, watched := range choices {
			if *budget < 2*workPerGraph || ctx.Err() != nil {
				return decision, false
			}
			a, complete := abstract(ctx, r, watched, focus{context: cells, core: 1 + cells/2, tally: counting}, *budget/2)
			*budget -= *budget/2 - a.budget
			if !complete {
				continue
			}
			decision = a.judge(ctx)
			if decision.Verdict != membership.Unknown {
				return decision, a.mayHalt
			}
			*budget -= workPerEdge * int64(len(a.graph.To))
			if len(watched) > 0 {
				affordable = append(affordable, watched)
			}
		}
		choices = affordable
	}
	return decision, false
}

// watchChoices returns the sets of tapes to watch: none, as many as fit, and each alone. Only tapes
// that are read matter, and those that recent states read come first.
func (r *run) watchChoices() [][]int {
	tapes := watchableTapes(r.machine, r.recent)
	for _, tape := range r.watchable {
		if !slices.Contains(tapes, tape) {
			tapes = append(tapes, tape)
		}
	}
	choices := [][]int{nil}
	if len(tapes) > 1 {
		choices = append(choices, tapes[:min(len(tapes), maxWatched)])
	}
	return slices.AppendSeq(choices, slices.Chunk(tapes, 1))
}

// watchableTapes returns the tapes that the states read and whose alphabets fit a watch.
func watchableTapes(m *turing.Machine, states []int32) []int {
	var read automata.Marks
	for _, state := range states {
		for _, rule := range m.States[state].Rules {
			for _, action := range rule.Actions {
				if action.Read != turing.Any && len(m.Tapes[action.Tape].Symbols) <= maxSymbols {
					read.Add(action.Tape)
				}
			}
		}
	}
	return slices.Collect(read.All())
}

// judge gives a verdict if the halts and the fair cycles of the graph all get the same one. The run
// either halts, or its recurring edges are one of those cycles.
func (a *abstraction) judge(ctx context.Context) membership.Decision {
	accept := a.run.machine.Accept.Acceptance
	a.markStates(func(state int32) automata.Marks { return a.run.marks[state] })
	accepting, err := a.findFair(ctx, accept, true)
	if err != nil || accepting != nil && a.mayHalt {
		return membership.Decision{}
	}
	decision := membership.Decision{Verdict: membership.VerdictOf(accepting != nil), Method: MethodOverApproximation}
	if a.mayHalt {
		return decision
	}
	rejecting, err := a.findFair(ctx, accept, false)
	if err != nil || (accepting == nil) == (rejecting == nil) {
		return membership.Decision{}
	}
	decision.Attractor = a.soleAttractor(ctx, append(accepting, rejecting...))
	return decision
}

// maxAttractor is the most states for which a graph is asked whether each must recur.
const maxAttractor = 64

// soleAttractor returns the states of a fair cycle if every fair cycle has the same, and else nil.
func (a *abstraction) soleAttractor(ctx context.Context, cycle []int32) []string {
	var states []int32
	for _, edge := range cycle {
		if state := a.labels[a.graph.Marks[edge]].state; !slices.Contains(states, state) {
			states = append(states, state)
			if len(states) > maxAttractor {
				return nil
			}
		}
	}
	// Mark 0 stands for all other states.
	a.markStates(func(state int32) automata.Marks { return automata.MarksOf(1 + slices.Index(states, state)) })
	same := automata.Minterm(automata.MakeBits(1+len(states), func(mark int) bool { return mark > 0 }))
	if other, err := a.findFair(ctx, automata.Acceptance{Sets: 1 + len(states), Formula: same}, false); other != nil || err != nil {
		return nil
	}
	return a.run.names(states)
}

// markStates gives each edge a word of events for each watch, followed by the marks of its state.
func (a *abstraction) markStates(marks func(state int32) automata.Marks) {
	a.graph.MarkSets = make([]automata.Marks, len(a.labels))
	for i, label := range a.labels {
		own := marks(label.state)
		set := make(automata.Marks, len(a.watches), len(a.watches)+len(own))
		for watch := range a.watches {
			set[watch] = uint64(label.events[watch])
		}
		a.graph.MarkSets[i] = append(set, own...)
	}
}

// findFair returns a fair cycle whose states' marks get that verdict from the condition, or nil.
func (a *abstraction) findFair(ctx context.Context, condition automata.Acceptance, accept bool) ([]int32, error) {
	goals := []automata.Goal{condition.Goal(64*len(a.watches), accept)}
	for watch := range a.watches {
		var occurring events
		for _, label := range a.labels {
			occurring |= label.events[watch]
		}
		goals = append(goals, fair(64*watch, occurring))
	}
	return a.graph.FindCycle(ctx, automata.AllOf(goals...))
}
