package bdd

import "iter"

// Literal is a variable or its negation.
type Literal struct {
	Variable int
	Positive bool
}

// Cubes yields the paths of f to True: conjunctions that exclude each other and together make up f.
// Each is valid until the next. It only reads the Manager.
func (m *Manager) Cubes(f Node) iter.Seq[[]Literal] {
	return func(yield func([]Literal) bool) {
		var walk func(f Node, path []Literal) bool
		walk = func(f Node, path []Literal) bool {
			if f <= True {
				return f == False || yield(path)
			}
			variable, low, high := m.Branches(f)
			return walk(low, append(path, Literal{variable, false})) && walk(high, append(path, Literal{variable, true}))
		}
		walk(f, nil)
	}
}
