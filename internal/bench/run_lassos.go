package bench

import (
	"fmt"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// settlingSteps is how long the float simulation reads a cycle before the round that it judges.
const settlingSteps = 100

func lassoLists(b *Bench) ([]Case, error) {
	var cases []Case
	for _, shape := range []struct{ cells, size, count int }{{4, 12, 200_000}, {16, 12, 100_000}, {16, 64, 20_000}} {
		name := fmt.Sprintf("%d-cells-%d-letters", shape.cells, shape.size)
		n := withLanguage(b.contractingNetwork(shape.cells))
		if err := b.writeWeights(name, n); err != nil {
			return nil, err
		}
		var list strings.Builder
		count := b.size(shape.count, 20)
		for range count {
			word, prefix := randmodel.Word(b.Random, 1, shape.size), b.Random.IntN(shape.size)
			fmt.Fprintln(&list, automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]})
		}
		if err := b.write(name+".txt", list.String()); err != nil {
			return nil, err
		}
		peer, err := b.buildPeer("floats", name, fmt.Sprint("-DCELLS=", len(n.Cells)), fmt.Sprint("-DSETTLING=", settlingSteps))
		if err != nil {
			return nil, err
		}
		command := []string{peer, name + ".weights", name + ".txt"}
		guesses, err := b.tool(peer, command[1:]...)
		if err != nil {
			return nil, err
		}
		answer := clearVerdicts(strings.Fields(guesses))
		cases = append(cases, Case{
			Name:  fmt.Sprintf("%d of %d letters, %d cells", count, shape.size, shape.cells),
			Ours:  b.us(answer, "accepts", name+".yaml", "--from", name+".txt"),
			Peers: []Contestant{{"C float64", command, answer}},
		})
	}
	return cases, nil
}

// clearVerdicts returns the Answer that lists the verdicts, but for those of which the floats are in doubt.
// An unknown is no answer.
func clearVerdicts(guesses []string) func(string, int) string {
	return func(output string, exit int) string {
		lines := strings.Split(strings.TrimSpace(output), "\n")
		if exit > 1 || len(lines) != len(guesses) {
			return ""
		}
		return string(automata.MakeBits(len(lines), func(i int) bool {
			return guesses[i] != "doubtful" && strings.Contains(lines[i], "accepted")
		}))
	}
}
