package automata

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/yamldoc"
)

// DecodeCondition reads an acceptance condition from a model file: a formula over the names, or a
// Muller table whose entries readState reads and describe turns into atoms.
func DecodeCondition[State comparable](node yamldoc.Node, names *yamldoc.Names, readState func(yamldoc.Node) State, describe func(State) Formula) Condition {
	if !node.IsList() {
		condition, err := ParseCondition(node.Text("a Fin/Inf formula or a Muller table"), names.Resolve)
		node.Fail(err)
		return condition
	}
	var rows [][]State
	for _, row := range node.List("a Muller table") {
		if !row.IsList() && !row.IsMapping() && !row.IsEmpty() {
			row.Failf("a list here is a Muller table, and a row of the Muller table needs brackets of its own, as in [[p, q], [p]]; " +
				"for Büchi acceptance write a formula, as in Inf(p) | Inf(q)")
		}
		var states []State
		for _, entry := range row.List("a row of the Muller table: a list of states in brackets of its own") {
			states = append(states, readState(entry))
		}
		rows = append(rows, states)
	}
	return TableCondition(rows, describe)
}

// Encode writes the condition as DecodeCondition reads it. WriteState is given an entry of TableStates.
func (c Condition) Encode(names []string, writeState func(Marks) yamldoc.Value) yamldoc.Value {
	if c.Table == nil {
		return yamldoc.String(c.Format(names))
	}
	var rows []yamldoc.Value
	for _, row := range c.TableStates() {
		states := make([]yamldoc.Value, len(row))
		for i, state := range row {
			states[i] = writeState(state)
		}
		rows = append(rows, yamldoc.List(states...))
	}
	return yamldoc.List(rows...)
}

// DecodeGuard reads a rule's `when`, which is true if absent.
func DecodeGuard(node yamldoc.Node, inputs *yamldoc.Names) Formula {
	if !node.Present() || node.Err() != nil {
		return True()
	}
	const either = "for either of two inputs, write a | b"
	if node.IsList() {
		node.Failf("expected a formula over the inputs, found a list; %s", either)
	}
	text := node.Text("a formula over the inputs")
	guard, err := ParseFormula(text, inputs.Resolve)
	if err != nil && strings.Contains(text, ",") {
		err = fmt.Errorf("%w; %s", err, either)
	}
	node.Fail(err)
	return guard
}

// Describe writes the condition for a person: a formula in full, and a table by its size.
func (c Condition) Describe(names []string) string {
	if c.Table == nil {
		return c.Format(names)
	}
	return "Muller table, rows: " + strconv.Itoa(len(c.Table.Rows))
}
