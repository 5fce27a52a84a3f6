package alternating

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// level is a state of the result: the states that a run is in at one time.
type level struct {
	states []int32
	// owing are those with a branch that has not met its component's clause of this phase (Miyano and
	// Hayashi 1984). When none is left the next phase begins, and all owe again. As the phase and the
	// debt are all that a good choice of edges depends on, branches in one state can share it.
	owing []int32
	phase int
}

// move is a choice of edges for some states of a level. Its burdens are, in increasing order: q for
// each target q, n+q if that owes, and 2n+m for each flag m that it raises. Fewer are always better,
// so a move loses the letters of any other whose burdens it includes (Gastin and Oddoux 2001).
type move struct {
	letters bdd.Node
	burdens []int32
	summary uint64 // has bit b%64 for each burden b
}

// flag is a mark of the result that reports on the loops of a single state. It is raised by the loops
// whose marks satisfy when.
type flag struct {
	mark int
	when automata.Formula
}

type subsets struct {
	*automata.Explorer[level]
	source     *Automaton
	components []*component
	flags      [][]flag // by state
	// inverted holds the marks that an edge carries unless their flag is raised.
	inverted automata.Marks
	phases   int // 0 if no component needs a breakpoint, which otherwise is mark 0
	// satisfied tells the states that plainly accept everything. Levels leave them out.
	satisfied []bool
	// implied lists, by state, single states that accept all that it does. Levels take them in, so that
	// GFa is one level whether or not Fa is pending.
	implied [][]int32
}

// bySubsets applies if no component is general.
func bySubsets(ctx context.Context, a *Automaton, components []*component, memory int) (*automata.Automaton, error) {
	s := &subsets{
		Explorer: automata.NewExplorer[level](ctx, a.Inputs, automata.Acceptance{}, memory),
		source:   a, components: components, flags: make([][]flag, len(a.Edges)), satisfied: make([]bool, len(a.Edges)),
	}
	s.Letters = a.Letters
	for _, c := range components {
		if c != nil && c.kind == breakpoint {
			s.phases = max(s.phases, len(c.clauses()))
		}
	}
	var demands []automata.Formula
	if s.phases > 0 {
		demands, s.Acceptance.Sets = append(demands, automata.Var(0)), 1
	}
	for state, c := range components {
		if c == nil {
			s.satisfied[state] = slices.ContainsFunc(a.Edges[state], func(edge Edge) bool {
				return edge.Label == bdd.True && len(edge.To) == 1 && int(edge.To[0]) == state
			})
		} else if c.kind == single {
			demands = append(demands, s.watch(state, c.condition))
		}
	}
	s.Acceptance.Formula = automata.And(demands...)
	for state, edges := range a.Edges {
		var targets []int32
		for _, edge := range edges {
			targets = append(targets, edge.To...)
		}
		s.implied = append(s.implied, slices.DeleteFunc(asSet(targets), func(to int32) bool {
			return int(to) == state || components[to] == nil || components[to].kind != single || !s.answers(a.Edges[to], edges)
		}))
	}
	for _, start := range a.Start {
		s.Start = append(s.Start, s.reach(level{states: slices.DeleteFunc(slices.Clone(start), func(state int32) bool { return s.satisfied[state] })}))
	}
	s.Start = asSet(s.Start)
	return s.Run(s.expand)
}

// watch gives a single state its flags. It returns the demand that the run is again and again not
// looping there, or that its loops satisfy the condition.
func (s *subsets) watch(state int, condition automata.Formula) automata.Formula {
	newFlag := func(when automata.Formula, inverted bool) automata.Formula {
		mark := s.Acceptance.Sets
		s.flags[state], s.Acceptance.Sets = append(s.flags[state], flag{mark, when}), mark+1
		if inverted {
			s.inverted.Add(mark)
		}
		return automata.Literal(mark, inverted)
	}
	inf, fin := map[int]automata.Formula{}, map[int]automata.Formula{}
	var translate func(automata.Formula) automata.Formula
	translate = func(f automata.Formula) automata.Formula {
		if f.Op == automata.OpAnd || f.Op == automata.OpOr {
			args := make([]automata.Formula, len(f.Args))
			for i, arg := range f.Args {
				args[i] = translate(arg)
			}
			return automata.Formula{Op: f.Op, Args: args}
		}
		made, mark := inf, f.Var
		if f.Op == automata.OpNot {
			made, mark = fin, f.Args[0].Var
		}
		if _, known := made[mark]; !known {
			made[mark] = newFlag(automata.Not(f), f.Op == automata.OpVar)
		}
		return made[mark]
	}
	demand := translate(condition)
	if len(fin) == 0 && len(inf) > 0 {
		return demand // a step that does not loop raises no flag, and so counts for every Inf
	}
	return automata.Or(newFlag(automata.True(), true), demand)
}

