package turing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Parse reads a machine from the text of its YAML or JSON file. The file name is used in errors.
func Parse(file, text string) (*Machine, error) {
	root, err := yamldoc.Parse(file, text)
	if err != nil {
		return nil, err
	}
	return Decode(root)
}

// Decode reads a machine from a parsed file.
func Decode(root yamldoc.Node) (*Machine, error) {
	root.Header("machine", "inputs", "tapes", "start", "states", "accept")
	d := decoder{
		inputs:  yamldoc.Names{Noun: "input"},
		tapes:   yamldoc.Names{Noun: "tape"},
		states:  yamldoc.Names{Noun: "state"},
		written: map[tapeSymbol]bool{},
	}
	d.inputs.DeclareAll(root.Field("inputs"))
	d.tapes.DeclareAll(root.Field("tapes"))
	d.symbols = make([]yamldoc.Names, len(d.tapes.List))
	for tape := range d.symbols {
		d.symbols[tape].Intern(BlankName)
	}
	entries := root.Required("states").Entries("a mapping from states to their rules")
	for _, entry := range entries {
		d.states.Declare(entry.Key)
	}
	m := &Machine{Inputs: d.inputs.List, Start: d.state(root.Required("start")), States: make([]State, 0, len(entries))}
	for _, entry := range entries {
		m.States = append(m.States, State{entry.Name, d.rules(entry.Value)})
	}
	for tape, name := range d.tapes.List {
		m.Tapes = append(m.Tapes, Tape{name, d.symbols[tape].List})
	}
	d.refuseWildcards()
	m.Accept = automata.DecodeCondition(root.Required("accept"), &d.states, d.state, automata.Var)
	if err := root.Err(); err != nil {
		return nil, err
	}
	return m, nil
}

type decoder struct {
	inputs, tapes, states yamldoc.Names
	symbols               []yamldoc.Names // by tape
	written               map[tapeSymbol]bool
	wildcards             []wildcard
}

type tapeSymbol struct {
	tape   int
	symbol Symbol
}

// wildcard is a symbol that is read, and that other notations use for "any", "blank" or "not".
type wildcard struct {
	tapeSymbol
	node yamldoc.Node
}

func (d *decoder) read(a *Action, node yamldoc.Node) {
	a.Read = d.symbol(a.Tape, node)
	name := strings.ToLower(strings.TrimSpace(d.symbols[a.Tape].List[a.Read]))
	if strings.HasPrefix(name, "!") || slices.Contains([]string{"*", "?", "any", "", "~", "null", "blank", "␣", "□"}, name) {
		d.wildcards = append(d.wildcards, wildcard{tapeSymbol{a.Tape, a.Read}, node})
	}
}

func (d *decoder) write(a *Action, node yamldoc.Node) {
	a.Write = d.symbol(a.Tape, node)
	d.written[tapeSymbol{a.Tape, a.Write}] = true
}

// refuseWildcards stops a rule from silently never fitting, when its author meant it to fit more.
func (d *decoder) refuseWildcards() {
	for _, w := range d.wildcards {
		if !d.written[w.tapeSymbol] {
			w.node.Failf("no rule writes the symbol %q, so this rule never fits; a blank is %s, and to fit any symbol, leave the tape out of read",
				d.symbols[w.tape].List[w.symbol], BlankName)
		}
	}
}

func (d *decoder) state(node yamldoc.Node) int {
	state, _ := d.states.Lookup(node)
	return state
}

func (d *decoder) rules(node yamldoc.Node) []Rule {
	items := node.List("a list of rules, each after a dash")
	rules := slices.Grow([]Rule(nil), len(items))
	for _, item := range items {
		if node.Err() != nil {
			return nil
		}
		rules = append(rules, d.rule(item))
	}
	if node.Err() != nil || len(rules) < 2 {
		return rules
	}
	earlier, later, err := Shadowed(rules)
	node.Fail(err)
	if err == nil && later >= 0 {
		items[later].Failf("this rule is never taken, because the rule on line %d covers it and a machine takes "+
			"the first rule that fits; for a choice between rules, use kind: automaton", items[earlier].Line())
	}
	return rules
}

func (d *decoder) rule(node yamldoc.Node) Rule {
	node.Only("a rule, such as {when: u, goto: next}", "when", "read", "write", "move", "stay", "goto")
	rule := Rule{Stay: node.Field("stay").Bool(), Goto: d.state(node.Required("goto"))}
	rule.When = automata.DecodeGuard(node.Field("when"), &d.inputs)
	d.actions(&rule, node.Field("read"), d.read)
	d.actions(&rule, node.Field("write"), d.write)
	d.actions(&rule, node.Field("move"), func(a *Action, value yamldoc.Node) {
		a.Move = Left + Move(value.Choice("move", moveNames...))
	})
	return rule
}

// moveNames is indexed by a Move less Left.
var moveNames = []string{"L", "S", "R"}

// actions applies set to the rule's action on each tape that the mapping names.
func (d *decoder) actions(rule *Rule, node yamldoc.Node, set func(*Action, yamldoc.Node)) {
	for _, entry := range node.Entries("a mapping by tape, such as {t: a}") {
		tape, known := d.tapes.Lookup(entry.Key)
		if !known {
			return
		}
		at, found := slices.BinarySearchFunc(rule.Actions, tape, func(a Action, tape int) int { return cmp.Compare(a.Tape, tape) })
		if !found {
			rule.Actions = slices.Insert(rule.Actions, at, Action{Tape: tape, Read: Any, Write: Keep})
		}
		set(&rule.Actions[at], entry.Value)
	}
}

func (d *decoder) symbol(tape int, node yamldoc.Node) Symbol {
	return Symbol(d.symbols[tape].Intern(node.Text("a symbol, or " + BlankName + " for blank")))
}
