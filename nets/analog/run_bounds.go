package analog

import (
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// boundsRun steps the rational network of the bounds exactly, with one more input for each evolving code.
// It applies when codesAreBiases, as in a recognizer. Then long weights multiply no cell, values stay as
// short as they are, and a step costs what one of a sparse nets.Run does.
type boundsRun struct {
	*schedule
	layout layout
	hidden int
	run    *nets.Run
}

// codesAreBiases reports whether every named weight is a code, and is only added, in a rational multiple.
func (w *wiring) codesAreBiases() bool {
	if slices.ContainsFunc(w.Weights, func(weight Weight) bool { return weight.Code == nil }) {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(w.rows...), func(c connection) bool {
		return c.kind == fromCell && isIrrational(c.fixed) || slices.ContainsFunc(c.parts, func(p part) bool {
			return c.kind != fromBias || len(p.weights) > 1 || isIrrational(p.factor)
		})
	})
}

func newBoundsRun(ctx context.Context, s *schedule, bits int) (*boundsRun, error) {
	l := s.newLayout(func(c *connection) bool { return isIrrational(c.fixed) })
	n, err := s.bounding(l, func(c *connection) (span, error) { return s.spanAt(ctx, &connection{fixed: c.fixed}, 0, bits) })
	if err != nil {
		return nil, err
	}
	width := len(n.Inputs)
	for _, weight := range s.evolving {
		n.Inputs = append(slices.Clip(n.Inputs), fmt.Sprint("weight ", weight))
	}
	for cell, row := range s.rows {
		var codes []nets.Term
		for _, c := range row {
			for _, p := range c.parts {
				factor, _ := p.factor.Rat()
				codes = append(codes, nets.Term{From: width + slices.Index(s.evolving, p.weights[0]), Weight: factor})
			}
		}
		for bound := l.low[cell]; bound <= l.high[cell] && codes != nil; bound++ {
			n.Cells[bound].Sum = nets.Total(n.Cells[bound].Sum, nets.NewSum(codes, nil, nil))
		}
	}
	return &boundsRun{s, l, n.Hidden(), n.Begin()}, nil
}

func (b *boundsRun) step(ctx context.Context, t int, letter automata.Letter) error {
	for _, weight := range b.evolving {
		set, err := b.bit(ctx, weight, t)
		if err != nil {
			return err
		} else if set {
			letter += "1"
		} else {
			letter += "0"
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	b.run.Step(letter)
	return nil
}

func (b *boundsRun) output(index int) (must, may bool) {
	cell := b.firstOutput + index
	return b.run.Fires(b.layout.low[cell] - b.hidden), b.run.Fires(b.layout.high[cell] - b.hidden)
}

func (b *boundsRun) value(cell int) Value {
	return between(b.run.Value(b.layout.low[cell]), b.run.Value(b.layout.high[cell]))
}

func (b *boundsRun) clone() state {
	clone := *b
	clone.run = b.run.Clone()
	return &clone
}
