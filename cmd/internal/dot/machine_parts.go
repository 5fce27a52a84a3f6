package dot

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// divideBySweeps gives a compiled machine a part for each sweep, or if they are many, for each stretch
// of sweeps. It reports whether the layout names the machine's states; it need not be true.
func (g *graph) divideBySweeps(layout *sweeps.Layout) bool {
	const mostParts, mostTests = 12, 2
	numbers, successors := map[string]int{}, g.successors()
	for i, n := range g.nodes {
		numbers[n.Name] = i
	}
	// A sweep's states are those that it reaches before any other state that the layout names.
	taken, named := make([]bool, len(g.nodes)), append([]string{layout.Boundary, layout.Read}, layout.Marks...)
	for _, sweep := range slices.Concat(layout.Start, layout.Step) {
		named = append(named, sweep.State)
	}
	for _, name := range named {
		state, known := numbers[name]
		if !known {
			return false
		}
		taken[state] = true
	}
	stretches := func(list []sweeps.Sweep) [][]sweeps.Sweep {
		return slices.Collect(slices.Chunk(list, max(1, (len(list)+mostParts-1)/mostParts)))
	}
	start, step := stretches(layout.Start), stretches(layout.Step)
	for i, stretch := range slices.Concat(start, step) {
		p := sweepsPart(stretch)
		for _, sweep := range stretch {
			for waiting := []int{numbers[sweep.State]}; len(waiting) > 0; waiting = waiting[1:] {
				g.nodes[waiting[0]].part, g.nodes[waiting[0]].returning = p, i-len(start) >= (len(step)-mostTests-1)/2
				for _, next := range successors[waiting[0]] {
					if !taken[next] {
						taken[next], waiting = true, append(waiting, next)
					}
				}
			}
		}
	}
	g.nodes[numbers[layout.Read]].returning = true
	// What is left tests the outputs, and enters the states that the condition names.
	var tests []int
	for i, n := range g.nodes {
		if n.part == nil && n.Name != layout.Boundary && n.Name != layout.Read {
			tests = append(tests, i)
		}
	}
	if p := (&part{name: "tests", details: []string{"which atoms of the condition hold"}}); len(tests) > mostTests {
		for _, i := range tests {
			g.nodes[i].part = p
		}
	}
	return true
}

func sweepsPart(stretch []sweeps.Sweep) *part {
	first := stretch[0]
	if len(stretch) == 1 {
		return &part{name: first.State, title: first.State, details: []string{abridged(assignment(first), longestLine)}}
	}
	return &part{name: first.State, title: first.State + " to " + stretch[len(stretch)-1].State, details: []string{display.Count(len(stretch), "sweep")}}
}

// assignment writes a sweep's contract.
func assignment(sweep sweeps.Sweep) string {
	var sum weight
	if sweep.Constant.Sign() != 0 || len(sweep.Terms) == 0 {
		sum = append(sum, monomial{factor: new(big.Rat).SetInt(sweep.Constant)})
	}
	mayBeNegative := false
	for _, term := range sweep.Terms {
		names := "·" + term.Tape
		if gate := term.Gate.Input + term.Gate.Flag; gate != "" {
			names += "·" + gate
		}
		sum, mayBeNegative = append(sum, monomial{big.NewRat(int64(term.Weight), 1), names}), mayBeNegative || term.Weight < 0
	}
	text := sum.String()
	if mayBeNegative {
		text = "max(0, " + text + ")"
	} else if len(sum) > 1 && sweep.Divisor > 1 {
		text = "(" + text + ")"
	}
	if sweep.Divisor > 1 {
		text = "⌊" + text + " / " + strconv.Itoa(sweep.Divisor) + "⌋"
	}
	return sweep.To + " ← " + text
}
