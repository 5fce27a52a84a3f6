package picture

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/named"
)

const (
	maxMarkRows = 8
	// maxMoves bounds the steps of all runs together.
	maxMoves = 2_000_000
)

// automatonSubject shows an automaton as it was written, and a formula or an expression by its translation.
type automatonSubject struct {
	*named.Automaton
	model  *omeganet.Regular
	stream automata.Lasso
	// recurring has the edges of one period, if the automaton is deterministic and its run goes on.
	recurring []int32
	// By the time end, a deterministic run has found no edge, or has been through its period.
	end int64
}

func newAutomatonSubject(ctx context.Context, model *omeganet.Regular, stream automata.Lasso) (subject, error) {
	shown, err := model.Automaton(ctx)
	if err != nil {
		return nil, err
	}
	a := automatonSubject{Automaton: shown, model: model, stream: stream}
	deterministic, err := a.Deterministic(ctx)
	if err == nil && deterministic && len(stream.Cycle) > 0 {
		a.recurring, a.end, err = a.Recurring(ctx, stream)
	}
	return a, err
}

func (a automatonSubject) enough() int {
	return max(len(a.stream.Prefix)+3*len(a.recurring), int(min(a.end, MaxSteps)))
}

// markedState reports whether all of a state's edges carry the same marks, and some.
func (a automatonSubject) markedState(state int) bool {
	marks := a.Marks[a.First[state]:a.First[state+1]]
	return len(marks) > 0 && a.MarkSets[marks[0]].Count() > 0 && slices.Min(marks) == slices.Max(marks)
}

func (a automatonSubject) record(ctx context.Context, p *panel, steps int) error {
	// In a Muller table every state has a mark.
	showMarks, recurs := a.Acceptance.Table == nil, map[int]bool{}
	for _, edge := range a.recurring {
		recurs[int(a.To[edge])] = true
	}
	j := journey{
		name:   func(state int) string { return a.Name(int32(state)) },
		ringed: func(state int) bool { return showMarks && a.markedState(state) },
		recurs: func(state int) bool { return recurs[state] },
	}
	var marks []automata.Marks
	states, room := slices.Sorted(slices.Values(a.Start)), maxMoves
	for t := 0; len(states) > 0; t++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		j.states = append(j.states, nil)
		for _, state := range states {
			j.states[t] = append(j.states[t], int(state))
		}
		if t == steps {
			break
		}
		moves, seen := a.movesFrom(j.states[t], a.stream.At(t), showMarks)
		room -= len(moves)
		if room < 0 {
			return fmt.Errorf("the automaton's runs take more than the limit of %d steps together; try fewer steps", maxMoves)
		}
		j.moves, marks, states = append(j.moves, moves), append(marks, seen), a.Successors(states, a.stream.At(t))
		j.halted = len(states) == 0
	}
	p.addStream(a.Inputs, a.stream, upTo(steps))
	p.addLanes(j, a.Nodes())
	if a.model.Notation != "automaton" {
		for mark := range min(a.Acceptance.Sets, maxMarkRows) {
			fires := make([]bool, len(marks))
			for t := range marks {
				fires[t] = marks[t].Has(mark)
			}
			p.add("mark", "mark "+strconv.Itoa(mark), "", spikes{fires, vermilion})
		}
	}
	a.addNotes(p, j)
	return nil
}

// movesFrom returns the steps that leave some states on a letter, and all their marks.
func (a automatonSubject) movesFrom(states []int, letter automata.Letter, showMarks bool) (moves []move, seen automata.Marks) {
	for _, state := range states {
		onEdges := showMarks && !a.markedState(state)
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if marks := a.MarkSets[a.Marks[edge]]; a.Letters.Eval(a.Labels[edge], string(letter)) {
				moves = append(moves, move{state, int(a.To[edge]), onEdges && marks.Count() > 0})
				seen.AddAll(marks)
			}
		}
	}
	return moves, seen
}

// tableText lists the rows of a Muller table over states, in which each listed state has a mark of its own. It is
// empty if there is no such table, or a listed state has no edge to be known by.
func (a automatonSubject) tableText() string {
	if a.Acceptance.Table == nil || a.model.Notation != "automaton" {
		return ""
	}
	names := make([]string, a.Acceptance.Sets)
	for state := range a.Nodes() {
		if a.markedState(state) {
			for mark := range a.MarkSets[a.Marks[a.First[state]]].All() {
				names[mark] = a.Name(int32(state))
			}
		}
	}
	var rows []string
	for _, row := range a.Acceptance.Table.Rows {
		var states []string
		for mark := range row.All() {
			states = append(states, names[mark])
		}
		if slices.Contains(states, "") {
			return ""
		}
		rows = append(rows, setOf(states))
	}
	return strings.Join(rows, " or ")
}

func (a automatonSubject) addNotes(p *panel, j journey) {
	if a.model.Written == nil {
		p.note("The states are those of an automaton with the same language.")
	}
	condition := "Accepting: " + brief(cmp.Or(a.tableText(), a.Accept))
	if a.model.Notation != "automaton" && a.Acceptance.Sets > 0 {
		condition += ", over the marks"
	}
	if a.Acceptance.Table == nil && a.Acceptance.Sets > 0 {
		condition += ". A ring or a thick step shows a visit that the condition counts"
	}
	p.note("%s.", condition)
	if slices.ContainsFunc(j.states, func(states []int) bool { return len(states) > 1 }) {
		p.note("All runs are shown together, and one accepting run is enough.")
	}
	if len(j.states) == 0 {
		p.note("The automaton has no run at all.")
	} else if j.halted {
		p.note("No run goes on from t = %d.", len(j.states)-1)
	}
}
