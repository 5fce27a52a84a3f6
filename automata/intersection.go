package automata

import (
	"context"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Universal returns the automaton that accepts the streams all of whose letters satisfy a formula.
func Universal(ctx context.Context, inputs []string, letters Formula) (a *Automaton, err error) {
	defer bdd.Catch(&err)
	b := NewBuilder(ctx, inputs, Acceptance{})
	b.Start = []int32{0}
	b.AddEdge(letters.Diagram(b.Letters), 0, b.MarkSet(nil))
	b.EndState()
	return b.Automaton, nil
}

// Intersection returns an automaton over the inputs that accepts what all the factors do, in about
// that many bytes. With no factors it accepts everything.
func Intersection(ctx context.Context, inputs []string, factors []Factor, memory int) (product *Automaton, err error) {
	defer bdd.Catch(&err)
	if len(factors) == 0 {
		return Universal(ctx, inputs, True())
	}
	letters := bdd.New(ctx)
	product = factors[0].over(inputs, letters)
	for _, factor := range factors[1:] {
		offset, first := product.Acceptance.Sets, product.Acceptance.AsFormula()
		if product, err = pairUp(ctx, product, factor.over(inputs, letters), memory); err != nil {
			return nil, err
		}
		product.Acceptance.Formula = And(first, factor.Acceptance.AsFormula().Substitute(func(mark int) Formula { return Var(offset + mark) }))
	}
	return product, nil
}
