package merge

import (
	"context"
	"slices"
)

// refiner guesses a relation. It begins with the claim that every cell is constant, and weakens the
// claim until a step keeps it. Nothing rests on its being right.
type refiner struct {
	*stepper
	classes []class
	place   []int // of each cell among the members of its class
	// stale lists, once each, the cells whose successor may have changed.
	stale   []int
	isStale []bool
}

type class struct {
	members []int
	// successor is the key of the form that all members had when they were last stepped.
	successor string
}

// group is the stale cells of one class that have one successor.
type group struct {
	origin
	binary bool
	cells  []int
}

type origin struct {
	class     int
	successor string
}

func guess(ctx context.Context, s *system) (relation, error) {
	count := len(s.cells)
	r := &refiner{
		stepper: newStepper(s, relation{ties: slices.Repeat([]tie{{class: constant}}, count)}),
		place:   make([]int, count), isStale: make([]bool, count),
	}
	for index := range s.cells {
		r.stale = append(r.stale, index)
	}
	for len(r.stale) > 0 {
		groups, err := r.stepStale(ctx)
		if err != nil {
			return relation{}, err
		}
		r.split(groups)
	}
	return r.relation, nil
}

// takeDue removes from the stale cells those to step now. The class of a cell that reads very many
// waits for the rest to settle, or the sum over a long chain would be redone for each link.
func (r *refiner) takeDue() (due []int) {
	const manyTerms = 64
	waits := map[int]bool{}
	for _, index := range r.stale {
		if class := r.ties[index].class; class != constant && len(r.cells[index].sum.terms) > manyTerms {
			waits[class] = true
		}
	}
	r.stale = slices.DeleteFunc(r.stale, func(index int) bool {
		now := !waits[r.ties[index].class]
		if now {
			due = append(due, index)
		}
		return now
	})
	if len(due) == 0 {
		due, r.stale = r.stale, nil
	}
	return due
}

// stepStale steps the stale cells of a class under the same claim, so that twins are never seen out of step.
func (r *refiner) stepStale(ctx context.Context) ([]group, error) {
	var groups []group
	var key []byte
	found := map[origin]int{}
	due := r.takeDue()
	for _, index := range due {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.isStale[index] = false
		tie := &r.ties[index]
		if tie.class == constant {
			// The first change fixes the scale, in such a way that a cell with two values has z = 0 or 1.
			change := r.change(index)
			if tie.scale = change.bias; tie.scale.isZero() {
				if len(change.terms) == 0 {
					continue
				}
				tie.scale = change.terms[0].weight
			}
		}
		next := r.successor(index)
		key = next.appendKey(key[:0])
		from := origin{tie.class, string(key)}
		at, known := found[from]
		if !known {
			at, found[from] = len(groups), len(groups)
			groups = append(groups, group{origin: from, binary: r.isBit(next) && (tie.class == constant || r.binary[tie.class])})
		}
		groups[at].cells = append(groups[at].cells, index)
	}
	return groups, nil
}

// split moves each group that has a new successor into a class of its own. The last to leave a class
// keeps it, and that is the largest, whose readers are then spared another step.
func (r *refiner) split(groups []group) {
	slices.SortStableFunc(groups, func(a, b group) int { return len(a.cells) - len(b.cells) })
	var touched []int
	for _, g := range groups {
		if g.class != constant {
			old := &r.classes[g.class]
			if len(g.cells) == len(old.members) {
				old.successor, r.binary[g.class] = g.successor, g.binary
			}
			if touched = append(touched, g.class); g.successor == old.successor {
				r.binary[g.class] = g.binary
				continue
			}
			for _, index := range g.cells {
				last := old.members[len(old.members)-1]
				old.members[r.place[index]], r.place[last] = last, r.place[index]
				old.members = old.members[:len(old.members)-1]
			}
		}
		fresh := len(r.classes)
		r.classes, r.binary = append(r.classes, class{g.cells, g.successor}), append(r.binary, g.binary)
		for place, index := range g.cells {
			r.ties[index].class, r.place[index] = fresh, place
		}
		touched = append(touched, fresh)
	}
	slices.Sort(touched)
	for _, class := range slices.Compact(touched) {
		members := r.classes[class].members
		// A fresh class has the zero domain so far.
		if d := r.classDomain(class, members); !d.equal(r.domains[r.inputs+class]) || d == (domain{}) {
			r.domains[r.inputs+class] = d
			r.wakeReaders(members)
		}
	}
}

func (r *refiner) wakeReaders(cells []int) {
	for _, index := range cells {
		for _, reader := range r.cells[index].readers {
			if !r.isStale[reader] {
				r.isStale[reader], r.stale = true, append(r.stale, reader)
			}
		}
	}
}