// answers reports whether each letter of each challenge has an answer that leads to no further state.
func (s *subsets) answers(answers, challenges []Edge) bool {
	for _, challenge := range challenges {
		unanswered := challenge.Label
		for _, answer := range answers {
			if !slices.ContainsFunc(answer.To, func(to int32) bool { return !s.satisfied[to] && !slices.Contains(challenge.To, to) }) {
				unanswered = s.Letters.Without(unanswered, answer.Label)
			}
		}
		if unanswered != bdd.False || s.Spend(len(answers)) != nil {
			return false
		}
	}
	return true
}

func (s *subsets) reach(l level) int32 {
	for _, state := range l.states {
		l.states = append(l.states, s.implied[state]...)
	}
	l.states = asSet(l.states)
	key := appendKey(appendKey(binary.AppendUvarint(nil, uint64(l.phase)), l.states), l.owing)
	return s.Reach(key, func() level { return l })
}

func (s *subsets) expand(from level) (err error) {
	moves := []move{{letters: bdd.True}}
	for _, state := range from.states {
		_, owes := slices.BinarySearch(from.owing, state)
		if moves, err = s.combine(moves, s.movesOf(state, owes || len(from.owing) == 0, from.phase)); err != nil {
			return err
		}
	}
	n := int32(len(s.components))
	for _, m := range moves {
		to := level{phase: from.phase}
		var raised automata.Marks
		for _, burden := range m.burdens {
			switch {
			case burden < n:
				to.states = append(to.states, burden)
			case burden < 2*n:
				to.owing = append(to.owing, burden-n)
			default:
				raised.Add(int(burden - 2*n))
			}
		}
		marks := raised.Toggled(s.inverted)
		if s.phases > 0 && to.owing == nil {
			to.phase = (to.phase + 1) % s.phases
			marks.Add(0)
		}
		s.AddEdge(m.letters, s.reach(to), s.MarkSet(marks))
	}
	return nil
}

// movesOf returns a move for each edge of a state. The burdens are in no order yet.
func (s *subsets) movesOf(state int32, owes bool, phase int) []move {
	n, c := int32(len(s.components)), s.components[state]
	moves := make([]move, len(s.source.Edges[state]))
	for i, edge := range s.source.Edges[state] {
		unpaid := owes && c != nil && c.kind == breakpoint && !c.clauses()[phase%len(c.clauses())].Eval(edge.Marks.Has)
		var burdens []int32
		for _, to := range edge.To {
			if !s.satisfied[to] {
				burdens = append(burdens, to)
			}
			if unpaid && s.components[to] == c {
				burdens = append(burdens, n+to)
			}
		}
		for _, flag := range s.flags[state] {
			if slices.Contains(edge.To, state) && flag.when.Eval(edge.Marks.Has) {
				burdens = append(burdens, 2*n+int32(flag.mark))
			}
		}
		moves[i] = move{letters: edge.Label, burdens: burdens}
	}
	return moves
}

// combine returns the ways to make one move of each list, each on the letters where none is better.
func (s *subsets) combine(left, right []move) ([]move, error) {
	var all []move
	for _, l := range left {
		for _, r := range right {
			both := move{letters: s.Letters.And(l.letters, r.letters)}
			if both.letters == bdd.False {
				continue
			}
			both.burdens = asSet(slices.Concat(l.burdens, r.burdens))
			for _, burden := range both.burdens {
				both.summary |= 1 << (burden % 64)
			}
			all = append(all, both)
		}
		if err := s.Spend(len(right) * (16 + len(l.burdens))); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(all, func(x, y move) int {
		if len(x.burdens) != len(y.burdens) {
			return len(x.burdens) - len(y.burdens)
		}
		return slices.Compare(x.burdens, y.burdens)
	})
	kept := all[:0]
	for _, m := range all {
		if last := len(kept) - 1; last >= 0 && slices.Equal(kept[last].burdens, m.burdens) {
			kept, m.letters = kept[:last], s.Letters.Or(m.letters, kept[last].letters)
		}
		for i := 0; i < len(kept) && m.letters != bdd.False; i++ {
			if better := &kept[i]; better.summary&^m.summary == 0 && includes(m.burdens, better.burdens) {
				m.letters = s.Letters.Without(m.letters, better.letters)
			}
		}
		if m.letters != bdd.False {
			kept = append(kept, m)
		}
		if err := s.Spend(len(kept) / 4); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// includes compares two increasing lists as sets.
func includes(whole, part []int32) bool {
	for _, member := range whole {
		if len(part) > 0 && part[0] == member {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// asSet sorts a list and removes repeats, in place.
func asSet(list []int32) []int32 {
	slices.Sort(list)
	return slices.Compact(list)
}

func appendKey(key []byte, list []int32) []byte {
	key = binary.AppendUvarint(key, uint64(len(list)))
	for _, member := range list {
		key = binary.AppendUvarint(key, uint64(member))
	}
	return key
}
