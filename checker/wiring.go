package checker

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/checker/query"
)

// InputMismatch reports two models of which each has an input that the other lacks. That is more
// often a renaming than two independent inputs, so it is not guessed at.
type InputMismatch struct{ Left, Right string }

func (e *InputMismatch) Error() string {
	return fmt.Sprintf("only the left model has the input %q, and only the right has %q; rename one, or match inputs by their order with --by-position", e.Left, e.Right)
}

// wire joins the inputs of two models: by name, over the union of the names, or by position.
func wire(left, right Model, byPosition bool) (*query.Query, error) {
	q := &query.Query{}
	if !byPosition {
		onlyLeft, onlyRight := lacking(left.Inputs(), right.Inputs()), lacking(right.Inputs(), left.Inputs())
		if len(onlyLeft) > 0 && len(onlyRight) > 0 {
			return nil, &InputMismatch{onlyLeft[0], onlyRight[0]}
		}
	}
	attach(q, "left", left, byPosition)
	attach(q, "right", right, byPosition)
	return q, nil
}

func lacking(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// attach adds a side to the query, and any inputs that only this side has.
func attach(q *query.Query, name string, model Model, byPosition bool) {
	wires := make([]int, len(model.Inputs()))
	for i, input := range model.Inputs() {
		if wires[i] = i; !byPosition {
			wires[i] = slices.Index(q.Inputs, input)
		}
		if wires[i] < 0 || wires[i] >= len(q.Inputs) {
			for slices.Contains(q.Inputs, input) {
				input += "'"
			}
			wires[i], q.Inputs = len(q.Inputs), append(q.Inputs, input)
		}
	}
	q.Sides = append(q.Sides, query.Side{Name: name, Model: model, Wires: wires})
}
