package crosscheck

import (
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/attractor"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
)

// followRuns holds a model's firing patterns and attractors to its runs, and to those of a twin.
func (t *trial) followRuns() {
	drawn := specimen.Draw(t.r, specimen.Runners(), t.width)
	s := t.open("model", drawn)
	if s == nil {
		return
	}
	lassos := t.lassos(2, 6)
	for _, lasso := range lassos {
		if t.accepts(s, lasso) != membership.Unknown {
			t.followPattern(s, drawn, lasso)
		}
	}
	if drawn.Network == nil {
		return
	}
	t.listAttractors(s, s, lassos)
	if twin := t.open("twin", drawn.Twin()); twin != nil {
		t.listAttractors(s, twin, lassos)
	}
}

func (t *trial) followPattern(s *subject, drawn *specimen.Specimen, lasso automata.Lasso) {
	const mostSteps = 100
	pattern, ok, _ := limited(t, 1, func(ctx context.Context) (*checker.Pattern, error) {
		return checker.FiringPattern(ctx, s.language, lasso)
	})
	answer := Answer{Source: "firing pattern", Command: command("pattern", []*subject{s}, quoted(lasso))}
	parties := append(slices.Clip(s.parties), Party{questionGroup, answer.Source})
	if ok {
		s.record(lasso, pattern.Decision, true, answer, nil)
	}
	comparable := ok && drawn.States != nil && pattern.Period > 0 && pattern.Onset.IsInt64() && pattern.Onset.Int64()+2*int64(pattern.Period) < mostSteps
	t.tally.add(parties, comparable, false, false)
	if !comparable {
		return
	}
	onset, period := int(pattern.Onset.Int64()), pattern.Period
	states := drawn.States(lasso, onset+3*period+lasso.Size())
	wrong := len(states) <= onset+3*period || pattern.Earliest && onset > 0 && states[onset-1] == states[onset-1+period]
	for time := onset; time < len(states); time++ {
		wrong = wrong || states[time] != pattern.States[(time-onset)%period]
	}
	for shorter := 1; shorter < period; shorter++ {
		wrong = wrong || period%shorter == 0 && slices.Equal(pattern.States[shorter:], pattern.States[:period-shorter])
	}
	if wrong {
		answer.Said = fmt.Sprintf("on %v the least period is %v, from time %d (earliest: %t)", lasso, pattern.States, onset, pattern.Earliest)
		t.disagree(answer.Source, answer, Answer{Source: oracleSource, Said: fmt.Sprint("the run is ", states)})
	}
}

// listAttractors lists those of a network that has the model's outputs, with its weights made static. Each witness is stated to the model's
// ledger, and a complete list must have the attractors of some lassos.
func (t *trial) listAttractors(model, listed *subject, lassos []automata.Lasso) {
	result, ok, _ := limited(t, 1, func(ctx context.Context) (*attractor.Result, error) {
		static, err := listed.model.ToNetwork(ctx)
		if err != nil {
			return nil, err
		}
		return attractor.Find(ctx, static.Net, attractor.Options{})
	})
	if !ok {
		result = &attractor.Result{}
	}
	answer := Answer{Source: "the attractors of " + listed.file, Command: command("attractors", []*subject{listed})}
	var sets []string
	for _, a := range result.Attractors {
		set := answer
		set.Said = fmt.Sprint(a.States)
		model.judge(a.Witness)
		sets, model.statements = append(sets, set.Said), append(model.statements, statement{"end of the run", a.Witness.Shortest().String(), set, nil})
	}
	slices.Sort(sets)
	if result.Complete {
		answer.Said = fmt.Sprint(sets)
		for _, lasso := range lassos {
			if recurring := model.oracle(lasso).Attractor; recurring != nil && !slices.Contains(sets, fmt.Sprint(recurring)) {
				t.disagree("attractors", answer, Answer{Source: oracleSource, Said: fmt.Sprintf("%v recur on %v", recurring, lasso)})
			}
		}
	}
	model.statements = append(model.statements, statement{"attractors", "", answer, model.parties})
}
