package wagner

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// survey knows the longest chains in each strongly connected part of a complete automaton.
type survey struct {
	*decomposition
	automata.Condensation
	sink  int32 // the state that completion added, if it added one
	parts []part
}

type part struct {
	cycle automata.Component
	// sets is the length of the longest chains, 0 if there is no cycle, and sign is the index of theirs.
	sets, sign int
}

func newSurvey(d *decomposition, sink int32) *survey {
	s := &survey{decomposition: d, Condensation: d.graph.Condense(), sink: sink}
	s.parts = make([]part, s.Parts)
	for _, c := range d.splitter.Whole() {
		sets, accepts := 1, false
		if c.Nodes[0] != sink {
			sets, accepts = d.measure(c)
		}
		s.parts[s.Part[c.Nodes[0]]] = part{c, sets, index(accepts)}
		if d.stopped() {
			break
		}
	}
	return s
}

// stage accounts for one term of the degree. Among some of the parts, the longest chains have that
// many sets, and the longest sequences of them that alternate in sign have that length.
type stage struct {
	sets   int
	length int32
	// best holds, by part and sign, the longest such sequence that the part can reach.
	best [][2]sequence
}

// sequence begins in the part first, and goes on with that part's best sequence of the other sign.
type sequence struct{ length, first int32 }

// stages takes Wagner's derivatives. The first stage looks at all parts, and each later one at those
// that can reach a longest sequence of either sign in the stage before. Their chains are shorter, or
// they would extend one of the two.
func (s *survey) stages(start int32) []stage {
	var stages []stage
	for kept := slices.Repeat([]bool{true}, s.Parts); !s.stopped(); {
		sets := 0
		for i := range s.parts {
			if kept[i] {
				sets = max(sets, s.parts[i].sets)
			}
		}
		if sets == 0 {
			break
		}
		best := s.sequences(kept, sets)
		length := max(best[start][0].length, best[start][1].length)
		for i := range kept {
			kept[i] = best[i][0].length == length && best[i][1].length == length
		}
		stages = append(stages, stage{sets, length, best})
	}
	return stages
}

func (s *survey) sequences(kept []bool, sets int) [][2]sequence {
	g, best := s.graph, make([][2]sequence, s.Parts)
	for _, state := range s.Order {
		at := s.Part[state]
		if !kept[at] {
			continue
		}
		for _, to := range g.To[g.First[state]:g.First[state+1]] {
			for sign, onward := range best[s.Part[to]] {
				if onward.length > best[at][sign].length {
					best[at][sign] = onward
				}
			}
		}
		if here := &s.parts[at]; here.sets == sets {
			best[at][here.sign] = sequence{best[at][1-here.sign].length + 1, at}
		}
	}
	return best
}
