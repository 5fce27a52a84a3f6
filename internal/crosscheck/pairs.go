package crosscheck

import (
	"context"
	"regexp"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// comparePair asks each engine alone, and the portfolio in several ways, whether two models differ.
func (t *trial) comparePair() {
	d := &debate{trial: t}
	drawn := specimen.Draw(t.r, pick(t.r, specimen.Kinds(), specimen.Kinds(), specimen.Networks()), t.width)
	d.left = t.open("left", drawn)
	if d.left == nil {
		return
	}
	relation := pick(t.r, "mutated", "disguised", "translated", "unrelated", "disguised and mutated", "mutated and translated")
	twin := drawn.Twin
	if drawn.LooseTwin != nil {
		twin = pick(t.r, twin, drawn.LooseTwin)
	}
	switch relation {
	case "mutated":
		d.right = t.open("right", drawn.Mutant())
	case "disguised":
		d.right = t.open("right", twin())
	case "translated":
		d.right = t.translate(d.left)
	case "unrelated":
		d.right = t.open("right", specimen.Draw(t.r, specimen.Kinds(), t.width))
	case "mutated and translated":
		if mutant := t.open("mutant", drawn.Mutant()); mutant != nil {
			d.right = t.translate(mutant)
		}
	default:
		d.right = t.open("right", twin().Mutant())
	}
	if d.right == nil {
		return
	}
	if relation == "disguised" || relation == "translated" {
		d.claims = append(d.claims, byConstruction(relation))
	}
	d.confine()
	bound, alone := t.bound(), pick(t.r, eitherWay, eitherWay, onlyLeft, onlyRight)
	d.compare("portfolio", eitherWay, checker.Options{})
	if randmodel.OneIn(t.r, 2) {
		d.compare("portfolio with a bound", eitherWay, checker.Options{Bound: bound})
	} else {
		options := checker.Options{Bound: pick(t.r, 0, bound)}
		d.compare("inclusion", onlyLeft, options)
		d.compare("inclusion", onlyRight, options)
	}
	if randmodel.OneIn(t.r, 4) {
		d.compareByPosition(bound)
	}
	for _, e := range t.engines {
		if !e.onLassos || len(d.left.language.Inputs()) > 0 {
			d.runAlone(e, alone, bound)
		}
	}
	d.close("comparison")
}

func byConstruction(relation string) claim {
	return claim{Answer: Answer{Source: "construction", Said: "the right is the left, " + relation}, goal: eitherWay, cleared: everySize}
}

// bound draws a size up to which there are at most a few hundred lassos.
func (t *trial) bound() int { return randmodel.Between(t.r, 1, 5/max(t.width, 1)) }

// posed returns the command that looks for a goal, and its models in order.
func (d *debate) posed(g goal) (verb string, pair []*subject) {
	switch g {
	case onlyLeft:
		return "implies", []*subject{d.left, d.right}
	case onlyRight:
		return "implies", []*subject{d.right, d.left}
	}
	return "equiv", []*subject{d.left, d.right}
}

func (d *debate) compare(name string, g goal, options checker.Options) {
	verb, pair := d.posed(g)
	question := checker.Implies
	if g == eitherWay {
		question = checker.Equivalent
	}
	d.ask(name, g, command(verb, pair), options, func(ctx context.Context, options checker.Options) (*checker.Result, error) {
		return question(ctx, pair[0].language, pair[1].language, options)
	})
}

const byPosition = "portfolio by position"

// compareByPosition renames each input of the right model to the next one, so that matching by name would go wrong.
func (d *debate) compareByPosition(bound int) {
	inputs, own := d.inputs(), d.right.language.Inputs()
	if d.right.model.Certificate() != nil || !slices.Equal(d.left.language.Inputs(), inputs) || !slices.Equal(own, inputs[:len(own)]) {
		return
	}
	names := randmodel.Names("u", len(inputs)+1)
	renamed := d.open("renamed", &specimen.Specimen{Text: regexp.MustCompile(`u\d+\b`).ReplaceAllStringFunc(d.right.text(), func(name string) string {
		if at := slices.Index(inputs, name); at >= 0 {
			return names[at+1]
		}
		return name
	})})
	if renamed == nil || !slices.Equal(renamed.language.Inputs(), names[1:1+len(own)]) {
		return
	}
	line := command("equiv", []*subject{d.left, renamed}, "--by-position")
	d.ask(byPosition, eitherWay, line, checker.Options{Bound: bound, ByPosition: true}, func(ctx context.Context, options checker.Options) (*checker.Result, error) {
		return checker.Equivalent(ctx, d.left.language, renamed.language, options)
	})
}

// runAlone poses the query without package checker, whose wiring is thus checked too.
func (d *debate) runAlone(e engine, g goal, bound int) {
	q := &query.Query{Goal: g.formula()}
	add := func(name string, model checker.Model) {
		if len(q.Sides) >= 2 {
			q.Goal = automata.And(q.Goal, automata.Var(len(q.Sides)))
		}
		side := query.Side{Name: name, Model: model}
		for _, input := range model.Inputs() {
			input = caseInput(input)
			if !slices.Contains(q.Inputs, input) {
				q.Inputs = append(q.Inputs, input)
			}
			side.Wires = append(side.Wires, slices.Index(q.Inputs, input))
		}
		q.Sides = append(q.Sides, side)
	}
	for _, s := range []*subject{d.left, d.right, d.assumed} {
		if s != nil {
			add(s.file, s.language)
		}
	}
	search := &query.Search{Query: q, Bound: bound, Frugal: true}
	_, _, _ = limited(d.trial, 1, func(ctx context.Context) (bool, error) { // an engine may give up
		if len(d.alphabet) > 0 {
			spelt, err := read(ctx, "alphabet", "ltl:G(u0 xor u1)")
			if err != nil {
				return false, err
			}
			language, _ := spelt.Language(ctx) // a formula has one
			add("alphabet", language)
		}
		return true, e.search(ctx, search)
	})
	findings := search.Findings()
	result := &checker.Result{Method: findings.Method, Bound: findings.Covered, Inputs: q.Inputs, Witness: findings.Witness}
	var verdicts [2]membership.Verdict
	if findings.Witness != nil {
		verdicts = [2]membership.Verdict{findings.Decisions[0].Verdict, findings.Decisions[1].Verdict}
	} else if findings.Proved {
		result.Verdict = checker.Proved
	}
	d.hear(claim{Answer: Answer{Source: e.name + " alone", Command: command(d.posed(g)) + d.flags()}, parties: []Party{{engineGroup, e.name}}, goal: g}, result, verdicts)
}

// checkProperty asks whether a network's runs have a property if its inputs have another. Where the first
// is the network's own condition, that is an inclusion too.
func (t *trial) checkProperty() {
	t.width = max(t.width, 1)
	d := &debate{trial: t}
	drawn := specimen.Draw(t.r, specimen.Networks(), t.width)
	premise := specimen.DrawProperty(t.r, t.inputs(), 2)
	d.left, d.right = t.open("premise", premise.Specimen(t.r, t.width)), t.open("network", drawn)
	if d.left == nil || d.right == nil {
		return
	}
	d.confine()
	network, conclusion := d.right, drawn.Network.Condition()
	if randmodel.OneIn(t.r, 2) {
		d.compare("inclusion", onlyLeft, checker.Options{})
	} else {
		property := specimen.DrawProperty(t.r, append(t.inputs(), drawn.Network.Rational.OutputNames()...), 3)
		conclusion = property.String()
		d.right = &subject{file: "conclusion", text: func() string { return "ltl:" + conclusion }, parties: network.parties, ledger: newLedger(drawn.Network.Satisfying(property))}
		t.subjects = append(t.subjects, d.right)
	}
	property := t.open("property", &specimen.Specimen{Text: "ltl:" + premise.String() + " -> " + conclusion})
	if property == nil {
		return
	}
	bound := t.bound()
	check := func(name string, options checker.Options) {
		d.ask(name, onlyLeft, command("check", []*subject{network, property}), options, func(ctx context.Context, options checker.Options) (*checker.Result, error) {
			return checker.Check(ctx, drawn.Network.Network, property.language, options)
		})
	}
	check("check", checker.Options{Bound: pick(t.r, 0, bound)})
	check("check by sat", checker.Options{Bound: bound, Engine: checker.SAT})
	check("check by explicit", checker.Options{Bound: bound, Engine: checker.Explicit})
	d.close("property")
}
