package stacks_test

import (
	"flag"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

var mutants = flag.Int("mutants", 3000, "how many certificates to mutate")

func pick[T any](r randmodel.Source, items []T) *T {
	if len(items) == 0 {
		return new(T)
	}
	return &items[r.IntN(len(items))]
}

func nudge(r randmodel.Source, value *big.Rat) *big.Rat {
	by := big.NewRat(int64(2*r.IntN(2)-1), *pick(r, []int64{1, 1, 1, 2, 4, 3, 256, 1 << 62}))
	return by.Add(by, value)
}

func mutateCondition(r randmodel.Source, c *automata.Condition, variables int, entry func() automata.Formula) {
	switch {
	case c.Table != nil && r.IntN(2) == 0:
		rows := slices.Clone(c.Table.Rows)
		*pick(r, rows) = randmodel.Marks(r, c.Sets)
		c.Table = automata.NewTable(rows)
	case c.Table != nil:
		*pick(r, c.Atoms) = entry()
	case r.IntN(3) == 0:
		c.Formula = randmodel.Formula(r, c.Sets, 2)
	default:
		*pick(r, c.Atoms) = randmodel.Formula(r, variables, 1)
	}
}

// places returns every name, number and list within a layout.
func places(v reflect.Value) (all []reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			all = append(all, places(v.Field(i))...)
		}
		return all
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			all = append(all, places(v.Index(i))...)
		}
		if v.Kind() == reflect.Array || v.Len() == 0 {
			return all
		}
	}
	return append(all, v)
}

func mutateLayout(r randmodel.Source, c *certificate) {
	switch v := *pick(r, places(reflect.ValueOf(c.layout).Elem())); v.Kind() {
	case reflect.String:
		v.SetString(*pick(r, append(c.target.CellNames(), c.source.StateNames()...)))
	case reflect.Int:
		v.SetInt(v.Int() + *pick(r, []int64{1, -1, 4, -4, v.Int(), 1 << 62}))
	case reflect.Uint8:
		v.SetUint((v.Uint() + 1 + uint64(r.IntN(4))) % 5)
	default:
		if reflect.Swapper(v.Interface())(r.IntN(v.Len()), v.Len()-1); r.IntN(2) == 0 {
			v.SetLen(v.Len() - 1)
		}
	}
}

func mutateRule(r randmodel.Source, c *certificate) {
	state := pick(r, c.source.States)
	rule := pick(r, state.Rules)
	action := pick(r, rule.Actions)
	switch r.IntN(7) {
	case 0:
		rule.When = randmodel.Formula(r, len(c.source.Inputs), 2)
	case 1:
		rule.Goto = r.IntN(len(c.source.States))
	case 2:
		rule.Stay = !rule.Stay
	case 3:
		action.Read = turing.Symbol(r.IntN(4) - 1)
	case 4:
		action.Write = turing.Symbol(r.IntN(4) - 1)
	case 5:
		action.Move = turing.Move(r.IntN(3) - 1)
	default:
		other := pick(r, state.Rules)
		*rule, *other = *other, *rule
	}
}

var mutations = []struct {
	name  string
	apply func(randmodel.Source, *certificate)
}{
	{"weight", func(r randmodel.Source, c *certificate) {
		sum := &pick(r, c.target.Cells).Sum
		if term := *pick(r, [][]nets.Term{sum.Cells, sum.Cells, sum.Inputs}); len(term) > 0 {
			i := r.IntN(len(term))
			term[i].Weight = nudge(r, term[i].Weight)
			*sum = nets.NewSum(sum.Inputs, sum.Cells, sum.Bias)
		}
	}},
	{"bias", func(r randmodel.Source, c *certificate) {
		sum := &pick(r, c.target.Cells).Sum
		sum.Bias = nudge(r, sum.Bias)
	}},
	{"new weight", func(r randmodel.Source, c *certificate) {
		names := c.target.CellNames()
		add(*pick(r, names), nudge(r, new(big.Rat)).String(), *pick(r, slices.Concat(names, c.target.Inputs)))(c)
	}},
	{"initial value", func(r randmodel.Source, c *certificate) {
		pick(r, c.target.Cells).Initial = big.NewRat(1, int64(1+r.IntN(2)))
	}},
	{"kind", func(r randmodel.Source, c *certificate) { pick(r, c.target.Cells).Kind = nets.Kind(r.IntN(3)) }},
	{"rule", mutateRule},
	{"start", func(r randmodel.Source, c *certificate) { c.source.Start = r.IntN(len(c.source.States)) }},
	{"accept", func(r randmodel.Source, c *certificate) {
		states := len(c.source.States)
		mutateCondition(r, &c.source.Accept, states, func() automata.Formula { return automata.Var(r.IntN(states)) })
	}},
	{"meaningful", func(r randmodel.Source, c *certificate) {
		outputs := c.target.Count(nets.Output)
		mutateCondition(r, c.target.Meaningful, outputs, func() automata.Formula { return automata.Minterm(randmodel.Bits(r, outputs)) })
	}},
	{"layout", mutateLayout},
}

