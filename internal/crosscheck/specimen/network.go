package specimen

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
)

// Network is a network that can be stepped by the definition, unless it is Real.
type Network struct {
	*analog.Network
	Real bool
}

// The weights of randmodel.Periodic all repeat from this time on, with this period.
const weightsOnset, weightsPeriod = 2, 6

func (d drawer) cells(adjust func(shape *randmodel.NetworkShape, hidden int)) *nets.Network {
	shape := randmodel.AnyNetworkShape(d, d.width, 4)
	hidden := shape.Sigmoid + shape.Threshold
	adjust(&shape, hidden)
	shape.Threshold = hidden - shape.Sigmoid
	return randmodel.Network(d, shape)
}

func (d drawer) thresholdNetwork() *Specimen {
	return d.network(Network{Network: analog.Static(d.cells(func(s *randmodel.NetworkShape, _ int) { s.Sigmoid, s.Precision = 0, 0 }))})
}

func (d drawer) sigmoidNetwork() *Specimen {
	return d.network(Network{Network: analog.Static(d.cells(func(s *randmodel.NetworkShape, _ int) { s.Sigmoid, s.Precision = max(s.Sigmoid, 1), 0 }))})
}

func (d drawer) roundedNetwork() *Specimen {
	return d.network(Network{Network: analog.Static(d.cells(func(s *randmodel.NetworkShape, hidden int) {
		s.Sigmoid, s.Precision = hidden, randmodel.Between(d, 1, 5)
	}))})
}

func (d drawer) evolvingNetwork() *Specimen {
	n := randmodel.Network(d, randmodel.AnyNetworkShape(d, d.width, 3))
	return d.network(Network{Network: randmodel.Analog(d, n, randmodel.Periodic(d, "v"), randmodel.Periodic(d, "w"))})
}

func (d drawer) realNetwork() *Specimen {
	n := randmodel.Network(d, randmodel.AnyNetworkShape(d, d.width, 3))
	root, _ := reals.Whole(2).Sqrt(context.Background()) // 2 is positive
	value := pick(d, root, reals.Pi(), reals.E()).Times(reals.Rational(big.NewRat(1, pick[int64](d, 2, 4))))
	return d.network(Network{randmodel.Analog(d, n, analog.Weight{Name: "r", Value: value}), true})
}

func (d drawer) network(n Network) *Specimen {
	s := &Specimen{Kind: d.kind, Text: n.String(), Judge: n.judge, Network: &n}
	if !n.Real {
		s.States = n.states
	}
	relative := func(rational *nets.Network) *Specimen {
		changed := *n.Network
		changed.Rational = rational
		return d.network(Network{&changed, n.Real})
	}
	s.Mutant = func() *Specimen { return relative(d.mutateNetwork(n.Rational)) }
	if len(n.Products) == 0 {
		loose := randmodel.HiddenDisguises()
		loose.Delay, loose.MixOutputs = 2, true
		s.Twin = func() *Specimen { return relative(randmodel.Disguise(d, n.Rational, randmodel.HiddenDisguises())) }
		s.LooseTwin = func() *Specimen { return relative(randmodel.Disguise(d, n.Rational, loose)) }
		return s
	}
	s.Twin = func() *Specimen {
		renamed := *n.Rational
		renamed.Cells = slices.Clone(renamed.Cells)
		renamed.Cells[0].Name += "twin"
		return relative(&renamed)
	}
	return s
}

func (d drawer) mutateNetwork(n *nets.Network) *nets.Network {
	switch d.IntN(6) {
	case 4:
		return n.WithPrecision(randmodel.Between(d, 1, 6))
	case 5:
		return n.WithWeightBits(randmodel.Between(d, 1, 4))
	}
	mutant := *n
	mutant.Cells = slices.Clone(n.Cells)
	change := pick(d, append(nets.InputSums(d.width), nets.NewSum(nil, nil, big.NewRat(1, 1)), nets.CellSum(d.IntN(len(n.Cells))))...)
	cell := &mutant.Cells[d.IntN(len(n.Cells))]
	cell.Sum = nets.Total(cell.Sum, change.Times(big.NewRat(pick[int64](d, 1, -1), pick[int64](d, 1, 2, 4, 16, 1000))))
	return &mutant
}

