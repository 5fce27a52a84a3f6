package checker

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/suggest"
)

// NameMismatch reports two models of which each has an input, or an output, that the other lacks.
// That is more often a renaming than two independent names, so it is not guessed at.
type NameMismatch struct{ Noun, Left, Right string }

func (e *NameMismatch) Error() string {
	return fmt.Sprintf("only the left model has the %s %q, and only the right has %q; rename one, or match them by their order with --by-position", e.Noun, e.Left, e.Right)
}

// mismatch returns a NameMismatch if each list has a name that neither the other nor shared has.
func mismatch(noun string, left, right, shared []string) error {
	onlyLeft, onlyRight := lacking(left, slices.Concat(right, shared)), lacking(right, slices.Concat(left, shared))
	if len(onlyLeft) > 0 && len(onlyRight) > 0 {
		return cmp.Or[error](suggest.Alike(noun, slices.Concat(onlyLeft, onlyRight)), &NameMismatch{noun, onlyLeft[0], onlyRight[0]})
	}
	return nil
}

func lacking(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// extend returns the place of each name in a list, which gains those that it lacks.
func extend(joint, names []string, byPosition bool) (extended []string, wires []int) {
	wires = make([]int, len(names))
	for i, name := range names {
		if wires[i] = i; !byPosition {
			wires[i] = slices.Index(joint, name)
		}
		if wires[i] < 0 || wires[i] >= len(joint) {
			for slices.Contains(joint, name) {
				name += "'"
			}
			wires[i], joint = len(joint), append(joint, name)
		}
	}
	return joint, wires
}

// wire returns the query whose sides are the two models, and then those that confine the streams.
func wire(ctx context.Context, left, right Model, options Options) (*query.Query, error) {
	if err := splitsName(left, right, options.Assume); err != nil {
		return nil, err
	}
	concrete, byName := !isOmega(left) || !isOmega(right), !options.ByPosition && !isPositional(left) && !isPositional(right)
	if byName && concrete {
		for _, err := range []error{namesOutput(left, right), namesOutput(right, left), mismatch("input", left.Inputs(), right.Inputs(), options.Alphabet)} {
			if err != nil {
				return nil, err
			}
		}
	}
	q := &query.Query{Sides: []query.Side{{Name: "left", Model: left}, {Name: "right", Model: right}}}
	order := []*query.Side{&q.Sides[leftSide], &q.Sides[rightSide]}
	if isPositional(left) {
		slices.Reverse(order) // so that the joint inputs have real names
	}
	for _, side := range order {
		q.Inputs, side.Wires = extend(q.Inputs, side.Model.Inputs(), options.ByPosition || isPositional(side.Model))
	}
	inputs, confining, err := confine(ctx, q.Inputs, options, concrete || !byName)
	q.Inputs, q.Sides = inputs, append(q.Sides, confining...)
	return q, err
}

// splitsName refuses a formula in which another model's input was read as operators and an atom. Taking
// it whole instead would make the formula's meaning depend on what it is compared with.
func splitsName(models ...Model) error {
	for _, model := range models {
		property, ok := model.(*omega)
		for i := 0; ok && property.formula != nil && i < len(models) && models[i] != nil; i++ {
			if at := slices.IndexFunc(models[i].Inputs(), property.formula.Splits); at >= 0 {
				return fmt.Errorf("in a formula the input %[1]s reads as an operator and another name; write \"%[1]s\" in double quotes", models[i].Inputs()[at])
			}
		}
	}
	return nil
}

// namesOutput refuses a formula or automaton that takes a network's output for an input.
func namesOutput(property, other Model) error {
	var outputs []string
	switch n := itself(other).(type) {
	case *network:
		outputs = n.net.OutputNames()
	case *analogNetwork:
		outputs = n.net.Rational.OutputNames()
	}
	if isOmega(property) {
		for _, output := range outputs {
			if slices.Contains(property.Inputs(), output) {
				return fmt.Errorf("%q is an output of the network, and a language speaks of inputs only; for a claim about outputs, use `check`", output)
			}
		}
	}
	return nil
}

// confine returns the sides for the alphabet and the assumption, with the inputs that they add. If the
// inputs are closed, an assumption may add none: a misspelt name would confine nothing.
func confine(ctx context.Context, inputs []string, options Options, closed bool) (extended []string, sides []query.Side, err error) {
	add := func(model Model) {
		side := query.Side{Name: "assumed", Model: origin(model)}
		inputs, side.Wires = extend(slices.Clip(inputs), model.Inputs(), isPositional(model))
		sides = append(sides, side)
	}
	if len(options.Alphabet) > 0 {
		if closed && len(lacking(options.Alphabet, inputs)) == len(options.Alphabet) {
			return nil, nil, fmt.Errorf("in the alphabet: %w", suggest.Unknown("input", options.Alphabet[0], inputs))
		}
		streams, err := options.Alphabet.Streams(ctx)
		if err != nil {
			return nil, nil, err
		}
		add(deterministicOmega(streams))
	}
	if assumed := options.Assume; assumed != nil {
		if strangers := lacking(assumed.Inputs(), inputs); closed && len(strangers) > 0 && (!isPositional(assumed) || len(inputs) == 0) {
			return nil, nil, fmt.Errorf("in the assumption: %w", suggest.Unknown("input", strangers[0], inputs))
		}
		add(assumed)
	}
	return inputs, sides, suggest.Alike("input", inputs)
}

// Wires returns, for each input of a model, the input that feeds it of a set that is made of the model.
func Wires(model Model, inputs []string) ([]int, error) {
	if !isPositional(model) {
		return WiresByName(model.Inputs(), inputs)
	}
	width := len(model.Inputs())
	if width > len(inputs) {
		return nil, fmt.Errorf("the expression's letters have %d bits, and `inputs` lists only %d", width, len(inputs))
	}
	return automata.SameWires(width), nil
}

// WiresByName is Wires for a model whose inputs have these names.
func WiresByName(names, inputs []string) ([]int, error) {
	joint, wires := extend(slices.Clip(inputs), names, false)
	if len(joint) > len(inputs) {
		return nil, fmt.Errorf("the model reads %q, which is not among the inputs [%s]", joint[len(inputs)], strings.Join(inputs, ", "))
	}
	return wires, nil
}
