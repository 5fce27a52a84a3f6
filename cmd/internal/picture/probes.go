package picture

import (
	"math"
	"slices"

	"github.com/omeganet/omeganet"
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
	// With whole weights and starts, a sigmoid cell is only ever 0 or 1.
	_, static := n.run.(*staticRun)
	whole := static && !n.net.Rounded && n.net.Finite()
	var sigmoids []probe
	for _, i := range nearestToOutputs(n.net) {
		switch cell := n.net.Cells[i]; {
		case cell.Kind == nets.Sigmoid:
			sigmoids = append(sigmoids, probe{group: "sigmoid", name: cell.Name, cells: []int{i}, boolean: whole})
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
