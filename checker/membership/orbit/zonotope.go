package orbit

// A network can contract although the sizes of its weights do not, as in a damped rotation. Boxes
// then grow at every step, because each is a box around a sheared one (Moore's wrapping effect). A
// zonotope keeps the shear (Kühn 1998). A cell that saturates on part of it is replaced by a line and
// an error (Singh et al. 2018). A step costs a word product for each weight and generator.

import (
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// No word overflows: a form's whole weights add up to about 2^formBits at most, and a step starts
// with every cell's |centre| + radius at most mostReach, so all sums stay below 2^62.
const (
	shapeBits       = 32
	shapeUnit int64 = 1 << shapeBits
	mostReach       = 2 * shapeUnit
	formBits        = 28
	// leastPlaces is the fewest binary places of a weight that are of use. It keeps sums below 2^49.
	leastPlaces = 13
	slopeBits   = 8
	// toBox shifts a number from the units of a zonotope to those of a box.
	toBox = nets.BoxBits - shapeBits
	// maxShapeCells keeps a zonotope within about 13 megabytes.
	maxShapeCells     = 256
	generatorsPerCell = 12
	// hastySteps is how long a zonotope is kept coarse, which suffices where it shrinks fast.
	hastySteps = 32
)

// form is a cell's sum with each number multiplied by 2^places and rounded down.
type form struct {
	cells, inputs []formTerm
	bias          int64
	places        uint
	// slack bounds what that rounding does to the sum of a true state, whose values are in [0, 1].
	slack int64
	// noise bounds what the network's own rounding adds to the cell.
	noise   int64
	sigmoid bool
}

type formTerm struct {
	from   int
	weight int64
}

// newForms returns nil if the network or one of its weights is too large.
func newForms(n *nets.Network) []form {
	if len(n.Cells) > maxShapeCells {
		return nil
	}
	forms := make([]form, len(n.Cells))
	for i := range forms {
		f, sum := &forms[i], n.Cells[i].Sum
		denominator := sum.Denominator()
		size := new(big.Int).Abs(nets.Scaled(sum.Bias, denominator))
		for _, term := range slices.Concat(sum.Cells, sum.Inputs) {
			size.Add(size, new(big.Int).Abs(nets.Scaled(term.Weight, denominator)))
		}
		places := formBits - size.Quo(size, denominator).BitLen()
		if places < leastPlaces {
			return nil
		}
		cut := func(weight *big.Rat) int64 {
			whole, rest := new(big.Int).DivMod(new(big.Int).Lsh(weight.Num(), uint(places)), weight.Denom(), new(big.Int))
			f.slack += int64(rest.Sign()) << (shapeBits - places)
			return whole.Int64()
		}
		for _, term := range sum.Cells {
			f.cells = append(f.cells, formTerm{term.From, cut(term.Weight)})
		}
		for _, term := range sum.Inputs {
			f.inputs = append(f.inputs, formTerm{term.From, cut(term.Weight)})
		}
		f.bias, f.places, f.sigmoid = cut(sum.Bias), uint(places), n.Cells[i].Kind == nets.Sigmoid
		if n.Rounded {
			f.noise = max(shapeUnit/2>>n.Precision, 1)
		}
	}
	return forms
}

// extent is one cell of a zonotope: centre + Σ δₖ·generators[k] + ε·loose, where each δₖ in [−1, 1] is
// common to all cells and ε in [−1, 1] is the cell's own.
type extent struct {
	centre, loose int64
	// radius is at least loose plus the sizes of the generators.
	radius int64
	// generators is empty if all are 0.
	generators []int64
}

// zonotope is a set of states, for one goroutine.
type zonotope struct {
	forms       []form
	cells, next []extent
	// sizes has an entry for each generator.
	sizes []int64
	// hull is a box around the set, and widest the largest radius.
	hull   nets.Box
	widest int64
	steps  int
}

func newZonotope(forms []form) *zonotope {
	return &zonotope{forms: forms, cells: make([]extent, len(forms)), next: make([]extent, len(forms)), hull: make(nets.Box, len(forms))}
}

func abs(number int64) int64 { return max(number, -number) }

// load makes the set a box, and hull that box rounded outward.
func (z *zonotope) load(box nets.Box) {
	z.sizes, z.steps = z.sizes[:0], 0
	for i, v := range box {
		low, high := v.Low>>toBox, -(-v.High >> toBox)
		centre := (low + high) / 2
		z.cells[i] = extent{centre, high - centre, high - centre, z.cells[i].generators[:0]}
	}
	z.measure()
}

// measure sets hull and widest, and reports whether the set is small enough to step.
func (z *zonotope) measure() bool {
	z.widest = 0
	for i := range z.cells {
		c := &z.cells[i]
		if abs(c.centre)+c.radius > mostReach {
			return false
		}
		z.widest = max(z.widest, c.radius)
		z.hull[i] = nets.Interval{Low: clamp(c.centre-c.radius) << toBox, High: clamp(c.centre+c.radius) << toBox}
	}
	return true
}

func clamp(sum int64) int64 { return min(max(sum, 0), shapeUnit) }

// step makes the set hold the successor of each true state in it. If it fails, the set has grown too
// large and must be loaded again.
func (z *zonotope) step(letter automata.Letter) bool {
	z.regroup()
	for i := range z.forms {
		z.stepCell(&z.forms[i], &z.next[i], letter)
	}
	z.cells, z.next = z.next, z.cells
	return z.measure()
}

func (z *zonotope) stepCell(f *form, next *extent, letter automata.Letter) {
	centre, loose, radius := f.bias<<shapeBits, int64(0), int64(0)
	for _, term := range f.inputs {
		if letter.Has(term.from) {
			centre += term.weight << shapeBits
		}
	}
	for _, term := range f.cells {
		c, size := &z.cells[term.from], abs(term.weight)
		centre, loose, radius = centre+term.weight*c.centre, loose+size*c.loose, radius+size*c.radius
	}
	places := f.places & 63
	slack := f.slack + min(centre&(1<<places-1), 1)
	next.centre, next.loose, next.radius = centre>>places, slack-(-loose>>places), slack-(-radius>>places)
	next.generators = next.generators[:0]
	if f.saturate(next) {
		return
	}
	if radius > loose {
		sums := slices.Grow(next.generators, len(z.sizes))[:len(z.sizes)]
		clear(sums)
		for _, term := range f.cells {
			from := z.cells[term.from].generators
			for k, into := 0, sums[:len(from)]; k < len(from); k++ {
				into[k] += term.weight * from[k]
			}
		}
		next.generators = sums
		next.scale(1, places)
		if f.saturate(next) {
			return
		}
	}
	if !f.sigmoid {
		*next = extent{shapeUnit / 2, shapeUnit / 2, shapeUnit / 2, next.generators[:0]}
		return
	}
	if next.centre < next.radius || next.centre+next.radius > shapeUnit {
		next.relax()
	}
	next.loose, next.radius = next.loose+f.noise, next.radius+f.noise
}

// saturate turns a sum into its cell's value if that is 0 throughout, or 1.
func (f *form) saturate(sum *extent) bool {
	switch high := sum.centre + sum.radius; {
	case sum.centre-sum.radius >= shapeUnit:
		sum.centre = shapeUnit
	case high <= 0 || !f.sigmoid && high < shapeUnit:
		sum.centre = 0
	default:
		return false
	}
	sum.loose, sum.radius, sum.generators = 0, 0, sum.generators[:0]
	return true
}

// scale multiplies the generators by factor/2^places, adds what rounding loses to loose, and sets radius.
func (e *extent) scale(factor int64, places uint) {
	var size, lost int64
	for k, generator := range e.generators {
		generator *= factor
		e.generators[k] = generator >> places
		size, lost = size+abs(generator>>places), lost|generator
	}
	if lost&(1<<places-1) != 0 {
		e.loose += int64(len(e.generators))
	}
	e.radius = size + e.loose
}

// relax clamps a sum that spans 0 or 1, as slope·sum plus a remainder. The remainder is piecewise
// linear, so it is extreme at an end or at a corner.
func (e *extent) relax() {
	low, high := e.centre-e.radius, e.centre+e.radius
	slope := (clamp(high) - clamp(low)) << slopeBits / (high - low)
	remainder := func(sum int64) int64 { return clamp(sum)<<slopeBits - slope*(sum-e.centre) }
	a, b, c, d := remainder(low), remainder(clamp(low)), remainder(clamp(high)), remainder(high)
	least, most := min(a, b, c, d)>>slopeBits, -(-max(a, b, c, d) >> slopeBits)
	e.centre = (least + most) >> 1
	e.loose = most - e.centre - (-slope * e.loose >> slopeBits)
	e.scale(slope, slopeBits)
}

// regroup never shrinks the set, and changes no radius. Generators that have become small join the
// loose parts, which are cheap but wrap. Loose parts that have become large turn into generators.
func (z *zonotope) regroup() {
	large := z.widest >> 3
	z.steps++
	if z.steps > hastySteps {
		large >>= 4
	}
	small := large >> 5
	if len(z.sizes) > (generatorsPerCell-1)*len(z.cells) {
		small = large
	}
	clear(z.sizes)
	for i := range z.cells {
		for k, generator := range z.cells[i].generators {
			z.sizes[k] = max(z.sizes[k], abs(generator))
		}
	}
	for k, size := range slices.Backward(z.sizes) {
		if size > small {
			continue
		}
		last := len(z.sizes) - 1
		for i := range z.cells {
			if c := &z.cells[i]; len(c.generators) > 0 {
				c.loose += abs(c.generators[k])
				c.generators[k], c.generators = c.generators[last], c.generators[:last]
			}
		}
		z.sizes = z.sizes[:last]
	}
	for i := range z.cells {
		if c := &z.cells[i]; c.loose > large && len(z.sizes) < generatorsPerCell*len(z.cells) {
			c.generators = append(c.generators, make([]int64, len(z.sizes)-len(c.generators))...)
			c.generators, z.sizes, c.loose = append(c.generators, c.loose), append(z.sizes, c.loose), 0
		}
	}
	for i := range z.cells {
		if c := &z.cells[i]; len(c.generators) > 0 {
			c.generators = append(c.generators, make([]int64, len(z.sizes)-len(c.generators))...)
		}
	}
}
