package bench

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

func diffWorkloads() []Workload {
	return []Workload{
		{Name: "diff, disguised", Goal: 2, Cases: disguisedCases},
		{Name: "diff and equiv, rebuilt", Goal: 2, Mean: true, Cases: rebuiltCases},
		{Name: "diff, sigmoid", Goal: 10, Cases: sigmoidCases},
	}
}

func networkVerdict(output string, exit int) string {
	return ByExit("equivalent", "different")(output, exit)
}

// shortestLength reads the length of the word that diff printed, if it is a shortest one.
func shortestLength(output string, _ int) string {
	var report struct {
		Shortest bool
		Step     int
	}
	if json.Unmarshal([]byte(output), &report) != nil || !report.Shortest {
		return ""
	}
	return fmt.Sprint(report.Step)
}

// abc returns ABC running a script. Its answer is the verdict alone, since only bmc3 finds a shortest
// word. With proofsOnly, a counterexample is no answer.
func abc(name, script string, proofsOnly bool) Contestant {
	return Contestant{name, []string{"berkeley-abc", "-s", "-q", script}, func(output string, _ int) string {
		switch output = strings.ToLower(output); {
		case strings.Contains(output, "are equivalent") || strings.Contains(output, "property proved"):
			return "equivalent"
		case !proofsOnly && (strings.Contains(output, "not equivalent") || strings.Contains(output, "was asserted in frame")):
			return "different"
		}
		return ""
	}}
}

// writeCircuit saves a network as stem.yaml, and in one of the forms of AIGER as stem.aig.
func (b *Bench) writeCircuit(stem, form string, n *nets.Network) error {
	if err := b.write(stem+".yaml", n.String()); err != nil {
		return err
	}
	_, err := b.tool(b.Omeganet, "translate", stem+".yaml", "--to", "aiger", "--aiger", form, "-o", stem+".aig")
	return err
}

// writeCircuits saves a pair as stem-a and stem-b.
func (b *Bench) writeCircuits(stem string, left, right *nets.Network) error {
	if err := b.writeCircuit(stem+"-a", "outputs", left); err != nil {
		return err
	}
	return b.writeCircuit(stem+"-b", "outputs", right)
}

func (b *Bench) compareNetworks(answer func(string, int) string, command, stem string) Contestant {
	return b.us(answer, command, "--json", stem+"-a.yaml", stem+"-b.yaml")
}

func disguisedCases(b *Bench) (cases []Case, err error) {
	for i, cells := range []int{b.size(50, 5), b.size(200, 10), b.size(1000, 20)} {
		stem := fmt.Sprint("disguised", i)
		n := lively(b.Random, randmodel.NetworkShape{Inputs: 8, Threshold: cells, Outputs: 4, FanIn: 6, Denominator: 4, Spread: 8})
		if err := b.writeCircuits(stem, n, disguised(b.Random, n)); err != nil {
			return nil, err
		}
		cases = append(cases, Case{
			Name:  fmt.Sprint(cells, " threshold cells"),
			Ours:  b.compareNetworks(networkVerdict, "diff", stem),
			Peers: []Contestant{abc("ABC dsec", fmt.Sprintf("dsec %s-a.aig %[1]s-b.aig", stem), false)},
		})
	}
	return cases, nil
}

// rebuiltCases asks diff and equiv of each pair. For equiv, ABC gets the difference of the languages as
// a safety property, unless the outputs are equal: that is then the easier thing to prove.
func rebuiltCases(b *Bench) (cases []Case, err error) {
	for i, pair := range rebuiltPairs(b) {
		stem := fmt.Sprint("rebuilt", i)
		if err := b.writeCircuits(stem, pair.left, pair.right); err != nil {
			return nil, err
		}
		outputs := fmt.Sprintf("miter %s-a.aig %[1]s-b.aig", stem)
		languages, provers := outputs, []string{"dprove", "pdr"}
		if !pair.equal {
			if err := b.writeCircuit(stem, "safety", eitherAlone(pair.left, pair.right)); err != nil {
				return nil, err
			}
			languages, provers = "read "+stem+".aig", []string{"dprove", "bmc3", "pdr"}
		}
		for _, question := range [][2]string{{"diff", outputs}, {"equiv", languages}} {
			c := Case{Name: question[0] + ": " + pair.name, Ours: b.compareNetworks(networkVerdict, question[0], stem), Limit: 1500 * time.Millisecond}
			for _, prover := range provers {
				c.Peers = append(c.Peers, abc("ABC "+prover, question[1]+"; "+prover, pair.equal))
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func sigmoidCases(b *Bench) (cases []Case, err error) {
	for i, size := range []struct{ cells, inputs, weightBits int }{
		{b.size(4, 2), 1, b.size(12, 3)}, {b.size(8, 2), 1, b.size(11, 3)}, {b.size(16, 3), 1, b.size(10, 3)}, {b.size(8, 3), 2, b.size(12, 3)},
	} {
		stem := fmt.Sprint("sigmoid", i)
		left, right := parting(b, b.size(6, 1), func() (left, right *nets.Network) {
			n := lively(b.Random, randmodel.NetworkShape{Inputs: size.inputs, Sigmoid: size.cells, Outputs: 1, FanIn: 4, Denominator: 100, Spread: 70})
			return n, n.WithWeightBits(size.weightBits)
		})
		for name, text := range map[string]string{"-a.yaml": left.String(), "-b.yaml": right.String(), ".smt2": unrolledInReals(left, right, sampledLength)} {
			if err := b.write(stem+name, text); err != nil {
				return nil, err
			}
		}
		cases = append(cases, Case{
			Name:  fmt.Sprintf("%d cells, %d-bit letters, against %d-bit weights", size.cells, size.inputs, size.weightBits),
			Ours:  b.compareNetworks(shortestLength, "diff", stem),
			Peers: []Contestant{{"z3", []string{"z3", stem + ".smt2"}, firstSatisfiable}},
			Limit: 4 * time.Second,
		})
	}
	return cases, nil
}
