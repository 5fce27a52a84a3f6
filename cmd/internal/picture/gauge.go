package picture

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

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
		c := &closeUp{gaps: g.gaps[:len(states)-1], reaches: firing(states[1:], g.output)}
		narrowest, found := c.narrowest(false)
		if !found || added == maxCloseUps {
			continue
		}
		added, c.radius = added+1, 1.5*narrowest
		value, level := g.name+"'s sum", g.levelText()
		if g.level != nil {
			value = shortened(n.net.Cells[g.cell()].Name, 24)
		}
		p.add("close-up", value+" − "+level, g.name+"'s threshold", c)
		if t := slices.Index(c.reaches, true); t < 0 {
			p.note("In these steps %s comes near %s but stays below it (○), so %s does not fire.", value, level, g.name)
		} else if c.gaps[t] < nearMiss {
			c.radius = max(c.radius, 1.5*c.gaps[t])
			p.note("%s first reaches %s (●) at t = %d%s. So %s fires at t = %d.", value, level, t, n.byRounding(g, t), g.name, t+1)
		} else {
			p.note("The close-up shows where %s just reaches %s (●), so that %s fires next. Any near miss is a ○.", value, level, g.name)
		}
	}
}

// byRounding returns a clause if the gauge's cell reaches its level at a time only because it is rounded.
func (n networkSubject) byRounding(g gauge, t int) string {
	if _, static := n.run.(*staticRun); !static || !n.net.Rounded || g.level == nil || t == 0 || t > maxChosenSteps {
		return ""
	}
	run, unrounded := n.net.Begin(), *n.net
	for _, letter := range n.stream.Take(t - 1) {
		run.Step(letter)
	}
	unrounded.Rounded = false
	exact := unrounded.Next(run.Values(), n.stream.At(t-1))[g.cell()]
	if exact.Cmp(g.level) >= 0 {
		return ""
	}
	if len(exact.RatString()) > 24 {
		return ", only because it is rounded up"
	}
	return ", only because " + exact.RatString() + " is rounded up to " + nets.Round(exact, n.net.Precision).RatString()
}
