package sweeps_test

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

const specimen = `{kind: network, inputs: [u, v], sigmoid: {x: x/2 + u/2 - h/2}, threshold: {h: x + u},
  outputs: {y: x - h + 1, z: u}, initial: {x: 1/4}, meaningful: Inf(y) & Fin(z)}`

// A fault is a change to the specimen, and part of the message of the one check that must find it.
type fault struct {
	want   string
	change func()
}

// findsAll gives each fault a new specimen in c.
func findsAll(t *testing.T, c *certificate, model string, check func() error, faults []fault) {
	t.Helper()
	for i, f := range faults {
		*c = *compile(t, modeltest.Network(t, model))
		if err := check(); err != nil {
			t.Fatal(err)
		}
		f.change()
		if err := check(); err == nil || !strings.Contains(err.Error(), f.want) {
			t.Errorf("fault %d: got %v, want %q", i, err, f.want)
		}
	}
}

func (c *certificate) state(name string) int { return slices.Index(c.target.StateNames(), name) }

func (c *certificate) rules(name string) *[]turing.Rule { return &c.target.States[c.state(name)].Rules }

func (c *certificate) rule(name string, index int) *turing.Rule { return &(*c.rules(name))[index] }

// action returns a rule's action on a tape, which it adds if there is none.
func (c *certificate) action(rule *turing.Rule, name string) *turing.Action {
	tape := slices.IndexFunc(c.target.Tapes, func(tape turing.Tape) bool { return tape.Name == name })
	at, found := slices.BinarySearchFunc(rule.Actions, tape, func(a turing.Action, tape int) int { return a.Tape - tape })
	if !found {
		rule.Actions = slices.Insert(rule.Actions, at, rule.On(tape))
	}
	return &rule.Actions[at]
}

// flagged returns the first sweep that has a flag, and that term.
func (c *certificate) flagged() (*sweeps.Sweep, *sweeps.Term) {
	for i, sweep := range c.layout.Step {
		for j, term := range sweep.Terms {
			if term.Gate.Flag != "" {
				return &c.layout.Step[i], &sweep.Terms[j]
			}
		}
	}
	return nil, nil
}

func (c *certificate) checkContracts() error {
	return sweeps.CheckContracts(c.source, c.target, c.layout, 1<<20)
}

func TestMalformedModels(t *testing.T) {
	c := new(certificate)
	first := func() *turing.Rule { return &c.target.States[0].Rules[0] }
	findsAll(t, c, specimen, c.check, []fault{
		{"needs a network", func() { c.source = nil }},
		{"needs a network", func() { c.target = nil }},
		{"needs a network", func() { c.layout = nil }},
		{"no language", func() { c.source.Meaningful = nil }},
		{"precision is not", func() { c.source.Rounded, c.source.Precision = true, -1 }},
		{"order of kinds", func() { c.source.Cells[0].Kind = nets.Output }},
		{"order of kinds", func() { c.source.Cells[3].Kind = 7 }},
		{"malformed sum", func() { c.source.Cells[0].Sum.Bias = nil }},
		{"malformed sum", func() { c.source.Cells[0].Sum.Cells[0].From = 4 }},
		{"malformed sum", func() { c.source.Cells[0].Sum.Inputs[0].Weight = nil }},
		{"network's condition is malformed", func() { c.source.Meaningful.Atoms[0].Var = 2 }},
		{"network's condition is malformed", func() { c.source.Meaningful.Sets++ }},
		{"network's condition is malformed", func() { c.source.Meaningful.Table = automata.NewTable([]automata.Marks{{4}}) }},
		{"network's condition is malformed", func() { c.source.Meaningful.Table = &automata.Table{Rows: []automata.Marks{{1}}} }},
		{"machine's condition is malformed", func() { c.target.Accept.Formula = automata.Formula{Op: automata.OpNot} }},
		{"machine's condition is malformed", func() { loop := []automata.Formula{{}}; loop[0].Args = loop; c.target.Accept.Formula = loop[0] }},
		{"twice", func() { c.target.Inputs = []string{"u", "u"} }},
		{"twice", func() { c.target.Tapes[1].Name = "scale" }},
		{"twice", func() { c.target.States[1].Name = "read" }},
		{"alphabet", func() { c.target.Tapes[0].Symbols = nil }},
		{"alphabet", func() { c.target.Tapes[0].Symbols = []string{"_", "1", "1"} }},
		{"alphabet", func() { c.target.Tapes[0].Symbols = []string{"0", "_", "1"} }},
		{"no start state", func() { c.target.Start = -1 }},
		{"rule 1: it is malformed", func() { first().Goto = -1 }},
		{"rule 1: it is malformed", func() { first().When = automata.Var(2) }},
		{"rule 1: it is malformed", func() { first().Actions = slices.Repeat(first().Actions, 2) }},
		{"rule 1: it is malformed", func() { first().Actions[0].Tape = 99 }},
		{"rule 1: it is malformed", func() { first().Actions[0].Move = 2 }},
		{"rule 1: it is malformed", func() { first().Actions[0].Read = 3 }},
		{"rule 1: it is malformed", func() { first().Actions[0].Write = -2 }},
	})
}

