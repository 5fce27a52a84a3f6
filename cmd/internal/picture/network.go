package picture

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// networkRun is the run of a network of any model.
type networkRun interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
	// levels fills in the cells' values, or NaN where too little is known. 0 and 1 are exact.
	levels(ctx context.Context, into []float64) error
}

// staticRun reads only the leading bits of each value, since putting it in lowest terms takes quadratic time.
type staticRun struct {
	*nets.Run
	box nets.Box
}

func (r *staticRun) Step(ctx context.Context, letter automata.Letter) error {
	r.Run.Step(letter)
	return ctx.Err()
}

func (r *staticRun) levels(_ context.Context, into []float64) error {
	r.box = r.AppendBox(r.box[:0])
	for cell, bounds := range r.box {
		into[cell] = float64(bounds.High) / float64(nets.BoxUnit)
	}
	return nil
}

// enclosingRun has cells that may be known only within bounds.
type enclosingRun interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
	Values(ctx context.Context) ([]analog.Value, error)
}

type analogRun struct{ enclosingRun }

func (r analogRun) levels(ctx context.Context, into []float64) error {
	values, err := r.Values(ctx)
	for cell, value := range values {
		if into[cell] = float(value.High); value.Low != value.High && into[cell]-float(value.Low) > 1e-3 {
			into[cell] = math.NaN()
		}
	}
	return err
}

func float(number *big.Rat) float64 {
	value, _ := number.Float64()
	return value
}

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
		n.net, n.run = model.Net, &staticRun{Run: model.Net.Begin()}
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
	states, levels := make([]automata.Bits, steps+1), make([]float64, len(n.net.Cells))
	for t := range states {
		if t > 0 {
			if err := n.run.Step(ctx, n.stream.At(t-1)); err != nil {
				return err
			}
		}
		if states[t] = n.run.Outputs(); len(probes) == 0 {
			continue
		}
		if err := n.run.levels(ctx, levels); err != nil {
			return err
		}
		for i := range probes {
			probes[i].read(t, levels)
		}
		for i := 0; i < len(gauges) && t < steps; i++ {
			gauges[i].read(n.stream.At(t), levels)
		}
	}
	p.addStream(n.net.Inputs, n.stream, upTo(steps))
	n.addOutputs(p, states)
	n.addHidden(p, probes, gauges)
	n.addCloseUps(p, gauges, states)
	return nil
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

const maxCurves = 4

func (n networkSubject) addHidden(p *panel, probes []probe, gauges []gauge) {
	sigmoids, shown := 0, 0
	for _, probe := range probes {
		if shown += len(probe.cells); !probe.boolean {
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
			c := sigmoidCurve(probe.values)
			if i := slices.IndexFunc(gauges, func(g gauge) bool { return g.level != nil && g.cell() == probe.cells[0] }); i >= 0 {
				c.level, c.levelText = float(gauges[i].level), gauges[i].threshold()
			}
			p.add(probe.group, probe.name, "", c)
		}
	}
	if heatMap {
		p.note("Sigmoid cells are shown from 0, which is empty, to 1, which is full.")
	}
	if compiled {
		p.note("A step of the machine takes %d ticks. Each side of a tape is a stack, shown as a number once in each step.", stacks.Period)
	}
	if hidden := n.net.Hidden(); shown < hidden {
		p.note("Left out: %d of the %d hidden cells.", hidden-shown, hidden)
	}
	if n.net.Rounded && n.net.Count(nets.Sigmoid) > 0 {
		p.note("After each step the sigmoid cells are rounded to %d bits.", n.net.Precision)
	}
	if len(n.coins) > 0 {
		p.note("One run of many: the coins were tossed from the seed %d.", n.options.Seed)
	}
}
