package picture

import (
	"math"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

const maxHiddenRows = 32

// probe records a hidden cell, or the sum of several.
type probe struct {
	group, name string
	cells       []int
	boolean     bool
	// layout, if it is set, confines the readings to its boundaries.
	layout *stacks.Layout
	values []float64
}

func (p *probe) read(t int, levels []float64) {
	sum := 0.0
	for _, cell := range p.cells {
		sum += levels[cell]
	}
	if p.layout != nil {
		if _, boundary := p.layout.Steps(t); !boundary {
			sum = math.NaN()
		}
	}
	p.values = append(p.values, sum)
}

// probes chooses the hidden cells that tell most.
func (n networkSubject) probes() (probes []probe) {
	switch origin := n.origin.(type) {
	case *omeganet.StackCertificate:
		return machineProbes(n.net, origin.Layout)
	case *omeganet.RecognizerCertificate:
		return nil
	}
	var sigmoids []probe
	for _, i := range nearestToOutputs(n.net) {
		switch cell := n.net.Cells[i]; {
		case cell.Kind == nets.Sigmoid:
			sigmoids = append(sigmoids, probe{group: "sigmoid", name: cell.Name, cells: []int{i}})
		case slices.Contains(n.coins, cell.Name):
			probes = append(probes, probe{group: "coin", name: cell.Name, cells: []int{i}, boolean: true})
		default:
			probes = append(probes, probe{group: "hidden", name: cell.Name, cells: []int{i}, boolean: true})
		}
	}
	return append(probes, sigmoids...)
}

// nearestToOutputs returns, in file order, the hidden cells with the shortest paths to an output.
func nearestToOutputs(net *nets.Network) []int {
	hidden, seen := net.Hidden(), make([]bool, len(net.Cells))
	var queue []int
	visit := func(cell int) {
		if !seen[cell] {
			seen[cell], queue = true, append(queue, cell)
		}
	}
	for cell := hidden; cell < len(net.Cells); cell++ {
		visit(cell)
	}
	for i := 0; i < len(queue); i++ {
		for _, term := range net.Cells[queue[i]].Sum.Cells {
			visit(term.From)
		}
	}
	for cell := range hidden {
		visit(cell)
	}
	return slices.Sorted(slices.Values(queue[len(net.Cells)-hidden:][:min(hidden, maxHiddenRows)]))
}

// machineProbes chooses the states and stacks of a compiled network. A layout is only a claim, so its names may be wrong.
func machineProbes(net *nets.Network, layout *stacks.Layout) (probes []probe) {
	const maxStates, maxTapes = 16, 3
	names := net.CellNames()[:net.Hidden()]
	add := func(p probe, register ...string) {
		for _, name := range register {
			p.cells = append(p.cells, slices.Index(names, name))
		}
		if len(p.cells) > 0 && !slices.Contains(p.cells, -1) {
			probes = append(probes, p)
		}
	}
	for _, state := range layout.States[:min(len(layout.States), maxStates)] {
		add(probe{group: "state", name: state.Name, boolean: true}, state.Cell)
	}
	for _, tape := range layout.Tapes[:min(len(layout.Tapes), maxTapes)] {
		add(probe{group: "stack", name: tape.Name + ", left", layout: layout}, tape.Left...)
		add(probe{group: "stack", name: tape.Name + ", right", layout: layout}, tape.Right...)
	}
	return probes
}

// gauge records how far an output's sum is from firing it.
type gauge struct {
	output int
	name   string
	sum    nets.Sum
	// level is set if the output fires just when one cell reaches it. The gaps are then that cell's.
	level *big.Rat
	// The weights of the sum's terms, in order.
	bias                      float64
	inputWeights, cellWeights []float64
	gaps                      []float64
}

// gauges returns one for each output that is shown and reads a sigmoid cell.
func (n networkSubject) gauges() (gauges []gauge) {
	hidden := n.net.Hidden()
	for i, cell := range n.net.Cells[hidden:min(len(n.net.Cells), hidden+maxOutputRows)] {
		sum := cell.Sum
		if n.origin != nil || slices.Contains(n.partial, hidden+i) || len(sum.Cells) == 0 || n.net.Cells[sum.Cells[0].From].Kind != nets.Sigmoid {
			continue
		}
		g := gauge{output: i, name: shortened(cell.Name, 24), sum: sum, bias: float(sum.Bias), inputWeights: weightsOf(sum.Inputs), cellWeights: weightsOf(sum.Cells)}
		if len(sum.Cells) == 1 && len(sum.Inputs) == 0 && sum.Cells[0].Weight.Sign() > 0 {
			g.level = new(big.Rat).Sub(big.NewRat(1, 1), sum.Bias)
			g.level.Quo(g.level, sum.Cells[0].Weight)
		}
		gauges = append(gauges, g)
	}
	return gauges
}

func weightsOf(terms []nets.Term) (weights []float64) {
	for _, term := range terms {
		weights = append(weights, float(term.Weight))
	}
	return weights
}

func (g *gauge) cell() int { return g.sum.Cells[0].From }

func (g *gauge) read(letter automata.Letter, levels []float64) {
	gap := g.bias - 1
	for i, term := range g.sum.Inputs {
		if letter.Has(term.From) {
			gap += g.inputWeights[i]
		}
	}
	for i, term := range g.sum.Cells {
		gap += g.cellWeights[i] * levels[term.From]
	}
	if g.level != nil {
		gap /= g.cellWeights[0]
	}
	g.gaps = append(g.gaps, gap)
}

func (g *gauge) levelText() string {
	if g.level == nil {
		return "1"
	}
	if places, exact := g.level.FloatPrec(); exact && places <= 8 && g.level.Denom().BitLen() > 4 {
		return g.level.FloatString(places)
	} else if text := g.level.RatString(); len(text) <= 10 {
		return text
	}
	return "about " + shortened(g.level.FloatString(6), 12)
}

func (g *gauge) threshold() string { return g.name + " fires at " + g.levelText() }

// addCloseUps magnifies the near misses, the marked output's first.
func (n networkSubject) addCloseUps(p *panel, gauges []gauge, states []automata.Bits) {
	if mark := n.options.Mark; mark != nil {
		if i := slices.IndexFunc(gauges, func(g gauge) bool { return n.net.Cells[n.net.Hidden()+g.output].Name == mark.Output }); i > 0 {
			gauges[0], gauges[i] = gauges[i], gauges[0]
		}
	}
	added := 0
	for _, g := range gauges {
		c := &closeUp{gaps: g.gaps, reaches: firing(states[1:], g.output)}
		if _, found := c.narrowest(false); !found || added == maxCloseUps {
			continue
		}
		added++
		value, level := "sum of "+g.name, g.levelText()
		if g.level != nil {
			value = shortened(n.net.Cells[g.cell()].Name, 24)
		}
		p.add("close-up", value+" − "+level, g.name+"'s threshold", c)
		if t := slices.Index(c.reaches, true); t < 0 {
			p.note("Close-up: %s comes near %s but stays below it (○), so %s does not fire.", value, level, g.name)
		} else {
			p.note("Close-up: %s first reaches %s (●) at t = %d, so %s fires at t = %d.", value, level, t, g.name, t+1)
		}
	}
}
