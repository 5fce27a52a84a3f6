package language

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Models opens the value of a set's key `model`, and matches its inputs to those of the set.
type Models interface {
	Source(ctx context.Context, node yamldoc.Node, inputs []string) (Source, error)
	System(ctx context.Context, node yamldoc.Node, inputs []string) (system System, wires []int, err error)
}

// Decode reads a language from a parsed file.
func Decode(ctx context.Context, root yamldoc.Node, models Models) (*Language, error) {
	root.Header("language", "inputs", "sets", "language")
	inputs, names := yamldoc.Names{Noun: "input"}, yamldoc.Names{Noun: "set"}
	inputs.DeclareAll(root.Field("inputs"))
	l := &Language{Inputs: slices.Clip(inputs.List)}
	for _, entry := range root.Field("sets").Entries("a mapping from names to sets") {
		names.Declare(entry.Key)
		if entry.Name == Spent {
			entry.Key.Failf("a set cannot be called %q: a recognizer has an output for each set, and needs that name for another", Spent)
		} else if l.reserved(entry.Name) {
			entry.Key.Failf("the set %q has the name of an input", entry.Name)
		}
		l.Sets = append(l.Sets, DecodeSet(ctx, entry.Value, l.Inputs, models))
	}
	node := root.Required("language")
	formula, err := automata.ParseFormula(node.Text("a formula over the sets"), names.Resolve)
	node.Fail(err)
	l.Names, l.Formula = names.List, formula
	if err := root.Err(); err != nil {
		return nil, err
	}
	return l, nil
}

// DecodeSet reads a set over these inputs. The result means nothing if the node's document has a fault.
func DecodeSet(ctx context.Context, node yamldoc.Node, inputs []string, models Models) Set {
	ways := []string{"model", "table", "family", "often"}
	node.Only(`a set, such as {model: "ltl:G F u"}`, append(ways, "recurs")...)
	ways = slices.DeleteFunc(ways, func(key string) bool { return !node.Field(key).Present() })
	recurs := node.Field("recurs")
	if len(ways) != 1 {
		node.Failf("a set has exactly one of the keys model, table, family and often")
	} else if recurs.Present() && ways[0] != "model" {
		recurs.Failf("`recurs` goes with `model`, not with `%s`", ways[0])
	}
	if node.Err() != nil {
		return nil
	}
	value := node.Field(ways[0])
	var set Set
	var err error
	switch {
	case ways[0] == "table":
		set = decodeTable(value, inputs)
	case ways[0] == "family":
		set = decodeFamily(ctx, value, inputs)
	case ways[0] == "often":
		set = decodePredicate(ctx, value, inputs)
	case recurs.Present():
		set, err = decodeRecurrence(ctx, value, recurs, inputs, models)
	default:
		var source Source
		if source, err = models.Source(ctx, value, inputs); err == nil {
			set, err = NewRegular(ctx, inputs, source)
		}
	}
	value.Fail(err)
	return set
}

func decodeTable(node yamldoc.Node, inputs []string) *Table {
	var rows [][]automata.Word
	for _, row := range node.List(`a list of rows, such as [["0", "10"], ["01"]]`) {
		var prefixes []automata.Word
		for _, item := range row.List("a row: a list of prefixes in brackets of its own") {
			prefix, err := parsePrefix(item.Text(`a prefix, such as "01"`), len(inputs))
			item.Fail(err)
			prefixes = append(prefixes, prefix)
		}
		rows = append(rows, prefixes)
	}
	if len(rows) == 0 {
		node.Failf(`a table needs a row; [[""]] holds every stream, and [[]] none`)
	}
	return NewTable(inputs, rows)
}

func decodeRecurrence(ctx context.Context, model, recurs yamldoc.Node, inputs []string, models Models) (*Recurrence, error) {
	system, wires, err := models.System(ctx, model, inputs)
	if err != nil {
		return nil, err
	}
	names := yamldoc.Names{Noun: "state or output"}
	for _, name := range system.Observables() {
		names.Intern(name)
	}
	atom, err := automata.ParseFormula(recurs.Text("a formula over a machine's states or a network's outputs"), names.Resolve)
	recurs.Fail(err)
	return &Recurrence{inputs, system, wires, atom}, nil
}
