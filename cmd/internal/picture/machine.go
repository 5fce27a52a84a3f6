package picture

import (
	"context"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/cmd/internal/report"
)

const maxTapeRows = 6

type machineSubject struct {
	machine *turing.Machine
	stream  automata.Lasso
	fate    fate
}

// enough allows for the steps in which a machine does not read.
func (m machineSubject) enough() int {
	if m.fate.Halted {
		return int(min(m.fate.HaltedAt, MaxSteps)) + 1
	}
	if enough := m.fate.enough(); enough > 0 {
		return enough
	}
	return min(2*report.DefaultSteps(m.stream), maxChosenSteps)
}

// record keeps only what each step changes, so memory is linear in the steps however long the tapes grow.
func (m machineSubject) record(ctx context.Context, p *panel, steps int) error {
	name := func(state int) string { return m.machine.States[state].Name }
	recurring := map[string]bool{}
	for _, state := range m.fate.Attractor {
		recurring[state] = true
	}
	j := journey{name: name, ringed: func(int) bool { return false }, recurs: func(state int) bool { return recurring[name(state)] }}
	tapes := make([]tape, min(len(m.machine.Tapes), maxTapeRows))
	var places []int
	for run := m.machine.Begin(); ; {
		if err := ctx.Err(); err != nil {
			return err
		}
		from := run.State
		j.states, places = append(j.states, []int{from}), append(places, run.Read)
		for i := range tapes {
			tapes[i].follow(&run.Tapes[i])
		}
		letter, more := report.LetterAt(m.stream, run.Read)
		j.halted = more && run.Fitting(letter) == nil
		if j.halted || !more || len(places) > steps {
			break
		}
		run.Step(letter)
		j.moves = append(j.moves, []move{{from: from, to: run.State}})
	}
	p.addStream(m.machine.Inputs, m.stream, places)
	if len(m.machine.Inputs) > 0 && !slices.Equal(places, upTo(len(places)-1)) {
		p.add(inputGroup, "letters read", strconv.Itoa(places[len(places)-1])+" in all", countCurve(places))
	}
	first := len(p.rows)
	p.addLanes(j, len(m.machine.States))
	m.fate.addPattern(p, first, steps)
	tints := map[string]uint32{}
	for i := range tapes {
		t := &tapes[i]
		t.Tape, t.room = m.machine.Tapes[i], 260/float64(min(len(tapes), 4))
		t.chooseTints(tints)
		p.add("tape "+t.Name, "", "", t)
	}
	p.note("Accepting: %s.", conditionText(m.machine.Accept, m.machine.StateNames(), func(state automata.Marks) string {
		return name(slices.Collect(state.All())[0])
	}))
	if len(tapes) > 0 {
		p.note("A tape stands upright at each time, with its right end on top and its head marked.")
	}
	if len(tapes) < len(m.machine.Tapes) {
		p.note("Left out: %d of the %d tapes.", len(m.machine.Tapes)-len(tapes), len(m.machine.Tapes))
	}
	if j.halted {
		p.note("No rule fits at t = %d, so the machine halts.", len(places)-1)
	}
	return nil
}
