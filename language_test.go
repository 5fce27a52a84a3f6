package omeganet_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func parseModel(t rapid.TB, text string) omeganet.Model {
	t.Helper()
	return modeltest.Must(omeganet.Parse(context.Background(), "test.yaml", text))(t)
}

func provedLanguage(t rapid.TB, model omeganet.Model) checker.Model {
	t.Helper()
	accepted, fault, err := omeganet.Certified(context.Background(), model)
	if fault != nil || err != nil {
		t.Fatal(fault, err)
	}
	return accepted
}

// lassosUpTo returns every lasso of at most that size.
func lassosUpTo(width, size int) (lassos []automata.Lasso) {
	words := []automata.Word{nil}
	for range size {
		var longer []automata.Word
		for _, word := range words {
			for _, letter := range automata.Alphabet(width) {
				word := append(slices.Clip(word), letter)
				longer = append(longer, word)
				for cut := range word {
					lassos = append(lassos, automata.Lasso{Prefix: word[:cut], Cycle: word[cut:]})
				}
			}
		}
		words = longer
	}
	return lassos
}

// definedSet is a set's text with the plain meaning of that text.
type definedSet struct {
	text     string
	contains func(automata.Lasso) bool
}

func randomTable(r randmodel.Source, width int) definedSet {
	rows, texts := make([][]automata.Word, randmodel.Between(r, 1, 3)), []string{}
	for i := range rows {
		var prefixes []string
		for range r.IntN(5) {
			prefix := randmodel.Word(r, width, r.IntN(4))
			rows[i], prefixes = append(rows[i], prefix), append(prefixes, strconv.Quote(strings.ReplaceAll(prefix.String(), " ", "")))
		}
		texts = append(texts, "["+strings.Join(prefixes, ", ")+"]")
	}
	return definedSet{"{table: [" + strings.Join(texts, ", ") + "]}", func(lasso automata.Lasso) bool {
		return !slices.ContainsFunc(rows, func(row []automata.Word) bool {
			return !slices.ContainsFunc(row, func(prefix automata.Word) bool { return slices.Equal(prefix, lasso.Take(len(prefix))) })
		})
	}}
}

// randomBuchi reads some of the inputs, last first.
func randomBuchi(t *rapid.T, r randmodel.Source, inputs []string) definedSet {
	a := randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: randmodel.Between(r, 1, len(inputs)), States: 3, Sets: 1, Deterministic: true})
	a.Acceptance, a.Inputs = automata.Acceptance{Sets: 1, Formula: automata.Var(0)}, slices.Clone(a.Inputs)
	wires := make([]int, len(a.Inputs))
	for i := range wires {
		wires[i] = len(inputs) - 1 - i
		a.Inputs[i] = inputs[wires[i]]
	}
	var text strings.Builder
	if err := hoa.Write(t.Context(), &text, a); err != nil {
		t.Fatal(err)
	}
	return definedSet{"{model: " + strconv.Quote(text.String()) + "}", func(lasso automata.Lasso) bool {
		return modeltest.Must(a.Accepts(t.Context(), lasso.Project(wires)))(t)
	}}
}

// randomRecurrence is of a machine without tapes, which may halt or stop reading.
func randomRecurrence(r randmodel.Source, inputs []string) definedSet {
	m := randmodel.Machine(r, randmodel.MachineShape{Inputs: len(inputs), States: 3, Rules: 2, Symbols: 2})
	m.Inputs = inputs
	atom := randmodel.Formula(r, len(m.States), 2)
	text := fmt.Sprintf("\n    recurs: %q\n    model:\n      %s", atom.Format(m.StateNames()), strings.ReplaceAll(m.String(), "\n", "\n      "))
	return definedSet{text, func(lasso automata.Lasso) (recurs bool) {
		run := m.Begin()
		for step := range 2 * settled {
			if run.Step(lasso.At(run.Read)) == nil {
				return false
			}
			recurs = recurs || step >= settled && atom.Eval(func(state int) bool { return state == run.State })
		}
		return recurs
	}}
}

// settled is more steps than the sets of these tests have pairs of a state and a position.
const settled = 30

