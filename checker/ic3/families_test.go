package ic3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// draft is a network with one output, under construction.
type draft struct {
	inputs             int
	sigmoid, threshold []string
	precision          int
}

func (d *draft) cell(format string, args ...any) {
	d.threshold = append(d.threshold, fmt.Sprintf(format, args...))
}

func (d *draft) network(t testing.TB, output string) *nets.Network {
	text := fmt.Sprintf("kind: network\ninputs: [%s]\nthreshold: {%s}\noutputs: {y: %s}\nmeaningful: Inf(y) & Inf(!y)\n",
		strings.Join(randmodel.Names("u", d.inputs), ", "), strings.Join(d.threshold, ", "), output)
	if d.precision > 0 {
		text += fmt.Sprintf("sigmoid: {%s}\nprecision: %d\n", strings.Join(d.sigmoid, ", "), d.precision)
	}
	return modeltest.Network(t, text)
}

func total(stem string, count int) string { return strings.Join(randmodel.Names(stem, count), " + ") }

// ticking begins a network whose cell tick fires when all inputs do, or else as a tangle of cells says.
func ticking(inputs, tangle int) *draft {
	d, r := &draft{inputs: inputs}, randmodel.Seeded(7)
	for i := range tangle {
		d.cell("s%d: s%d - s%d + s%d + u%d - u%d", i, (i+1)%tangle, r.IntN(tangle), r.IntN(tangle), r.IntN(inputs), r.IntN(inputs))
	}
	if tangle > 0 {
		d.cell("tick: s0 - s1 + u0")
	} else {
		d.cell("tick: %s - %d", total("u", inputs), inputs-1)
	}
	return d
}

// binaryCounter fires while the ticks are −1 modulo 2^bits. Bit i is the difference of two cells: whether
// the bit or its carry was set, and whether both were.
func binaryCounter(t testing.TB, d *draft, bits int) *nets.Network {
	lower := "0"
	for i := range bits {
		d.cell("or%d: %d*(or%d - and%d) + tick + %s - %d", i, i+1, i, i, lower, i)
		lower += fmt.Sprintf(" + or%d - and%d", i, i)
		d.cell("and%d: tick + %s - %d", i, lower, i+1)
	}
	return d.network(t, fmt.Sprintf("%s - %d", lower, bits-1))
}

// oneHotCounter fires while the ticks are −1 modulo size. A place is the sum of two cells, for having
// stayed and having come; place 0 is kept negated.
func oneHotCounter(t testing.TB, d *draft, size int) *nets.Network {
	place := func(i int) string {
		if i%size == 0 {
			return "(1 - left + came0)"
		}
		return fmt.Sprintf("(stayed%d + came%d)", i%size, i%size)
	}
	d.cell("left: 1 - %s + tick", place(0))
	for i := range size {
		if d.cell("came%d: %s + tick - 1", i, place(i+size-1)); i > 0 {
			d.cell("stayed%d: %s - tick", i, place(i))
		}
	}
	return d.network(t, place(size-1))
}

// window begins a network with the last inputs in r0, r1, ….
func window(length int) *draft {
	d := &draft{inputs: 1}
	d.cell("r0: u0")
	for i := 1; i < length; i++ {
		d.cell("r%d: r%d", i, i-1)
	}
	return d
}

// countedParity is the parity of a window, from the alternating sum of "at least k are set".
func countedParity(t testing.TB, length int) *nets.Network {
	d, sum := window(length), "0"
	for k := 1; k <= length; k++ {
		d.cell("least%d: %s - %d", k, total("r", length), k-1)
		sum += fmt.Sprintf(" %c least%d", "-+"[k%2], k)
	}
	return d.network(t, sum)
}

// chainedParity is the same with no window: stage i holds the parity of the last i+1 inputs.
func chainedParity(t testing.TB, length int) *nets.Network {
	d, stage := &draft{inputs: 1}, "0"
	for i := range length {
		d.cell("or%d: %s + u0", i, stage)
		d.cell("and%d: %s + u0 - 1", i, stage)
		stage = fmt.Sprintf("or%d - and%d", i, i)
	}
	d.cell("late: %s", stage)
	return d.network(t, "late")
}

