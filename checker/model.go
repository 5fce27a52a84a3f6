package checker

import (
	"slices"

	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
)

// Model is a language of infinite streams, ready for questions. It is safe for concurrent use.
type Model = query.Model

// The kinds of model, as far as the choice of a method depends on them.

func isOmega(model Model) bool {
	_, ok := model.(*omega)
	return ok
}

func isPositional(model Model) bool { return isOmega(model) && model.(*omega).positional }

// isFinite reports whether a model is sure to have finitely many states.
func isFinite(model Model) bool {
	source, ok := model.(product.Source)
	return ok && source.Finite()
}

func isFiniteNetwork(model Model) bool {
	source, ok := model.(query.NetworkSource)
	return ok && source.Network().Finite()
}

func isCombination(model Model) bool {
	_, ok := model.(*combination)
	return ok
}

func isLargeAutomaton(model Model) bool {
	const mostEdges = 1 << 11
	o, ok := model.(*omega)
	return ok && o.given != nil && len(o.given.To) > mostEdges
}

// isSmall reports whether a model is of a size that is written by hand.
func isSmall(model Model) bool {
	const mostCells, mostStates = 16, 16
	switch model := model.(type) {
	case query.NetworkSource:
		return len(model.Network().Cells) <= mostCells
	case *machine:
		return len(model.table.States) <= mostStates
	case *omega:
		return !isLargeAutomaton(model)
	case *combination:
		return !slices.ContainsFunc(model.terms, func(t term) bool { return t.Model != nil && !isSmall(t.Model) })
	}
	return false
}

// anySide reports whether the model of some side is of a kind.
func anySide(sides []query.Side, is func(Model) bool) bool {
	return slices.ContainsFunc(sides, func(side query.Side) bool { return is(side.Model) })
}

// everySide reports whether the models of all sides are.
func everySide(sides []query.Side, is func(Model) bool) bool {
	return !anySide(sides, func(model Model) bool { return !is(model) })
}