func TestFaultyNames(t *testing.T) {
	c := new(certificate)
	gate := func() *sweeps.Gate { _, term := c.flagged(); return &term.Gate }
	findsAll(t, c, specimen, c.check, []fault{
		{"inputs are", func() { c.target.Inputs = []string{"v", "u"} }},
		{"has 3 cells", func() { c.layout.Cells = c.layout.Cells[1:] }},
		{"no tape", func() { c.layout.Scale = "gone" }},
		{"no tape", func() { c.layout.Step[0].To = "gone" }},
		{"no state", func() { c.layout.Marks[0] = "gone" }},
		{"no state", func() {
			c.source.Cells, c.layout.Cells, c.source.Meaningful, c.layout.Read = nil, nil, &automata.Condition{}, "gone"
		}},
		{"no input", func() { *gate() = sweeps.Gate{Input: "gone"} }},
		{"shares its tape", func() { c.layout.Cells[0].Tape = "scale" }},
		{"shares its tape", func() { c.layout.Cells[2].Tape = "h" }},
		{"another kind", func() { c.layout.Cells[0].Scaled = false }},
		{"starts in state", func() { c.target.Start++ }},
		{"its constant", func() { c.layout.Step[0].Constant = nil }},
		{"its constant", func() { c.layout.Step[0].Constant = big.NewInt(-1) }},
		{"its divisor", func() { c.layout.Step[0].Divisor = 0 }},
		{"its divisor", func() { c.layout.Step[0].Divisor = 1 << 30 }},
		{"more than 2 terms", func() { c.layout.Step[0].Terms = make([]sweeps.Term, 3) }},
		{"a weight is beyond", func() { c.layout.Step[0].Terms[0].Weight = -1 << 30 }},
		{"two gates", func() { gate().Input = "u" }},
		{"head of its flag", func() { sweep, term := c.flagged(); term.Gate.Flag = sweep.To }},
		{"head of its flag", func() { gate().Flag = "scale" }},
		{"another role too", func() { c.layout.Step[1].State = c.layout.Step[0].State }},
		{"another role too", func() { c.layout.Step[1].State = "read" }},
	})
}

