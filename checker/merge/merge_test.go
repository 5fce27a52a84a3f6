package merge_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
)

func difference(left, right *nets.Network) *query.Query {
	return pairs.Difference(pairs.Language(left), pairs.Language(right))
}

func proves(t testing.TB, q *query.Query) bool {
	search := &query.Search{Query: q}
	if err := merge.Search(t.Context(), search); (err == nil) != search.Findings().Proved {
		t.Fatalf("got %+v with the error %v", search.Findings(), err)
	}
	return search.Findings().Proved
}

func sameOutputs(t testing.TB, left, right *nets.Network) bool {
	proved, _, _ := merge.SameOutputs(t.Context(), left, right)
	return proved
}

func allDisguises() randmodel.Disguises {
	options := randmodel.HiddenDisguises()
	options.Delay, options.MixOutputs = 3, true
	return options
}

func TestKnownPairs(t *testing.T) {
	for _, c := range []struct {
		left, right       string
		language, outputs bool
	}{
		{"leaky", "leaky-halved", true, true},
		{"boolean-60", "boolean-60-disguised", true, false},
		{"sigmoid-12", "sigmoid-12-disguised", true, false},
		{"leaky-8bit", "leaky-8bit", true, true},
		{"leaky", "leaky-8bit", false, false},
		{"near-a", "near-b", false, false},
	} {
		left, right := modeltest.Network(t, "nets/"+c.left+".yaml"), modeltest.Network(t, "nets/"+c.right+".yaml")
		if language, outputs := proves(t, difference(left, right)), sameOutputs(t, left, right); language != c.language || outputs != c.outputs {
			t.Errorf("%s and %s: language %v, outputs %v", c.left, c.right, language, outputs)
		}
	}
}

func TestWhatTheActivationsPreserve(t *testing.T) {
	const (
		leaky    = "sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}"
		mirrored = "sigmoid: {x: x/2 - u/2 + 1/2}, initial: {x: 1}, outputs: {y: 3/2 - 3/2*x}"
		thirds   = "sigmoid: {x: x/3 + 2/3*u}, outputs: {y: 3/2*x}, precision: 3"
	)
	for _, c := range []struct {
		name, left, right string
		same              bool
	}{
		{"a mirror", leaky, mirrored, true},
		{"a mirror that meets halves", leaky + ", precision: 2", mirrored + ", precision: 2", false},
		{"a mirror that meets no halves", thirds, "sigmoid: {x: x/3 - 2/3*u + 2/3}, initial: {x: 1}, outputs: {y: 3/2 - 3/2*x}, precision: 3", true},
		{"other grids", leaky + ", precision: 1", leaky + ", precision: 3", false},
		{"a very fine grid", leaky + ", precision: 4096", leaky + ", precision: 4096", true},
		{"half of a cell that saturates at 1", "sigmoid: {x: 3/4*x + 3/4*u}, outputs: {y: 3/2*x}", "sigmoid: {x: 3/4*x + 3/8*u}, outputs: {y: 3*x}", false},
		{"an offset of a cell that saturates at 0", "sigmoid: {x: x/2 + u/2 - v/4}, outputs: {y: 2*x}",
			"sigmoid: {x: x/2 + u/4 - v/8 + 1/8}, initial: {x: 1/4}, outputs: {y: 4*x - 1}", false},
		{"half of a rounded cell", "sigmoid: {x: u/4}, outputs: {y: 2*x}, precision: 1", "sigmoid: {x: u/8}, outputs: {y: 4*x}, precision: 1", false},
		{"half of a cell that another's range keeps from saturating",
			"sigmoid: {x: x/4 + u/8, z: 2*x + z/2}, outputs: {y: 3*z}", "sigmoid: {x: x/4 + u/8, z: x + z/2}, outputs: {y: 6*z}", true},
		{"half of a cell that nears 1 forever",
			"sigmoid: {x: x/2 + u/4, z: 2*x}, outputs: {y: 3/2*z}", "sigmoid: {x: x/2 + u/4, z: x}, outputs: {y: 3*z}", true},
		{"at least, and not at most", "sigmoid: {x: x/2 + u/2}, threshold: {h: 2*x}, outputs: {y: h}",
			"sigmoid: {x: x/2 + u/2}, threshold: {h: 2 - 2*x}, initial: {h: 1}, outputs: {y: 1 - h}", false},
		{"a sigmoid that holds bits", "threshold: {h: h + u - v}, outputs: {y: h}", "sigmoid: {h: 3/2*h + 5/4*u - 3/2*v}, outputs: {y: h}", true},
		{"a sigmoid that holds a half", "threshold: {h: u/2 + v/2}, outputs: {y: 2*h}", "sigmoid: {h: u/2 + v/2}, outputs: {y: 2*h}", false},
		{"another start", "outputs: {y: u}", "outputs: {y: u}, initial: {y: 1}", false},
	} {
		network := func(cells string) *nets.Network {
			return modeltest.Network(t, "{kind: network, inputs: [u, v], "+cells+"}")
		}
		left, right, part := network(c.left), network(c.right), false
		for seed := range uint64(30) {
			part = part || partOnARun(randmodel.Seeded(seed), left, right)
		}
		if proved := sameOutputs(t, left, right); proved != c.same || part == c.same {
			t.Errorf("%s: proved %v, and the outputs part: %v", c.name, proved, part)
		}
	}
}

