package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/regular"
	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// smallListing is the memory within which Check lists a network's states before it tries anything else.
const smallListing = 32 << 20

// Check decides whether every run of a network has an ω-regular property of its inputs and outputs.
// Position t of a run has the letter u(t) and the Boolean state y(t). The network needs no language, and
// analog.Static gives a plain one this type. The verdict is Unknown unless the weights are rational and
// periodic. A witness is a stream of inputs, and the result has no Replays.
func Check(ctx context.Context, network *analog.Network, property Model, options Options) (*Result, error) {
	n := network.Rational
	if c, ok := property.(*combination); ok && c.Finite() {
		a, err := Deterministic(ctx, c)
		if err != nil {
			return nil, err
		}
		property = deterministicOmega(a)
	}
	claim, ok := property.(*omega)
	if !ok || claim.positional {
		return nil, errors.New("the property must be a formula, an automaton or an expression over the names of inputs and outputs")
	}
	outputs := n.OutputNames()
	var observed []int
	for _, atom := range claim.inputs {
		if output := slices.Index(outputs, atom); output >= 0 {
			observed = append(observed, output)
		} else if !slices.Contains(n.Inputs, atom) {
			return nil, suggest.Unknown("input or output", atom, slices.Concat(n.Inputs, outputs))
		}
	}
	confined, _, err := confine(ctx, n.Inputs, options, true)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(confined, func(name string) bool { return slices.Contains(outputs, name) }); at >= 0 {
		return nil, fmt.Errorf("%q is an output, and an alphabet confines inputs only", confined[at])
	}
	reduction, err := network.Reduce(ctx)
	if err != nil {
		result := &Result{Inputs: n.Inputs, Obstacle: obstacleOf(ctx, "making the weights static and rational", err), CutShort: context.Cause(ctx)}
		result.Irreducible, _ = errors.AsType[*analog.IrreducibleError](err)
		return result, nil
	}
	n, lags := reduction.Net.WithoutLanguage().Cone(observed), reduction.Lag > 0
	options.ByPosition = false
	if options.Engine == Auto && n.Finite() {
		if result := checkListed(ctx, n, lags, claim, options); result != nil {
			return result, nil
		}
	}
	result, err := checkMonitored(ctx, n, lags, claim, options)
	if err != nil {
		return &Result{Inputs: n.Inputs, Obstacle: obstacleOf(ctx, "making the property deterministic", err), CutShort: context.Cause(ctx)}, nil
	}
	result.Replays = nil
	return result, nil
}

// checkListed asks whether the network's runs, as an automaton, lie within the property, which then
// need not be made deterministic. It returns nil if that settles nothing.
func checkListed(ctx context.Context, n *nets.Network, lags bool, claim *omega, options Options) *Result {
	runs, err := listRuns(ctx, n, lags)
	if err != nil {
		return nil
	}
	q, err := pose(ctx, deterministicOmega(runs), claim, options, failedInclusion())
	if err != nil {
		return nil
	}
	search := &query.Search{Query: q}
	if regular.Search(ctx, search) != nil {
		return nil
	}
	result := conclude(ctx, search, search.Findings(), nil)
	var wires []int
	result.Inputs = lacking(q.Inputs, n.OutputNames())
	if _, wires = extend(q.Inputs, result.Inputs, false); result.Witness != nil {
		result.Witness = new(result.Witness.Project(wires).Shortest())
	}
	return result
}

// listRuns returns the automaton of a network's runs, whose letters are its inputs and then its outputs.
// If the network lags, those are the outputs of the next state, which are the same after every letter.
func listRuns(ctx context.Context, n *nets.Network, lags bool) (runs *automata.Automaton, err error) {
	defer bdd.Catch(&err)
	states, outputs, err := n.Automaton(ctx, smallListing)
	if err != nil {
		return nil, err
	}
	b := automata.NewBuilder(ctx, slices.Concat(n.Inputs, n.OutputNames()), automata.Acceptance{})
	carry, unmarked := states.LabelCopier(b.Letters), b.MarkSet(nil)
	for state, bits := range outputs {
		if lags {
			bits = outputs[states.To[states.First[state]]]
		}
		shown := automata.Minterm(bits).Substitute(func(output int) automata.Formula { return automata.Var(len(n.Inputs) + output) }).Diagram(b.Letters)
		for edge := states.First[state]; edge < states.First[state+1]; edge++ {
			b.AddEdge(b.Letters.And(carry(states.Labels[edge]), shown), states.To[edge], unmarked)
		}
		b.EndState()
	}
	b.Start = states.Start
	return b.Automaton, nil
}

// checkMonitored runs the property's automaton inside the network, and asks whether the result accepts
// every stream. So every engine for networks applies.
func checkMonitored(ctx context.Context, n *nets.Network, lags bool, claim *omega, options Options) (*Result, error) {
	automaton, err := claim.Automaton(ctx, product.Memory/4)
	if err != nil {
		return nil, err
	}
	signals, inputs, cells := make([]nets.Sum, len(claim.inputs)), nets.InputSums(len(n.Inputs)), n.CellNames()
	for i, atom := range claim.inputs {
		if input := slices.Index(n.Inputs, atom); input >= 0 {
			signals[i] = inputs[input]
		} else if output := slices.Index(cells, atom); lags {
			signals[i] = n.Cells[output].Sum
		} else {
			signals[i] = nets.CellSum(output)
		}
	}
	monitor, err := n.Monitor(automaton, signals)
	if err != nil {
		return nil, err
	}
	monitored, err := Network(monitor.Recognise(automaton))
	if err != nil {
		return nil, err
	}
	everything, err := automata.Universal(ctx, nil, automata.True())
	if err != nil {
		return nil, err
	}
	return Implies(ctx, deterministicOmega(everything), monitored, options)
}
