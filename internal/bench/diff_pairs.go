package bench

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// sampledLength is the length of the random words by which pairs are chosen.
const sampledLength = 64

type networkPair struct {
	name        string
	left, right *nets.Network
	equal       bool // the outputs are, at every time
}

// rebuiltPairs are finite networks that do the same job in two ways, or nearly the same.
func rebuiltPairs(b *Bench) (pairs []networkPair) {
	r := b.Random
	equal := func(name string, left, right *nets.Network) {
		pairs = append(pairs, networkPair{name, left, right, true})
	}
	different := func(name string, draw func() (left, right *nets.Network)) {
		left, right := parting(b, b.size(4, 1), draw)
		pairs = append(pairs, networkPair{name + " (different)", left, right, false})
	}
	fixedPoint := func() *nets.Network {
		return lively(r, randmodel.NetworkShape{Inputs: 2, Sigmoid: b.size(8, 2), Outputs: 1, FanIn: 3, Denominator: 256, Spread: 192, Precision: b.size(8, 2)})
	}
	boolean := func(cells int) *nets.Network {
		return lively(r, randmodel.NetworkShape{Inputs: b.size(6, 2), Threshold: b.size(cells, 4), Outputs: 2, FanIn: 4, Denominator: 2, Spread: 4})
	}

	n := fixedPoint()
	equal("fixed point, disguised", n, disguised(r, n))
	taps := randomTaps(r, b.size(12, 3))
	equal("fixed-point filter, direct and transposed", directFilter(taps), transposedFilter(taps))
	n = boolean(40)
	equal("Boolean, retimed", lateInputs(n), lateOutputs(n))
	n = boolean(60)
	equal("Boolean, cells split by cases", n, splitByCases(r, n))
	machine := randomMoore(r, b.size(24, 3))
	equal("state machine, unfolded", machine.network(), machine.unfolded(r).network())

	different("fixed point, shorter weights", func() (left, right *nets.Network) {
		n := fixedPoint()
		return n, n.WithWeightBits(b.size(7, 2))
	})
	different("fixed-point filter, one tap off", func() (left, right *nets.Network) {
		taps := randomTaps(r, b.size(16, 3))
		other := slices.Clone(taps)
		other[len(other)-1]++
		return directFilter(taps), transposedFilter(other)
	})
	different("Boolean, split, one bias off", func() (left, right *nets.Network) {
		n := boolean(100)
		other := splitByCases(r, n)
		sum := &other.Cells[r.IntN(other.Hidden())].Sum
		*sum = nets.Total(*sum, constantSum(1, 2))
		return n, other
	})
	different("state machine, one edge off", func() (left, right *nets.Network) {
		machine := randomMoore(r, b.size(48, 3))
		other := machine.unfolded(r)
		other[r.IntN(len(other))].next[r.IntN(2)] = r.IntN(len(other))
		return machine.network(), other.network()
	})
	return pairs
}

// withLanguage makes a network accept if its first output fires infinitely often.
func withLanguage(n *nets.Network) *nets.Network {
	condition := automata.FormulaCondition(automata.Var(0), []automata.Formula{automata.Var(0)})
	n.Meaningful = &condition
	return n
}

// lively draws networks until the first output of one keeps changing on a random word.
func lively(r randmodel.Source, shape randmodel.NetworkShape) *nets.Network {
	for {
		n := randmodel.Network(r, shape)
		run, changes := n.Begin(), 0
		for _, letter := range randmodel.Word(r, shape.Inputs, sampledLength) {
			before := run.Outputs()
			run.Step(letter)
			if run.Outputs().Has(0) != before.Has(0) {
				changes++
			}
		}
		if changes >= sampledLength/8 {
			return withLanguage(n)
		}
	}
}

// parting draws pairs until random words part the outputs of one, but none in fewer than least steps.
func parting(b *Bench, least int, draw func() (left, right *nets.Network)) (left, right *nets.Network) {
	for {
		left, right = draw()
		first := sampledLength + 1
		for range 32 {
			word := randmodel.Word(b.Random, len(left.Inputs), sampledLength)
			if tally, _ := (diff.Pair{Left: left, Right: right}).Compare(b.Context, automata.Lasso{Prefix: word}, len(word)); tally.First >= 0 {
				first = min(first, tally.First)
			}
		}
		if least <= first && first <= sampledLength || b.Context.Err() != nil {
			return left, right
		}
	}
}

