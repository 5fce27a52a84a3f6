package automata

import "context"

// FindLasso returns a short stream on which some run satisfies the goal, or nil if there is none.
func (a *Automaton) FindLasso(ctx context.Context, goal Goal) (*Lasso, error) {
	component, err := a.findComponent(ctx, goal)
	if component == nil {
		return nil, err
	}
	lasso := a.LassoThrough(*component, goal.needs(component.Marks))
	return &lasso, nil
}

// LassoThrough returns a short stream with a run that ends up inside a reachable component and
// carries all the needed marks again and again. It goes by shortest paths, to the nearest missing
// mark each time.
func (a *Automaton) LassoThrough(component Component, needed Marks) Lasso {
	inside := a.membership(component)
	isInside := a.staysInside(component, inside)
	isUseful := func(edge int32) bool {
		return (needed.Count() == 0 || a.MarkSets[a.Marks[edge]].Meets(needed)) && isInside(edge) && inside[a.source(edge)]
	}
	paths := a.newPathFinder()
	prefix := paths.shortest(a.Start, func(int32) bool { return true }, isUseful)
	prefix, leg := prefix[:len(prefix)-1], prefix[len(prefix)-1:]
	entry := a.source(leg[0])
	var cycle []int32
	for {
		cycle = append(cycle, leg...)
		for _, edge := range leg {
			needed = needed.Minus(a.MarkSets[a.Marks[edge]])
		}
		at := []int32{a.To[leg[len(leg)-1]]}
		switch {
		case needed.Count() > 0:
			leg = paths.shortest(at, isInside, isUseful)
		case at[0] != entry:
			leg = paths.shortest(at, isInside, func(edge int32) bool { return a.To[edge] == entry })
		default:
			return Lasso{a.spell(prefix), a.spell(cycle)}.Shortest()
		}
	}
}

func (a *Automaton) spell(edges []int32) Word {
	word := make(Word, len(edges))
	for i, edge := range edges {
		word[i] = Letter(a.Letters.Least(a.Labels[edge], len(a.Inputs)))
	}
	return word
}
