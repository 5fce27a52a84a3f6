package checker

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/suggest"
)

// NameMismatch reports two models of which each has an input, or an output, that the other lacks.
// That is more often a renaming than two independent names, so it is not guessed at.
type NameMismatch struct{ Noun, Left, Right string }

func (e *NameMismatch) Error() string {
	return fmt.Sprintf("only the left model has the %s %q, and only the right has %q; rename one, or match them by their order with --by-position", e.Noun, e.Left, e.Right)
}

// join merges two lists of names: by name, over their union, or by position. It returns the place in
// the joint list of each name on either side.
func join(noun string, left, right []string, byPosition bool) (joint []string, leftWires, rightWires []int, err error) {
	if onlyLeft, onlyRight := lacking(left, right), lacking(right, left); !byPosition && len(onlyLeft) > 0 && len(onlyRight) > 0 {
		return nil, nil, nil, &NameMismatch{noun, onlyLeft[0], onlyRight[0]}
	}
	joint, leftWires = extend(nil, left, byPosition)
	joint, rightWires = extend(joint, right, byPosition)
	return joint, leftWires, rightWires, nil
}

// wire returns the query whose sides are the two models and the assumption, if there is one.
func wire(left, right Model, options Options) (*query.Query, error) {
	inputs, leftWires, rightWires, err := join("input", left.Inputs(), right.Inputs(), options.ByPosition)
	if err != nil {
		return nil, err
	}
	q := &query.Query{Inputs: inputs, Sides: []query.Side{
		{Name: "left", Model: left, Wires: leftWires},
		{Name: "right", Model: right, Wires: rightWires},
	}}
	if options.Assume != nil {
		wires, err := wireAssumption(options.Assume, inputs)
		if err != nil {
			return nil, err
		}
		q.Sides = append(q.Sides, query.Side{Name: "assumed", Model: options.Assume, Wires: wires})
	}
	return q, nil
}

// wireAssumption refuses an input that no model reads: a misspelt name would confine nothing.
func wireAssumption(assumed Model, inputs []string) ([]int, error) {
	if strangers := lacking(assumed.Inputs(), inputs); len(strangers) > 0 {
		return nil, fmt.Errorf("in the assumption: %w", suggest.Unknown("input", strangers[0], inputs))
	}
	_, wires := extend(inputs, assumed.Inputs(), false)
	return wires, nil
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