// disguised leaves threshold cells as they are, since a circuit needs finitely many states.
func disguised(r randmodel.Source, n *nets.Network) *nets.Network {
	disguises := randmodel.HiddenDisguises()
	disguises.Soften = false
	return randmodel.Disguise(r, n, disguises)
}

func constantSum(numerator, denominator int) nets.Sum {
	return nets.NewSum(nil, nil, big.NewRat(int64(numerator), int64(denominator)))
}

// substituted returns a sum with other sums in place of its inputs and cells.
func substituted(sum nets.Sum, input, cell func(int) nets.Sum) nets.Sum {
	parts := []nets.Sum{{Bias: sum.Bias}}
	for _, term := range sum.Inputs {
		parts = append(parts, input(term.From).Times(term.Weight))
	}
	for _, term := range sum.Cells {
		parts = append(parts, cell(term.From).Times(term.Weight))
	}
	return nets.Total(parts...)
}

func inputSum(input int) nets.Sum { return nets.InputSums(input + 1)[input] }

func cellsFrom(first int) func(int) nets.Sum {
	return func(cell int) nets.Sum { return nets.CellSum(first + cell) }
}

// assembled names cells that are in order of their kinds, and makes a network of them.
func assembled(inputs int, cells []nets.Cell) *nets.Network {
	n := &nets.Network{Inputs: randmodel.Names("u", inputs), Cells: cells}
	for i, name := range slices.Concat(randmodel.Names("c", n.Hidden()), randmodel.Names("y", n.Count(nets.Output))) {
		n.Cells[i].Name = name
	}
	return withLanguage(n)
}

// lateInputs puts a register before each input of a Boolean network.
func lateInputs(n *nets.Network) *nets.Network {
	var cells []nets.Cell
	for input := range n.Inputs {
		cells = append(cells, nets.Cell{Kind: nets.Threshold, Sum: inputSum(input)})
	}
	for _, cell := range n.Cells {
		cells = append(cells, nets.Cell{Kind: cell.Kind, Sum: substituted(cell.Sum, nets.CellSum, cellsFrom(len(n.Inputs)))})
	}
	return assembled(len(n.Inputs), cells)
}

// lateOutputs is lateInputs with the registers moved to the outputs, so its cells are a step ahead.
func lateOutputs(n *nets.Network) *nets.Network {
	var cells []nets.Cell
	for _, cell := range n.Cells {
		ahead := nets.Cell{Kind: nets.Threshold, Sum: cell.Sum}
		if one := big.NewRat(1, 1); cell.Sum.Bias.Cmp(one) >= 0 {
			ahead.Initial = one
		}
		cells = append(cells, ahead)
	}
	for output := n.Hidden(); output < len(n.Cells); output++ {
		cells = append(cells, nets.Cell{Kind: nets.Output, Sum: nets.CellSum(output)})
	}
	return assembled(len(n.Inputs), cells)
}

// splitByCases replaces one hidden cell in four of a Boolean network by the total of two: one that fires
// only with some input, and one only without it.
func splitByCases(r randmodel.Source, n *nets.Network) *nets.Network {
	var cells []nets.Cell
	values := make([]nets.Sum, len(n.Cells))
	for i, cell := range n.Cells {
		values[i] = nets.CellSum(len(cells))
		if cell.Kind == nets.Output || !randmodel.OneIn(r, 4) {
			cells = append(cells, cell)
			continue
		}
		const veto = 32 // more than any sum
		with := inputSum(r.IntN(len(n.Inputs))).Times(big.NewRat(veto, 1))
		values[i] = nets.Total(values[i], nets.CellSum(len(cells)+1))
		cells = append(cells,
			nets.Cell{Kind: cell.Kind, Sum: nets.Total(cell.Sum, with, constantSum(-veto, 1))},
			nets.Cell{Kind: cell.Kind, Sum: nets.Total(cell.Sum, with.Times(big.NewRat(-1, 1)))})
	}
	for i := range cells {
		cells[i].Sum = substituted(cells[i].Sum, inputSum, func(cell int) nets.Sum { return values[cell] })
	}
	return assembled(len(n.Inputs), cells)
}

// filterBits is the precision of a filter: its taps count in units of 2^−filterBits.
const filterBits = 8

// randomTaps draws taps that add up to a little less than 1.
func randomTaps(r randmodel.Source, count int) []int {
	taps := make([]int, count)
	mean := (1<<filterBits - 2) / count
	for i := range taps {
		taps[i] = randmodel.Between(r, mean/2, mean)
	}
	return taps
}

func tapWeight(tap int) *big.Rat { return big.NewRat(int64(tap), 1<<filterBits) }