// passesAllRows reads a set through Entry or Prefix alone.
func passesAllRows(t *rapid.T, set language.Set, lasso automata.Lasso) bool {
	if listed, ok := set.(pi2.Listed); ok {
		for row := range 5 {
			passed := false
			for column := range listed.Columns(row) + 1 {
				prefix, present, err := listed.Entry(t.Context(), row, column)
				passed = passed || err == nil && present && slices.Equal(prefix, lasso.Take(len(prefix)))
			}
			if !passed {
				return false
			}
		}
		return true
	}
	prefix, late := modeltest.Must(set.(pi2.Often).Root(t.Context()))(t), false
	for step, letter := range lasso.Take(2 * settled) {
		if prefix = modeltest.Must(prefix.Extend(t.Context(), letter))(t); prefix == nil {
			return false
		}
		late = late || step >= settled && prefix.Holds()
	}
	return late
}

func TestRandomLanguagesMeanTheirDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := randmodel.Names("u", randmodel.Between(r, 1, 2))
		sets := make([]definedSet, randmodel.Between(r, 1, 3))
		names, formula := randmodel.Names("s", len(sets)), randmodel.Formula(r, len(sets), 3)
		text := fmt.Sprintf("kind: language\ninputs: [%s]\nlanguage: %q\nsets:\n", strings.Join(inputs, ", "), formula.Format(names))
		for i := range sets {
			switch r.IntN(3) {
			case 0:
				sets[i] = randomTable(r, len(inputs))
			case 1:
				sets[i] = randomBuchi(t, r, inputs)
			default:
				sets[i] = randomRecurrence(r, inputs)
			}
			text += "  " + names[i] + ": " + sets[i].text + "\n"
		}
		first := parseModel(t, text).(*omeganet.Language)
		second := parseModel(t, first.String()).(*omeganet.Language)
		guises := map[string]checker.Model{
			"as read": provedLanguage(t, first), "as written": provedLanguage(t, second),
			"as a machine": provedLanguage(t, modeltest.Must(first.ToMachine(t.Context()))(t)),
		}
		listed := modeltest.Must(checker.Deterministic(t.Context(), guises["as read"]))(t)
		guises["as an automaton"] = modeltest.Must(checker.Automaton(t.Context(), listed, nil))(t)
		for _, lasso := range lassosUpTo(len(inputs), 6-2*len(inputs)) {
			inside := automata.MakeBits(len(sets), func(i int) bool { return sets[i].contains(lasso) })
			for i, set := range first.Sets.Sets {
				if passesAllRows(t, set, lasso) != inside.Has(i) {
					t.Fatalf("the rows of %s are wrong on %v in\n%s", names[i], lasso, text)
				}
			}
			for guise, model := range guises {
				if got := modeltest.Must(checker.Accepts(t.Context(), model, lasso))(t); got.Verdict != membership.VerdictOf(formula.Holds(inside)) {
					t.Fatalf("%s, %v is %v by\n%s", guise, lasso, got.Verdict, text)
				}
			}
		}
	})
}

func TestLemma2KeepsTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		width := randmodel.Between(r, 1, 2)
		var source omeganet.Model
		switch r.IntN(3) {
		case 0:
			source = &omeganet.Network{Net: randmodel.Network(r, randmodel.AnyNetworkShape(r, width, 4))}
		case 1:
			source = &omeganet.Machine{Table: randmodel.Machine(r, randmodel.AnyMachineShape(r, width))}
		default:
			var text strings.Builder
			if err := hoa.Write(t.Context(), &text, randmodel.Automaton(r, randmodel.AutomatonShape{Inputs: width, States: 3, Sets: 2})); err != nil {
				t.Fatal(err)
			}
			source = parseModel(t, text.String())
		}
		text := modeltest.Must(source.ToLanguage(t.Context()))(t).String()
		written := parseModel(t, text).(*omeganet.Language)
		left, right := provedLanguage(t, source), provedLanguage(t, written)
		if result := modeltest.Must(checker.Equivalent(t.Context(), left, right, checker.Options{Bound: 2}))(t); result.Verdict != checker.Proved {
			t.Fatalf("%+v for\n%v\nand\n%s", result, source, text)
		}
		// A further set that changes nothing makes each of the others be decided by itself.
		apart := *written.Sets
		apart.Formula = automata.And(apart.Formula, automata.Var(len(apart.Sets)))
		apart.Names, apart.Sets = append(apart.Names, "everything"), append(apart.Sets, language.NewTable(apart.Inputs, [][]automata.Word{{nil}}))
		deciders := []membership.Decider{right.NewDecider(), modeltest.Must(checker.Language(t.Context(), &apart))(t).NewDecider()}
		for range 8 {
			lasso := randmodel.Lasso(r, width, 5).Shortest()
			want := left.NewDecider().Decide(t.Context(), lasso, 0).Verdict
			for _, decider := range deciders {
				if got := decider.Decide(t.Context(), lasso, 0).Verdict; got != want && got != membership.Unknown && want != membership.Unknown {
					t.Fatalf("%v is %v by\n%v\nand %v by\n%s", lasso, want, source, got, text)
				}
			}
		}
	})
}

