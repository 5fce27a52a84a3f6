package picture

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/nets"
)

type networkSubject struct {
	// net has the names and kinds of the cells, and whatever part of their sums is static and rational.
	net *nets.Network
	// partial lists the cells whose sums net does not have in full.
	partial []int
	run     networkRun
	origin  omeganet.Certificate
	stream  automata.Lasso
	fate    fate
	options Options
	coins   []string
}

func newNetworkSubject(ctx context.Context, side Side, fate fate, options Options) (subject, error) {
	n := networkSubject{origin: side.Model.Certificate(), stream: side.Stream, fate: fate, options: options}
	switch model := side.Model.(type) {
	case *omeganet.Network:
		n.net, n.run = model.Net, newStaticRun(model.Net)
		return n, nil
	case *omeganet.Analog:
		run, err := model.Net.Begin(ctx)
		n.net, n.run = model.Net.Rational, analogRun{run}
		for _, product := range model.Net.Products {
			n.partial = append(n.partial, product.Cell)
		}
		return n, err
	case *omeganet.Stochastic:
		run, err := model.Net.Begin(ctx, options.Seed)
		n.net, n.run, n.coins = model.Net.Outline(), analogRun{run}, model.Net.Coins()
		return n, err
	}
	return nil, fmt.Errorf("there is no picture of a %T", side.Model)
}

func (n networkSubject) enough() (steps int) {
	switch origin := n.origin.(type) {
	case *omeganet.StackCertificate:
		steps = origin.Layout.Boundary(min(max(20, 3*n.stream.Size()), maxChosenSteps/stacks.Period/2))
	case *omeganet.RecognizerCertificate:
		steps = 1000 // a row takes hundreds of ticks
	}
	return max(steps, n.fate.enough())
}

const maxOutputRows, maxCloseUps = 32, 2

func (n networkSubject) record(ctx context.Context, p *panel, steps int) error {
	probes, gauges := n.probes(), n.gauges()
	states, levels := make([]automata.Bits, steps+1, steps+2), make([]float64, len(n.net.Cells))
	for t := range states {
		if t > 0 {
			if err := n.run.Step(ctx, n.stream.At(t-1)); err != nil {
				return err
			}
		}
		states[t] = n.run.Outputs()
		if len(probes) == 0 {
			continue
		}
		if err := n.run.levels(ctx, levels); err != nil {
			return err
		}
		for i := range probes {
			probes[i].read(t, levels)
		}
		if letter, more := report.LetterAt(n.stream, t); more {
			for i := range gauges {
				gauges[i].read(letter, levels)
			}
		}
	}
	p.addStream(n.net.Inputs, n.stream, upTo(steps))
	n.addOutputs(p, states)
	n.addDefinition(p)
	n.addHidden(p, probes, gauges)
	// Only the next outputs tell exactly whether the last values reach their thresholds.
	if letter, more := report.LetterAt(n.stream, steps); more && len(gauges) > 0 && n.run.Step(ctx, letter) == nil {
		states = append(states, n.run.Outputs())
	}
	n.addCloseUps(p, gauges, states)
	return ctx.Err()
}

func firing(states []automata.Bits, output int) []bool {
	fires := make([]bool, len(states))
	for t, state := range states {
		fires[t] = state.Has(output)
	}
	return fires
}

func (n networkSubject) addOutputs(p *panel, states []automata.Bits) {
	names, first := n.net.OutputNames(), len(p.rows)
	for i, name := range names {
		if i < maxOutputRows || n.options.Mark != nil && name == n.options.Mark.Output {
			p.add(outputGroup, name, "", spikes{firing(states, i), blue})
		}
	}
	if missing := len(names) - (len(p.rows) - first); missing > 0 {
		p.note("Left out: %d of the %d outputs.", missing, len(names))
	}
	n.fate.addPattern(p, first, len(states)-1)
}

// addDefinition recalls what the rows cannot show.
func (n networkSubject) addDefinition(p *panel) {
	var sentences []string
	if n.net.Meaningful != nil {
		names := n.net.OutputNames()
		state := func(firing automata.Marks) string { return string(automata.MakeBits(len(names), firing.Has)) }
		sentences = append(sentences, "Meaningful: "+conditionText(*n.net.Meaningful, names, state)+".")
	}
	if n.net.Rounded && n.net.Count(nets.Sigmoid) > 0 {
		sentences = append(sentences, "After each step the sigmoid cells are rounded to "+display.Count(n.net.Precision, "bit")+".")
	}
	if len(n.coins) > 0 {
		sentences = append(sentences, fmt.Sprintf("One run of many: the coins were tossed from the seed %d.", n.options.Seed))
	}
	if sentences != nil {
		p.note("%s", strings.Join(sentences, " "))
	}
}

const maxCurves = 4

func (n networkSubject) addHidden(p *panel, probes []probe, gauges []gauge) {
	sigmoids, shown := 0, 0
	for _, probe := range probes {
		shown += len(probe.cells)
		if !probe.boolean {
			sigmoids++
		}
	}
	_, compiled := n.origin.(*omeganet.StackCertificate)
	heatMap := sigmoids > maxCurves && !compiled
	for _, probe := range probes {
		switch {
		case probe.boolean:
			fires := make([]bool, len(probe.values))
			for t, value := range probe.values {
				fires[t] = value == 1
			}
			p.add(probe.group, probe.name, "", spikes{fires, grey})
		case heatMap:
			p.add(probe.group, probe.name, "", shades(probe.values))
		default:
			c, remark := sigmoidCurve(probe.values), ""
			if c.top < 1 {
				remark = "up to " + c.tick(c.top)
			}
			if i := slices.IndexFunc(gauges, func(g gauge) bool { return g.level != nil && g.cell() == probe.cells[0] }); i >= 0 {
				c.level, c.levelText = float(gauges[i].level), gauges[i].threshold()
			}
			p.add(probe.group, probe.name, remark, c)
		}
	}
	if heatMap {
		p.note("A sigmoid cell is blank at 0, and heaviest at 1.")
	}
	if compiled {
		p.note("A step of the machine takes %d ticks. Each side of a tape is a stack, shown as a number once in each step.", stacks.Period)
	}
	if hidden := n.net.Hidden(); shown == 0 && hidden > 0 {
		p.note("Left out: the %s.", display.Count(hidden, "hidden cell"))
	} else if shown < hidden {
		p.note("Left out: %d of the %d hidden cells.", hidden-shown, hidden)
	}
}