// filterOutput fires when a filter's sum reaches 3/8.
func filterOutput(sum nets.Sum) nets.Cell {
	return nets.Cell{Kind: nets.Output, Sum: nets.Total(sum, constantSum(5, 8))}
}

// directFilter keeps its last inputs, and weighs them all at once.
func directFilter(taps []int) *nets.Network {
	var cells []nets.Cell
	var weighed []nets.Sum
	source := inputSum(0)
	for i, tap := range taps {
		cells, source = append(cells, nets.Cell{Kind: nets.Threshold, Sum: source}), nets.CellSum(i)
		weighed = append(weighed, source.Times(tapWeight(tap)))
	}
	return assembled(1, append(cells, filterOutput(nets.Total(weighed...))))
}

// transposedFilter passes partial sums along a chain of fixed-point cells.
func transposedFilter(taps []int) *nets.Network {
	var cells []nets.Cell
	partial := nets.Total()
	for _, tap := range slices.Backward(taps) {
		cells = append(cells, nets.Cell{Kind: nets.Sigmoid, Sum: nets.Total(partial, inputSum(0).Times(tapWeight(tap)))})
		partial = nets.CellSum(len(cells) - 1)
	}
	return assembled(1, append(cells, filterOutput(partial))).WithPrecision(filterBits)
}

// moore is a state machine with one input and one output, which starts in state 0.
type moore []mooreState

type mooreState struct {
	next  [2]int
	fires bool
}

// randomMoore draws a machine whose states lie on a ring, so that all are reached.
func randomMoore(r randmodel.Source, states int) moore {
	m := make(moore, states)
	for i := range m {
		m[i] = mooreState{[2]int{r.IntN(states), r.IntN(states)}, randmodel.OneIn(r, 3)}
		m[i].next[r.IntN(2)] = (i + 1) % states
	}
	return m
}

// unfolded has two copies of each state, and each edge leads to either.
func (m moore) unfolded(r randmodel.Source) moore {
	twice := slices.Concat(m, m)
	for i := range twice {
		for bit := range 2 {
			twice[i].next[bit] += len(m) * r.IntN(2)
		}
	}
	return twice
}

// network has a cell for each edge, which fires when it was just taken, and one for the start.
func (m moore) network() *nets.Network {
	in := make([]nets.Sum, len(m))
	for i := range in {
		in[i] = nets.Total()
	}
	in[0] = nets.CellSum(2 * len(m))
	for edge := range 2 * len(m) {
		target := m[edge/2].next[edge%2]
		in[target] = nets.Total(in[target], nets.CellSum(edge))
	}
	var cells []nets.Cell
	firing := nets.Total()
	for i, state := range m {
		cells = append(cells,
			nets.Cell{Kind: nets.Threshold, Sum: nets.Total(in[i], inputSum(0).Times(big.NewRat(-1, 1)))},
			nets.Cell{Kind: nets.Threshold, Sum: nets.Total(in[i], inputSum(0), constantSum(-1, 1))})
		if state.fires {
			firing = nets.Total(firing, in[i])
		}
	}
	start := nets.Cell{Kind: nets.Threshold, Sum: nets.Total(), Initial: big.NewRat(1, 1)}
	return assembled(1, append(cells, start, nets.Cell{Kind: nets.Output, Sum: firing}))
}

// eitherAlone runs two networks made by withLanguage side by side, and accepts if just one of them does.
// If both have sigmoid cells, they round alike.
func eitherAlone(left, right *nets.Network) *nets.Network {
	pair, places := [2]*nets.Network{left, right}, [2]map[int]int{{}, {}}
	var cells []nets.Cell
	for _, kind := range []nets.Kind{nets.Sigmoid, nets.Threshold, nets.Output} {
		for side, n := range pair {
			for i, cell := range n.Cells {
				if cell.Kind == kind {
					places[side][i], cells = len(cells), append(cells, cell)
				}
			}
		}
	}
	for side, n := range pair {
		for i, cell := range n.Cells {
			cells[places[side][i]].Sum = substituted(cell.Sum, inputSum, func(from int) nets.Sum { return nets.CellSum(places[side][from]) })
		}
	}
	both := assembled(len(left.Inputs), cells)
	*both.Meaningful = automata.FormulaCondition(automata.Xor(automata.Var(0), automata.Var(1)), []automata.Formula{automata.Var(0), automata.Var(left.Count(nets.Output))})
	both.Rounded, both.Precision = left.Rounded || right.Rounded, max(left.Precision, right.Precision)
	return both
}