func TestFaultyRules(t *testing.T) {
	c := new(certificate)
	flagRule := func() *turing.Rule { sweep, _ := c.flagged(); return c.rule(sweep.State, 1) }
	const zero, one = 1, 2
	findsAll(t, c, specimen, c.check, []fault{
		{"state \"start_0\", rule 1: it advances the input", func() { c.rule("start_0", 0).Stay = false }},
		{"is no gate", func() { flagRule().When = automata.Var(1) }},
		{"no part of the sweep", func() { c.action(flagRule(), "z").Read = one }},
		{"only reads", func() { c.action(flagRule(), "scale").Write = one }},
		{"moves on the flag", func() { c.action(flagRule(), "h").Move = turing.Right }},
		{"move together", func() { c.action(flagRule(), "scale").Move = turing.Still }},
		{"halts on {scale: 0}", func() { *c.rules("start_0") = nil }},
		{"must leave 0", func() { c.rule("start_0", 0).Actions[0].Write = one }},
		{"must leave 0", func() { c.target.Tapes[0].Symbols = []string{"_", "o", "1"} }},
		{"wrong way", func() { c.rule("start_0", 0).Actions[0].Move = turing.Left }},
		{"must end the sweep", func() { c.rule("start_0_back0", 0).Goto = c.state("step") }},
		{"which has another role", func() { c.rule("start_0", 0).Goto = c.state("start_0") }},

		{"exactly one rule", func() { *c.rules("read") = nil }},
		{"always fit", func() { c.rule("read", 0).When = automata.Var(0) }},
		{"touch no tape", func() { c.action(c.rule("read", 0), "x").Write = one }},
		{"must advance", func() { c.rule("read", 0).Stay = true }},
		{"go to the boundary", func() { c.rule("read", 0).Goto = c.state("atom0") }},

		{"read or advance the input", func() { c.rule("step", 0).Stay = false }},
		{"read or advance the input", func() { c.rule("atom0_test0", 0).When = automata.Var(0) }},
		{"write or move", func() { c.rule("atom0_test0", 0).Actions[0].Write = zero }},
		{"write or move", func() { c.rule("atom0_test0", 0).Actions[0].Move = turing.Left }},
		{"tape of one output", func() { c.action(c.rule("step", 0), "h") }},
		{"tape of one output", func() { c.action(c.rule("atom0_test0", 0), "z").Read = one }},
		{"can halt", func() { *c.rules("atom0_test0") = (*c.rules("atom0_test0"))[:1] }},
		{"from a blank", func() { c.rule("atom0_test0", 0).Actions[0].Read = zero }},
		{"lies between", func() { c.rule("atom0", 0).Goto = c.state("read") }},
		{"returns to the boundary", func() { c.rule("atom0", 0).Goto = c.state("step") }},
		{"cycle of tests", func() { c.rule("atom0", 0).Goto = c.state("atom0_test0") }},

		{"does not correspond", func() { slices.Reverse(c.target.Accept.Atoms) }},
		{"does not correspond", func() { c.target.Accept.Formula.Op = automata.OpOr }},
		{"is a table", func() { c.target.Accept.Table = automata.NewTable(nil) }},
		{"overlap", func() { c.source.Meaningful.Table = automata.NewTable([]automata.Marks{{1}}) }},
		{"start or the step", func() { c.layout.Marks[0] = "read" }},
		{"does not name", func() { c.target.Accept.Atoms[0] = automata.Not(c.target.Accept.Atoms[0]) }},
		{"not a mark", func() { c.target.Accept.Atoms[0] = automata.Var(c.state("read")) }},
	})
}

func TestFaultyArithmetic(t *testing.T) {
	c := new(certificate)
	// then adds a last sweep to the step. Its state is any that begins no other.
	then := func(to string, weight int, tape string, gate sweeps.Gate) func() {
		return func() {
			terms := []sweeps.Term{{Weight: weight, Tape: tape, Gate: gate}}
			c.layout.Step = append(c.layout.Step, sweeps.Sweep{State: "atom0", To: to, Terms: terms, Constant: new(big.Int), Divisor: 1})
		}
	}
	findsAll(t, c, specimen, c.checkContracts, []fault{
		{"has no terms", func() { c.layout.Start[0].Terms = c.layout.Step[0].Terms }},
		{"starts at 0", func() { c.layout.Start[0].Divisor = 5 }},
		{"\"x\" starts above 1", func() { c.layout.Start[1].Constant, c.source.Cells[0].Initial = big.NewInt(8), big.NewRat(2, 1) }},
		{"\"h\" does not start at", func() { c.source.Cells[1].Initial = big.NewRat(1, 1) }},
		{"before the step assigns", func() { c.layout.Step[0].Terms[0].Tape = "spare1" }},
		{"does not hold the scale", then("spare1", 1, "scale", sweeps.Gate{Input: "u"})},
		{"old value of a Boolean", func() { _, term := c.flagged(); term.Gate.Flag = "next_scale" }},
		{"old value of a Boolean", func() { c.layout.Step[0].Terms[0].Gate.Flag = "x" }},
		{"multiply the scale", then("scale", 0, "scale", sweeps.Gate{})},
		{"multiply the scale", then("scale", 1, "h", sweeps.Gate{})},
		{"multiple of its sum's denominator", func() { c.source.Cells[0].Sum.Bias = big.NewRat(1, 3) }},
		{"\"x\": a step does not leave", func() { c.source.Cells[0].Sum.Bias = big.NewRat(1, 2) }},
		{"\"z\": a step does not leave", func() { c.source.Cells[3].Sum.Inputs[0].From = 1 }},
	})
	findsAll(t, c, strings.Replace(specimen, "initial", "precision: 3, initial", 1), c.checkContracts, []fault{
		{"the scale grows", then("scale", 2, "scale", sweeps.Gate{})},
		{"no multiple of 2^4", func() { c.source.Precision++ }},
		{"does not leave", func() { c.source.Precision-- }},
		{"does not leave", func() { c.source.Cells[0].Sum.Bias = big.NewRat(1, 2) }},
		{"does not leave", func() { c.source.Cells[0].Sum = nets.NewSum(nil, nil, nil) }},
		{"does not leave", then("x", 2, "x", sweeps.Gate{})},
		{"does not leave", then("x", 1, "h", sweeps.Gate{})},
	})
}

