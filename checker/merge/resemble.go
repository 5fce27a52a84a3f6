package merge

import (
	"context"
	"math/rand/v2"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// source is a network of a system, with the wires to its inputs.
type source struct {
	*nets.Network
	wires []int
}

// resemble reports whether, on one random word, half of a network's Boolean cells behave like cells
// of an earlier one. It only decides whether more work is worthwhile.
func (s *system) resemble(ctx context.Context) bool {
	const steps = 48
	random, word := rand.New(rand.NewPCG(1, 0)), make(automata.Word, steps)
	for t := range word {
		word[t] = automata.MakeBits(s.inputs, func(int) bool { return random.IntN(2) == 0 })
	}
	earlier := map[uint64]bool{}
	for _, source := range s.sources {
		n := source.Observable()
		run, first := n.Begin(), n.Count(nets.Sigmoid)
		traces := make([]uint64, len(n.Cells)-first) // the times at which each cell is not at its start
		var box nets.Box
		start := run.AppendBox(nil)
		for t, letter := range word.Project(source.wires) {
			if ctx.Err() != nil {
				return false
			}
			run.Step(letter)
			box = run.AppendBox(box[:0])
			for i := range traces {
				if box[first+i] != start[first+i] {
					traces[i] |= 1 << t
				}
			}
		}
		own, common := map[uint64]bool{}, 0
		for _, trace := range traces {
			if !own[trace] && earlier[trace] {
				common++
			}
			own[trace] = true
		}
		if common > 0 && 2*common >= min(len(own), len(earlier)) {
			return true
		}
		for trace := range own {
			earlier[trace] = true
		}
	}
	return false
}
