package specimen

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func (d drawer) table(tapes int) *turing.Machine {
	shape := randmodel.AnyMachineShape(d, d.width)
	shape.Tapes = tapes
	return randmodel.Machine(d, shape)
}

func (d drawer) finiteMachine() *Specimen { return d.machine(d.table(0)) }

func (d drawer) tapeMachine() *Specimen { return d.machine(d.table(randmodel.Between(d, 1, 2))) }

func (d drawer) machine(m *turing.Machine) *Specimen {
	// changed returns the machine with a change to each rule that is chosen.
	changed := func(change func(state, rule int, r *turing.Rule)) *Specimen {
		relative := *m
		relative.States = slices.Clone(m.States)
		for state := range relative.States {
			rules := slices.Clone(m.States[state].Rules)
			for rule := range rules {
				rules[rule].Actions = slices.Clone(rules[rule].Actions)
				change(state, rule, &rules[rule])
			}
			relative.States[state].Rules = rules
		}
		return d.machine(&relative)
	}
	return &Specimen{
		Kind: d.kind, Text: m.String(),
		Judge:  func(lasso automata.Lasso) membership.Decision { return judgeMachine(m, lasso) },
		States: func(stream automata.Lasso, steps int) []string { return machineStates(m, stream, steps) },
		Twin: func() *Specimen { // its tapes are mirrored
			return changed(func(_, _ int, r *turing.Rule) {
				for i := range r.Actions {
					r.Actions[i].Move *= -1
				}
			})
		},
		Mutant: func() *Specimen {
			chosenState := d.IntN(len(m.States))
			chosenRule := d.IntN(len(m.States[chosenState].Rules))
			return changed(func(state, rule int, r *turing.Rule) {
				if state == chosenState && rule == chosenRule {
					r.Goto, r.Stay = d.IntN(len(m.States)), randmodel.OneIn(d, 4)
				}
			})
		},
	}
}

func machineStates(m *turing.Machine, stream automata.Lasso, steps int) []string {
	run := m.Begin()
	states := []string{m.States[run.State].Name}
	for len(states) <= steps && run.Step(stream.At(run.Read)) != nil {
		states = append(states, m.States[run.State].Name)
	}
	return states
}

// judgeMachine waits for a halt, or for a configuration that comes back as seen from the heads.
func judgeMachine(m *turing.Machine, lasso automata.Lasso) (decision membership.Decision) {
	const mostSteps = 60
	var states []int
	run, seen := m.Begin(), map[string]int{}
	for step, position := 0, 0; step < mostSteps; step++ {
		key := binary.AppendUvarint([]byte{byte(run.State)}, uint64(position))
		for _, tape := range run.Tapes {
			first, last := tape.Span()
			key = append(key, byte(tape.Head-first), byte(last-first))
			for cell := first; cell <= last; cell++ {
				key = append(key, byte(tape.At(cell)))
			}
		}
		if first, known := seen[string(key)]; known {
			var recurring automata.Marks
			marks := m.Accept.StateMarks(len(m.States))
			for _, state := range slices.Compact(slices.Sorted(slices.Values(states[first:]))) {
				recurring.AddAll(marks[state])
				decision.Attractor = append(decision.Attractor, m.States[state].Name)
			}
			decision.Verdict = membership.VerdictOf(m.Accept.Accepts(recurring))
			return decision
		}
		seen[string(key)], states = step, append(states, run.State)
		if rule := run.Step(lasso.At(position)); rule == nil {
			return membership.Decision{Verdict: membership.Rejected, Halted: true, HaltedAt: int64(step)}
		} else if !rule.Stay {
			position = lasso.After(position)
		}
	}
	return decision
}

// beaverRule is an entry of a bbchallenge table. It halts if next is no state.
type beaverRule struct{ write, move, next int }

func (d drawer) beaverRule(states, symbols int) beaverRule {
	return beaverRule{d.IntN(symbols), pick(d, 1, -1), d.IntN(4*states+2) / 4}
}

func (d drawer) beaver() *Specimen {
	table, symbols := make([][]beaverRule, randmodel.Between(d, 1, 4)), pick(d, 2, 2, 3)
	for state := range table {
		for range symbols {
			table[state] = append(table[state], d.beaverRule(len(table), symbols))
		}
	}
	return d.beaverOf(table)
}

func (d drawer) beaverOf(table [][]beaverRule) *Specimen {
	m := &turing.Machine{Tapes: []turing.Tape{{}}, Accept: automata.Condition{}}
	rows := make([]string, len(table))
	for state, row := range table {
		m.States = append(m.States, turing.State{})
		for read, rule := range row {
			entry := fmt.Sprintf("%d%c", rule.write, "L R"[rule.move+1])
			if rule.next == len(table) {
				rows[state] += []string{"---", entry + "Z"}[rule.write%2]
				continue
			}
			rows[state] += entry + string(rune('A'+rule.next))
			action := turing.Action{Read: turing.Symbol(read), Write: turing.Symbol(rule.write), Move: turing.Move(rule.move)}
			m.States[state].Rules = append(m.States[state].Rules, turing.Rule{Actions: []turing.Action{action}, Goto: rule.next})
		}
	}
	changed := func(change func(*beaverRule)) *Specimen {
		relative := make([][]beaverRule, len(table))
		for state, row := range table {
			relative[state] = slices.Clone(row)
			for read := range row {
				change(&relative[state][read])
			}
		}
		return d.beaverOf(relative)
	}
	return &Specimen{
		Kind: d.kind, Text: "bb:" + strings.Join(rows, "_"),
		Judge: func(lasso automata.Lasso) membership.Decision {
			decision := judgeMachine(m, lasso)
			return membership.Decision{Verdict: decision.Verdict, Halted: decision.Halted, HaltedAt: decision.HaltedAt + 1} // the halting step counts
		},
		Twin: func() *Specimen { return changed(func(rule *beaverRule) { rule.move *= -1 }) },
		Mutant: func() *Specimen {
			return changed(func(rule *beaverRule) {
				if randmodel.OneIn(d, 4) {
					*rule = d.beaverRule(len(table), len(table[0]))
				}
			})
		},
	}
}