func summedMajority(t testing.TB, length int) *nets.Network {
	return window(length).network(t, fmt.Sprintf("%s - %d", total("r", length), length/2))
}

// trackedMajority keeps the window's count in unary, and moves it as bits enter and leave.
func trackedMajority(t testing.TB, length int) *nets.Network {
	d := window(length)
	for k := range length {
		d.cell("over%d: %s + u0 - r%d - %d", k, total("over", length), length-1, k)
	}
	return d.network(t, fmt.Sprintf("over%d", length/2))
}

// mirroredShift delays its input through cells that each negate the one before.
func mirroredShift(t testing.TB, length int) *nets.Network {
	d := &draft{inputs: 1}
	d.cell("r0: u0")
	d.cell("on0: 1")
	for i := 1; i < length; i++ {
		d.cell("on%d: on%d", i, i-1)
		d.cell("r%d: on%d - r%d", i, i-1, i-1)
	}
	return d.network(t, fmt.Sprintf("on%d - r%d", length-1, length-1))
}

// leaky is a ring of rounded cells. If doubled, each has a twin that takes half of its outgoing weight.
func leaky(t testing.TB, cells, precision int, doubled bool) *nets.Network {
	d := &draft{inputs: 2, precision: precision}
	read := func(i int) string {
		if doubled {
			return fmt.Sprintf("(x%d + twin%d)/2", i%cells, i%cells)
		}
		return fmt.Sprintf("x%d", i%cells)
	}
	for i := range cells {
		sum := fmt.Sprintf("5/8*%s - 3/8*%s + 3/10*u%d + 1/8", read(i+1), read(i+3), i%2)
		if d.sigmoid = append(d.sigmoid, fmt.Sprintf("x%d: %s", i, sum)); doubled {
			d.sigmoid = append([]string{fmt.Sprintf("twin%d: %s", i, sum)}, d.sigmoid...)
		}
	}
	return d.network(t, fmt.Sprintf("2*%s + %s", read(0), read(1)))
}

// filter halves its way along a chain, so that bits beyond its length are never needed.
func filter(t testing.TB, length, precision int) *nets.Network {
	d := &draft{inputs: 3, precision: precision, sigmoid: []string{"x0: u0/2"}}
	for i := 1; i < length; i++ {
		d.sigmoid = append(d.sigmoid, fmt.Sprintf("x%d: x%d/2 + u%d/2", i, i-1, i%3))
	}
	return d.network(t, fmt.Sprintf("x%d + x%d", length-1, length/2))
}

type pair struct {
	name        string
	left, right *nets.Network
}

// equalPairs have the same outputs at every time.
func equalPairs(t testing.TB) []pair {
	counters := func(name string, inputs, tangle, bits int) pair {
		return pair{name, binaryCounter(t, ticking(inputs, tangle), bits), oneHotCounter(t, ticking(inputs, tangle), 1<<bits)}
	}
	return []pair{
		counters("counter8", 1, 0, 3), counters("counter16", 1, 0, 4), counters("counter32", 1, 0, 5), counters("counter64", 1, 0, 6),
		counters("counter64-40inputs", 40, 0, 6), counters("counter16-shared100", 20, 100, 4), counters("counter64-shared100", 20, 100, 6),
		{"shift30", window(30).network(t, "r29"), mirroredShift(t, 30)},
		{"shift60", window(60).network(t, "r59"), mirroredShift(t, 60)},
		{"parity15", countedParity(t, 15), chainedParity(t, 15)},
		{"parity30", countedParity(t, 30), chainedParity(t, 30)},
		{"majority15", summedMajority(t, 15), trackedMajority(t, 15)},
		{"majority31", summedMajority(t, 31), trackedMajority(t, 31)},
		{"rounded-doubled", leaky(t, 10, 8, false), leaky(t, 10, 8, true)},
		{"precision12-16", filter(t, 12, 12), filter(t, 12, 16)},
	}
}