// Next returns the values at time t+1.
func (n Network) Next(t int, values nets.Values, letter automata.Letter) nets.Values {
	now := *n.Rational
	now.Cells = slices.Clone(now.Cells)
	for _, product := range n.Products {
		sum := product.Sum
		for _, index := range product.Times {
			weight := n.Weights[index]
			value := weight.Cycle[max(t-len(weight.Prefix), 0)%len(weight.Cycle)]
			if t < len(weight.Prefix) {
				value = weight.Prefix[t]
			}
			factor, _ := value.Rat()
			sum = sum.Times(factor)
		}
		now.Cells[product.Cell].Sum = nets.Total(now.Cells[product.Cell].Sum, sum)
	}
	return now.Next(values, letter)
}

func (n Network) states(stream automata.Lasso, steps int) (states []string) {
	values := n.Rational.Start()
	for t := range steps {
		states = append(states, string(n.Rational.Outputs(values)))
		values = n.Next(t, values, stream.At(t))
	}
	return append(states, string(n.Rational.Outputs(values)))
}

// trace returns the whole run, each letter followed by the outputs at its time, if the values soon repeat.
func (n Network) trace(lasso automata.Lasso) (run automata.Lasso, repeats bool) {
	const mostSteps, mostBits = 60, 14
	var word automata.Word
	values, seen := n.Rational.Start(), map[string]int{}
	for t, position := 0, 0; t < mostSteps && !n.Real; t, position = t+1, lasso.After(position) {
		key := []byte{byte(position), byte(position >> 8)}
		if len(n.Products) > 0 {
			key = append(key, byte(min(t, weightsOnset+(t-weightsOnset)%weightsPeriod)))
		}
		for _, value := range values {
			if value.Denom().BitLen() > mostBits {
				return run, false
			}
			key = fmt.Appendf(key, "%d/%d ", value.Num().Int64(), value.Denom().Int64())
		}
		if first, known := seen[string(key)]; known {
			return automata.Lasso{Prefix: word[:first], Cycle: word[first:]}, true
		}
		seen[string(key)], word = t, append(word, lasso.At(t)+n.Rational.Outputs(values))
		values = n.Next(t, values, lasso.At(t))
	}
	return run, false
}

func (n Network) judge(lasso automata.Lasso) (decision membership.Decision) {
	run, repeats := n.trace(lasso)
	if !repeats {
		return decision
	}
	var recurring []automata.Bits
	for _, letter := range run.Cycle {
		state := letter[len(n.Rational.Inputs):]
		recurring, decision.Attractor = append(recurring, state), append(decision.Attractor, string(state))
	}
	slices.Sort(decision.Attractor)
	decision.Verdict, decision.Attractor = membership.VerdictOf(n.Rational.Meaningful.AcceptsAttractor(recurring)), slices.Compact(decision.Attractor)
	return decision
}

// Satisfying returns the oracle for the streams whose run has a property of the inputs and then the outputs.
func (n Network) Satisfying(property Property) func(automata.Lasso) membership.Decision {
	return func(lasso automata.Lasso) membership.Decision {
		if run, repeats := n.trace(lasso); repeats {
			return always(property.holds)(run)
		}
		return membership.Decision{}
	}
}

// Condition writes which attractors are meaningful, in LTL over the outputs.
func (n Network) Condition() string {
	meaningful := n.Rational.Meaningful
	return spell(meaningful.AsFormula(), "1", "0", func(atom int, recurs bool) string {
		return negatedUnless(recurs, "(G F "+guard(meaningful.Atoms[atom], n.Rational.OutputNames(), "1", "0")+")")
	})
}