// simulate runs both models side by side on random streams. The tapes must agree at each boundary,
// each state must show one Boolean state, and each set of the states seen must be judged alike.
func (c *certificate) simulate(r randmodel.Source) error {
	const halted = -1
	shown, decoder := map[int]automata.Bits{}, stacks.NewDecoder(c.layout, c.target)
	for range 4 {
		stream := randmodel.Lasso(r, len(c.source.Inputs), 20)
		machine, network, state := c.source.Begin(), c.target.Begin(), c.source.Start
		for tick := range c.layout.Start {
			network.Step(stream.At(tick))
		}
		for step := range 16 {
			got, err := decoder.Decode(step, network.Value)
			if err != nil {
				return err
			}
			if !c.holds(got, machine) || (got.State == "") != (state == halted) {
				return fmt.Errorf("on %v, step %d: the network holds %+v", stream, step, got)
			}
			for phase := range stacks.Period {
				network.Step(stream.At(c.layout.Boundary(step) + phase))
				if before, seen := shown[state]; seen && before != network.Outputs() {
					return fmt.Errorf("on %v, state %d shows two Boolean states", stream, state)
				}
				shown[state] = network.Outputs()
			}
			if state = halted; machine.Step(stream.At(machine.Read)) != nil {
				state = machine.State
			}
		}
	}
	if outputs, seen := shown[halted]; seen && c.target.Meaningful.AcceptsAttractor([]automata.Bits{outputs}) {
		return fmt.Errorf("halting is accepted")
	}
	stateMarks := c.source.Accept.StateMarks(len(c.source.States))
	for set := uint64(1); set < 1<<len(stateMarks); set++ {
		var marks automata.Marks
		var attractor []automata.Bits
		for state := range (automata.Marks{set}).All() {
			if outputs, seen := shown[state]; seen {
				marks, attractor = marks.Plus(stateMarks[state]), append(attractor, outputs)
			}
		}
		if len(attractor) > 0 && c.source.Accept.Accepts(marks) != c.target.Meaningful.AcceptsAttractor(attractor) {
			return fmt.Errorf("the attractor %v is misjudged", attractor)
		}
	}
	return nil
}

func (c *certificate) holds(got *stacks.Configuration, run *turing.Run) bool {
	for i, content := range got.Tapes {
		tape := slices.IndexFunc(c.source.Tapes, func(tape turing.Tape) bool { return tape.Name == c.layout.Tapes[i].Name })
		first, last := run.Tapes[tape].Span()
		want := stacks.Content{Head: run.Tapes[tape].Head - first}
		for position := first; position <= last; position++ {
			want.Symbols = append(want.Symbols, c.source.Tapes[tape].Symbols[run.Tapes[tape].At(position)])
		}
		if !reflect.DeepEqual(content, want) {
			return false
		}
	}
	return (got.State == "" || got.State == c.source.States[run.State].Name) && (got.Read < 0 || got.Read == run.Read)
}

func TestMutantsThatPassAreHarmless(t *testing.T) {
	tried, passed := make([]int, len(mutations)), make([]int, len(mutations))
	for seed, done := 0, 0; done < *mutants; seed++ {
		r, kind := randmodel.Seeded(uint64(seed)), done%len(mutations)
		c, original := compile(t, randomMachine(seed)), compile(t, randomMachine(seed))
		if mutations[kind].apply(r, c); reflect.DeepEqual(c, original) {
			continue
		}
		done++
		if tried[kind]++; c.check() == nil {
			passed[kind]++
			if err := c.simulate(r); err != nil {
				t.Fatalf("seed %d: a mutant of a %s passes, but %v", seed, mutations[kind].name, err)
			}
		}
	}
	for kind, mutation := range mutations {
		t.Logf("%-14s %d tried, %d harmless ones pass", mutation.name, tried[kind], passed[kind])
	}
}

func TestTheSimulationCanFail(t *testing.T) {
	for i, damage := range []damage{
		add("stacks_t_left_pushed_new", "-1/2", ""),
		add("q", "1", "clock_phase1"),
		func(c *certificate) { c.source.States[0].Rules[0].Goto = 0 },
		func(c *certificate) { c.source.Accept.Formula = automata.Not(c.source.Accept.Formula) },
	} {
		c := compile(t, modeltest.Machine(t, example))
		if damage(c); c.simulate(randmodel.Seeded(1)) == nil {
			t.Errorf("fault %d goes unnoticed", i)
		}
	}
}
