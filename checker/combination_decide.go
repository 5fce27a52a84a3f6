package checker

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
)

const (
	// fromSets is the method of a verdict on a combination that follows from those on its sets.
	fromSets = "sets"
	// shownLetters is how far past a lasso's first round the rows of a scripted set are counted.
	shownLetters = 100
)

func (c *combination) NewDecider() membership.Decider {
	if model := c.asOneModel(); model != nil {
		return model.NewDecider()
	}
	return c.newSetDecider()
}

// setDecider decides a combination in three-valued logic.
type setDecider struct {
	terms   []term
	formula automata.Formula
	// deciders has one for each term that has needed it.
	deciders []membership.Decider
}

func (c *combination) newSetDecider() *setDecider {
	terms, formula := c.simplest()
	return &setDecider{terms, formula, make([]membership.Decider, len(terms))}
}

func (d *setDecider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	decision, _ := d.decide(ctx, lasso, effort)
	return decision
}

// decide also returns the terms that stay open. It asks the automata first, and no term that has
// ceased to matter.
func (d *setDecider) decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) (membership.Decision, []int) {
	rest, open := d.formula, d.formula.Variables()
	undecided := make([]membership.Decision, len(d.terms))
	for _, cheap := range []bool{true, false} {
		for i, t := range d.terms {
			if t.Model == nil || isOmega(t.Model) != cheap || !slices.Contains(open, i) {
				continue
			}
			if d.deciders[i] == nil {
				d.deciders[i] = t.Model.NewDecider()
			}
			if undecided[i] = d.deciders[i].Decide(ctx, lasso.Project(t.Wires).Shortest(), effort); undecided[i].Verdict != membership.Unknown {
				rest = query.Given(rest, i, undecided[i].Verdict == membership.Accepted)
				open = rest.Variables()
			}
		}
	}
	if value, isConstant := constant(ctx, rest); isConstant {
		return membership.Decision{Verdict: membership.VerdictOf(value), Method: fromSets}, nil
	}
	decision, obstacles := membership.Decision{Hopeless: true}, make([]string, len(open))
	for n, i := range open {
		switch t := d.terms[i]; {
		case t.Model == nil:
			obstacles[n] = fmt.Sprintf("the set %q is given by a script, which no finite run decides", t.Name)
			continue
		case t.set == nil:
			obstacles[n] = undecided[i].Obstacle
		default:
			obstacles[n] = fmt.Sprintf("for the set %q, %s", t.Name, undecided[i].Obstacle)
		}
		decision.Hopeless = decision.Hopeless && undecided[i].Hopeless
	}
	decision.Obstacle = strings.Join(obstacles, "; ")
	return decision, open
}

// constant returns the value of a formula, if it was shown to have only one.
func constant(ctx context.Context, f automata.Formula) (value, isConstant bool) {
	switch {
	case f.IsTrue() || f.IsFalse():
		return f.IsTrue(), true
	case f.Op == automata.OpVar:
		return false, false
	}
	var abandoned error
	defer bdd.Catch(&abandoned)
	diagram := f.Diagram(bdd.New(ctx))
	return diagram == bdd.True, diagram == bdd.True || diagram == bdd.False
}

// withRows adds to an Unknown how many rows the lasso was seen to pass in each scripted set that
// matters. The error is that of a script.
func withRows(ctx context.Context, model Model, lasso automata.Lasso, decision membership.Decision) (membership.Decision, error) {
	c, ok := model.(*combination)
	if !ok || decision.Verdict != membership.Unknown {
		return decision, nil
	}
	word, decider := lasso.Take(lasso.Size()+shownLetters), c.newSetDecider()
	_, open := decider.decide(ctx, lasso, 0)
	for _, i := range open {
		t := decider.terms[i]
		if t.Model != nil {
			continue
		}
		passed, err := language.RowsPassed(ctx, t.set, word)
		if err != nil && ctx.Err() == nil {
			return membership.Decision{}, err
		}
		if decision.Rows == nil {
			decision.Rows = map[string]int{}
		}
		rows, noun := passed[len(word)], "rows"
		if rows == 1 {
			noun = "row"
		}
		decision.Rows[t.Name] = rows
		decision.Obstacle += fmt.Sprintf("; %d %s of %q passed in the first %d letters", rows, noun, t.Name, len(word))
	}
	return decision, nil
}

// neverDecided reports whether a side depends on scripted sets alone, and so has no verdict on any lasso.
func neverDecided(ctx context.Context, side query.Side) bool {
	c, ok := side.Model.(*combination)
	if !ok || slices.ContainsFunc(c.terms, func(t term) bool { return t.Model != nil }) {
		return false
	}
	_, isConstant := constant(ctx, c.formula)
	return !isConstant
}