func TestDisguisedCopiesAreProved(t *testing.T) {
	for seed := range uint64(450) {
		r := randmodel.Seeded(seed)
		shape := randmodel.AnyNetworkShape(r, randmodel.Between(r, 1, 6), []int{4, 20, 100}[seed%3])
		shape.Outputs, shape.FanIn = randmodel.Between(r, 1, 5), []int{1, 2, 3, 5, 8, 20}[r.IntN(6)]
		n := randmodel.Network(r, shape)
		if hidden := randmodel.Disguise(r, n, randmodel.HiddenDisguises()); !sameOutputs(t, n, hidden) || partOnARun(r, n, hidden) {
			t.Errorf("seed %d, %+v: the outputs are not the same", seed, shape)
		}
		if !proves(t, difference(n, randmodel.Disguise(r, n, allDisguises()))) {
			t.Errorf("seed %d, %+v: the language is not proved", seed, shape)
		}
	}
}

func compiled(t testing.TB, states int) *nets.Network {
	shape := randmodel.MachineShape{Inputs: 2, States: states, Tapes: 2, Symbols: 3, Rules: 4}
	n, _, err := theorem1.ToNetwork(randmodel.Machine(randmodel.Seeded(1), shape))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestACompiledNetworkIsItsDisguise(t *testing.T) {
	n := compiled(t, 200)
	if !proves(t, difference(n, randmodel.Disguise(randmodel.Seeded(1), n, allDisguises()))) {
		t.Error("not proved")
	}
}

func partOnARun(r randmodel.Source, left, right *nets.Network) bool {
	a, b := left.Begin(), right.Begin()
	for _, letter := range randmodel.Word(r, len(left.Inputs), 60) {
		if a.Outputs() != b.Outputs() {
			return true
		}
		a.Step(letter)
		b.Step(letter)
	}
	return false
}

// mutated changes one weight, start, atom or delay.
func mutated(r randmodel.Source, n *nets.Network) *nets.Network {
	changed := *n
	changed.Cells = slices.Clone(n.Cells)
	cell := &changed.Cells[r.IntN(len(n.Cells))]
	switch r.IntN(5) {
	case 0:
		return pairs.Nudged(r, n)
	case 1:
		extra := nets.Term{From: r.IntN(len(n.Cells)), Weight: big.NewRat(int64(2*r.IntN(2)-1), 1<<r.IntN(4))}
		cell.Sum = nets.Total(cell.Sum, nets.NewSum(nil, []nets.Term{extra}, nil))
	case 2:
		cell.Initial = new(big.Rat).Sub(big.NewRat(1, 1), cell.Start())
	case 3:
		atoms := slices.Clone(n.Meaningful.Atoms)
		atoms[r.IntN(len(atoms))] = randmodel.Formula(r, n.Count(nets.Output), 1)
		meaningful := automata.FormulaCondition(n.Meaningful.AsFormula(), atoms)
		changed.Meaningful = &meaningful
	case 4:
		if output := &changed.Cells[len(n.Cells)-1]; len(output.Sum.Cells) > 0 {
			output.Sum = n.Cells[output.Sum.Cells[0].From].Sum
		}
	}
	return &changed
}

func TestNearCopiesAreProvedOnlyIfTheyAgree(t *testing.T) {
	var proved, different, parting int
	for seed := range uint64(1200) {
		r := randmodel.Seeded(seed)
		n := randmodel.Network(r, randmodel.AnyNetworkShape(r, 1, 4))
		hidden := mutated(r, randmodel.Disguise(r, n, randmodel.HiddenDisguises()))
		if partOnARun(r, n, hidden) {
			if parting++; sameOutputs(t, n, hidden) {
				t.Fatalf("seed %d: outputs that part are proved the same", seed)
			}
		}
		near := mutated(r, randmodel.Disguise(r, n, allDisguises()))
		size, _ := pairs.SmallestDifference(t.Context(), pairs.Language(n), pairs.Language(near), 3)
		differs := size > 0
		if !differs && (n.Rounded || n.Count(nets.Sigmoid)+near.Count(nets.Sigmoid) == 0) {
			search := &query.Search{Query: difference(n, near)}
			if err := product.Search(t.Context(), search); err != nil {
				t.Fatal(err)
			}
			differs = !search.Findings().Proved
		}
		if differs {
			different++
		}
		if proves(t, difference(n, near)) {
			if proved++; differs {
				t.Fatalf("seed %d: different languages are proved equal", seed)
			}
		}
	}
	if t.Log(proved, different, parting); min(proved, different, parting) < 50 {
		t.Errorf("too few telling cases: %d proved, %d different, %d parting", proved, different, parting)
	}
}

// monitored puts cells and an output y on top of a core, whose outputs become the cells p and q.
func monitored(t testing.TB, core *nets.Network, cells, y, meaningful string) *nets.Network {
	bare := *core
	bare.Meaningful = nil
	text, outputs, _ := strings.Cut(bare.String(), "outputs:\n")
	if !strings.Contains(text, "threshold:") {
		text += "threshold:\n"
	}
	for cell := range strings.SplitSeq(cells, ", ") {
		text += "  " + cell + "\n"
	}
	return modeltest.Network(t, text+outputs+"outputs: {y: "+y+"}\nmeaningful: "+meaningful)
}

func TestMonitorsOnASharedCore(t *testing.T) {
	const (
		// Both say whether p has fired an odd number of times.
		twoCells  = "on: p - on - stay, stay: on + stay - p"
		fourCells = "rise: p - rise - high, high: rise + high - p, fall: 1/2*p + 1/2*rise + 1/2*high, low: 1 - p - rise - high"
	)
	for _, name := range []string{"boolean-60", "sigmoid-12"} {
		core := modeltest.Network(t, "nets/"+name+".yaml")
		left := monitored(t, core, twoCells+", was: p", "on + stay", "Inf(y) & Inf(!y)")
		for _, c := range []struct {
			cells, y, meaningful string
			language, outputs    bool
		}{
			{fourCells + ", begun: 1", "begun - fall - low", "Inf(y) & Inf(!y)", true, true},
			{"idle: 0", "p", "Inf(y)", true, false},
			{"idle: 0", "q", "Inf(y)", false, false},
			{"idle: 0", "p", "Inf(y) & Inf(!y)", false, false},
			{fourCells + ", begun: 1", "begun - low", "Inf(y) & Fin(!y)", false, false},
		} {
			right := randmodel.Disguise(randmodel.Seeded(1), monitored(t, core, c.cells, c.y, c.meaningful), randmodel.HiddenDisguises())
			if language, outputs := proves(t, difference(left, right)), sameOutputs(t, left, right); language != c.language || outputs != c.outputs {
				t.Errorf("%s, %+v: language %v, outputs %v", name, c, language, outputs)
			}
		}
	}
}

func TestOtherGoalsAndWires(t *testing.T) {
	network := func(inputs, meaningful string) *nets.Network {
		return modeltest.Network(t, "{kind: network, inputs: "+inputs+", sigmoid: {x: x/2 + u/2 - v/4}, outputs: {y: 3/2*x}, meaningful: "+meaningful+"}")
	}
	q := difference(network("[u, v]", "Fin(!y)"), network("[v, u]", "Inf(y)"))
	implication := automata.And(automata.Var(0), automata.Not(automata.Var(1)))
	if q.Goal = implication; proves(t, q) {
		t.Error("crossed inputs are proved")
	}
	if q.Sides[1].Wires = []int{1, 0}; !proves(t, q) {
		t.Error("the implication is not proved")
	}
	if q.Goal = automata.And(automata.Var(1), automata.Not(automata.Var(0))); proves(t, q) {
		t.Error("its converse is proved")
	}
	machine := checker.Machine(randmodel.Machine(randmodel.Seeded(1), randmodel.MachineShape{Inputs: 2, States: 1, Rules: 2}))
	q.Sides = slices.Insert(q.Sides, 0, query.Side{Model: machine, Wires: []int{0, 1}})
	if q.Goal = automata.And(automata.Var(0), automata.Var(1), automata.Not(automata.Var(2))); !proves(t, q) {
		t.Error("the implication is not proved under an assumption")
	}
	if q.Goal = automata.Xor(automata.Var(0), automata.Var(1)); proves(t, q) {
		t.Error("a network is proved equal to a machine")
	}
}

func TestItObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	n := modeltest.Network(t, "nets/leaky.yaml")
	if proved, _, err := merge.SameOutputs(ctx, n, n); proved || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", proved, err)
	}
}