func TestLongConstantsAreCheckedInFull(t *testing.T) {
	n := modeltest.Network(t, strings.Replace(specimen, "1/4", "1e-30", 1))
	for bit := range 102 {
		c := compile(t, n)
		constant := new(big.Int).Set(c.layout.Start[0].Constant)
		c.layout.Start[0].Constant = constant.SetBit(constant, bit, 1-constant.Bit(bit))
		if err := c.check(); err == nil || !strings.Contains(err.Error(), `state "start_0`) {
			t.Errorf("bit %d: got %v", bit, err)
		}
	}
}

func TestStorageIsLimited(t *testing.T) {
	c := compile(t, modeltest.Network(t, specimen))
	if err := sweeps.CheckContracts(c.source, c.target, c.layout, 100); !errors.Is(err, sweeps.ErrTooLarge) || !strings.Contains(err.Error(), "limit of 100 words") {
		t.Fatal(err)
	}
}

func TestReciprocalsAgainstBruteForce(t *testing.T) {
	inexact := 0
	for code := range int64(12 * 40 * 7 * 20) {
		alpha, beta, divisor, most := 1+code%12, 1+code/12%40, 1+code/480%7, code/3360
		if !sweeps.IsQuotient(alpha, beta, divisor, most) {
			continue
		}
		if alpha*divisor != beta {
			inexact++
		}
		for w := range most + 1 {
			if alpha*w/beta != w/divisor {
				t.Fatalf("⌊%d·%d/%d⌋ passes for a division by %d", alpha, w, beta, divisor)
			}
		}
	}
	if inexact == 0 {
		t.Fatal("no inexact reciprocal passes")
	}
}

func TestFaultyLayoutFiles(t *testing.T) {
	c := compile(t, modeltest.Network(t, specimen))
	for _, test := range [][3]string{
		{"scale: scale", "scales: scale", "scales"},
		{"read: read", "", "read"},
		{"{x: x, ", "{", "has no tape"},
		{"{x: x, ", "{x: x, w: w, ", "5 cells are listed"},
		{"constant: 4", "constant: -4", "natural number"},
		{"constant: 4", "constant: 0x4", "natural number"},
		{"constant: 4", "constant: " + strings.Repeat("9", nets.MaxDigits+1), "digits"},
		{"constant: 4", "divisor: 0", "a divisor"},
		{"constant: 4", "konstant: 4", "konstant"},
		{"[2, scale]", "[2]", "a term"},
		{"[2, scale]", "[half, scale]", "a weight"},
		{"flag, h", "unless, h", "unless"},
	} {
		_, err := parseLayout(t, strings.Replace(c.layoutText(), test[0], test[1], 1), c.source)
		if err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%.40q: got %v", test[1], err)
		}
	}
}