func TestNetworkPrefixesHoldAsItsOutputsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, 2, 4))
		for _, set := range modeltest.Must((&omeganet.Network{Net: n}).ToLanguage(t.Context()))(t).Sets.Sets {
			run, prefix := n.Begin(), modeltest.Must(set.(pi2.Often).Root(t.Context()))(t)
			for _, letter := range randmodel.Word(r, 2, 10) {
				modeltest.Must(prefix.Extend(t.Context(), randmodel.Bits(r, 2)))(t) // which must leave no trace
				if prefix.Holds() != set.(*language.Recurrence).Atom.Holds(run.Outputs()) {
					t.Fatalf("a prefix is misjudged in\n%v", n)
				}
				run.Step(letter)
				prefix = modeltest.Must(prefix.Extend(t.Context(), letter))(t)
			}
		}
	})
}

func TestScriptsAreWrittenBackUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		blanks := rapid.SampledFrom([]string{"", "\n", "\n\n", " ", "  \n", "\n  # é: 'x'\n", "\n\t\n", "\r\n", "\n#\u0085\u2028\n", "\n\n#\n"})
		script := strings.TrimRight(blanks.Draw(t, "before"), " ") + "def holds(prefix):\n  return True" + blanks.Draw(t, "after")
		first := parseModel(t, fmt.Sprintf("kind: language\nlanguage: s\nsets: {s: {often: %q}}", script)).(*omeganet.Language)
		if second := parseModel(t, first.String()).(*omeganet.Language); !language.Same(first.Sets.Sets[0], second.Sets.Sets[0]) {
			t.Fatalf("%v\nbecame\n%v", first, second)
		}
	})
}

// The scripts here are free of each other and of any prefix, so a claim is true just if it holds
// whichever streams they contain, and then it must be proved.
func TestClaimsOnScriptedSetsAreProvedJustIfTrue(t *testing.T) {
	const scripts = `
  s0: {often: "def holds(prefix): return prefix.endswith('00')"}
  s1: {often: "def holds(prefix): return prefix.endswith('11')"}`
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		tables, formulas, models := []definedSet{randomTable(r, 1), randomTable(r, 1)}, [2]automata.Formula{}, [2]checker.Model{}
		for i := range formulas {
			formulas[i] = randmodel.Formula(r, 4, 2)
			models[i] = provedLanguage(t, parseModel(t, fmt.Sprintf("kind: language\ninputs: [u]\nlanguage: %q\nsets:%s\n  s2: %s\n  s3: %s",
				formulas[i].Format(randmodel.Names("s", 4)), scripts, tables[0].text, tables[1].text)))
		}
		holds := true
		for _, lasso := range lassosUpTo(1, 3) {
			for _, scripted := range automata.Alphabet(2) {
				inside := scripted + automata.MakeBits(2, func(i int) bool { return tables[i].contains(lasso) })
				holds = holds && (!formulas[0].Holds(inside) || formulas[1].Holds(inside))
			}
		}
		if result := modeltest.Must(checker.Implies(t.Context(), models[0], models[1], checker.Options{Bound: 2}))(t); (result.Verdict == checker.Proved) != holds {
			t.Fatalf("%+v for %v over %v", result, formulas, tables)
		}
	})
}

func BenchmarkLemma2OnAMullerTable(b *testing.B) {
	r := randmodel.Seeded(1)
	n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 1, Sigmoid: 4, Outputs: 8, Denominator: 4, Spread: 4})
	rows := make([][]automata.Bits, 100)
	for i := range rows {
		rows[i] = randmodel.Word(r, 8, 4)
	}
	n.Meaningful = new(automata.TableCondition(rows, automata.Minterm))
	source := &omeganet.Network{Net: n}
	for b.Loop() {
		written := parseModel(b, modeltest.Must(source.ToLanguage(b.Context()))(b).String())
		result := modeltest.Must(checker.Equivalent(b.Context(), provedLanguage(b, source), provedLanguage(b, written), checker.Options{}))(b)
		if result.Verdict != checker.Proved {
			b.Fatal(result)
		}
	}
}