func BenchmarkSearch(b *testing.B) {
	run := func(name string, left, right *nets.Network, want bool) {
		b.Run(fmt.Sprint(name, "-", len(left.Cells)), func(b *testing.B) {
			for q := difference(left, right); b.Loop(); {
				if proves(b, q) != want {
					b.Fatal("wrong answer")
				}
			}
		})
	}
	r := randmodel.Seeded(1)
	for left, right := range map[string]string{"leaky": "halved", "boolean-60": "disguised", "sigmoid-12": "disguised"} {
		run(left, modeltest.Network(b, "nets/"+left+".yaml"), modeltest.Network(b, "nets/"+left+"-"+right+".yaml"), true)
	}
	for _, cells := range []int{10, 50, 200, 1000} {
		shape := randmodel.NetworkShape{Inputs: 6, Threshold: cells, Outputs: 2, FanIn: 5, Denominator: 1, Spread: 9}
		n := randmodel.Network(r, shape)
		run("threshold", n, randmodel.Disguise(r, n, allDisguises()), true)
	}
	for name, fanIn := range map[string]int{"sigmoid": 4, "dense": 0} {
		n := randmodel.Network(r, randmodel.NetworkShape{Inputs: 2, Sigmoid: 100, Outputs: 2, FanIn: fanIn, Denominator: 8, Spread: 5})
		run(name, n, randmodel.Disguise(r, n, allDisguises()), true)
	}
	shape := randmodel.NetworkShape{Inputs: 2, Sigmoid: 5, Threshold: 5, Outputs: 2, FanIn: 3, Denominator: 4, Spread: 5}
	left, right := randmodel.Network(r, shape), randmodel.Network(r, shape)
	left.Meaningful = modeltest.Network(b, "nets/leaky.yaml").Meaningful
	right.Meaningful = left.Meaningful
	run("unrelated", left, right, false)
	chain := &nets.Network{Inputs: left.Inputs, Meaningful: left.Meaningful}
	var links []nets.Term
	for link := range 20000 {
		sum := nets.NewSum([]nets.Term{{Weight: big.NewRat(1, 1)}}, nil, nil)
		if link > 0 {
			sum = nets.NewSum(nil, links[link-1:], nil)
		}
		chain.Cells, links = append(chain.Cells, nets.Cell{Sum: sum}), append(links, nets.Term{From: link, Weight: big.NewRat(1, 1)})
	}
	chain.Cells = append(chain.Cells, nets.Cell{Kind: nets.Output, Sum: nets.NewSum(nil, links, nil)})
	run("chain", chain, chain, true)
	for _, cells := range []int{16, 30} {
		shape := randmodel.NetworkShape{Inputs: 2, Threshold: cells, Outputs: 1, Denominator: 1, Spread: 9}
		left, right := randmodel.Network(r, shape), randmodel.Network(r, shape)
		left.Meaningful, right.Meaningful = chain.Meaningful, chain.Meaningful
		run("unrelated-dense", left, right, false)
	}
	n := compiled(b, 4000)
	run("compiled", n, randmodel.Disguise(r, n, randmodel.Disguises{}), true)
}
