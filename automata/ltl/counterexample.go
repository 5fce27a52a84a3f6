package ltl

import (
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Counterexample returns a short stream that satisfies left and not right, or nil if there is none.
// Its inputs are those of left, followed by those that only right has. It builds no automaton for
// either formula: it takes the conjuncts of right one by one, and searches a tableau on the fly.
func Counterexample(ctx context.Context, left, right *Formula, memory int) (lasso *automata.Lasso, err error) {
	defer bdd.Catch(&err)
	inputs, wires := jointInputs(left, right)
	s := newStore(ctx, memory)
	s.splitting, s.alike = true, s.newSkeletons()
	assumed := s.read(left, automata.SameWires(len(left.inputs)))
	found := s.refuteAny(assumed, s.operands(s.read(right, wires), and), len(inputs))
	if found == nil {
		return nil, nil
	}
	if lasso, err = found.witness(inputs); err != nil {
		return nil, err
	}
	separates := func(l automata.Lasso) bool { return left.Holds(l) && !right.Holds(l.Project(wires)) }
	if lasso == nil || !separates(*lasso) {
		return nil, errors.New("internal error: the tableau's counterexample does not separate the formulas")
	}
	shorter := shorten(ctx, *lasso, separates)
	return &shorter, nil
}

func jointInputs(left, right *Formula) (inputs []string, rightWires []int) {
	numbers := map[string]int{}
	for _, name := range slices.Concat(left.inputs, right.inputs) {
		if _, seen := numbers[name]; !seen {
			numbers[name], inputs = len(inputs), append(inputs, name)
		}
	}
	for _, name := range right.inputs {
		rightWires = append(rightWires, numbers[name])
	}
	return inputs, rightWires
}

// refuteAny searches for a stream that satisfies the assumption and breaks a claim. A claim often
// follows from the few conjuncts that speak only of its inputs, or that share one, so those go first.
func (s *store) refuteAny(assumed term, claims []term, inputs int) *search {
	premises := s.operands(assumed, and)
	stated := map[term]bool{}
	for _, premise := range premises {
		stated[premise] = true
	}
	for _, claim := range claims {
		if stated[claim] || s.implies(assumed, claim) {
			continue
		}
		groups := related(premises, s.shapes[claim].inputs, func(t term) uint64 { return s.shapes[t].inputs })
		var found *search
		for _, some := range slices.CompactFunc(append(groups[:], premises), slices.Equal) {
			found = s.satisfy(s.and(s.and(some...), claim.not()), inputs)
			if found == nil {
				break
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// shorteningEffort is how many letters shorten may read in all.
const shorteningEffort = 1 << 12

// shorten drops letters from a lasso, or closes its cycle early, while it stays good.
func shorten(ctx context.Context, lasso automata.Lasso, good func(automata.Lasso) bool) automata.Lasso {
	effort := shorteningEffort
	try := func(prefix, cycle automata.Word) bool {
		candidate := automata.Lasso{Prefix: prefix, Cycle: cycle}
		effort -= candidate.Size()
		if len(cycle) == 0 || !good(candidate) {
			return false
		}
		lasso = candidate.Shortest()
		return true
	}
	for at := 0; at < lasso.Size() && lasso.Size() > 1 && effort > 0 && ctx.Err() == nil; at++ {
		letters, loop := slices.Concat(lasso.Prefix, lasso.Cycle), len(lasso.Prefix)
		fewer := slices.Concat(letters[:at], letters[at+1:])
		if at < loop {
			loop--
		}
		if try(nil, letters[at:at+1]) || at+1 < len(letters) && try(letters[:at], letters[at:at+1]) || try(fewer[:loop], fewer[loop:]) {
			at = -1
		}
	}
	return lasso
}
