package analog

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets/reals"
)

const (
	firstBits = 64
	// MaxBits is the most binary places to which a Run takes its weights.
	MaxBits = 1 << 21
	// A doubt is given up once it has outlasted tieBits, tieFactor times the bits at which it arose, and
	// the origin's formBits.
	tieBits, tieFactor = 1 << 12, 16
	// shownWidth is how narrow Values tries to make an enclosure.
	shownWidth = 1e-14
)

// UndeterminedError reports an output whose sum could not be told from 1. It may be exactly 1.
type UndeterminedError struct {
	// Step is the time of the Boolean state that is not known.
	Step   int
	Output string
	Bits   int
}

func (e *UndeterminedError) Error() string {
	return fmt.Sprintf("the output %q cannot be determined at step %d: with the weights taken to %d bits, its sum may still lie on either side of 1",
		e.Output, e.Step, e.Bits)
}

// Value is what is known of a cell or a sum.
type Value struct {
	// Low and High enclose it. They are equal if it is known to be rational.
	Low, High *big.Rat
	// Exact is nil if only the enclosure is known.
	Exact *reals.Number
}

// Exactly returns a rational as a Value.
func Exactly(value *big.Rat) Value { return Value{value, value, new(reals.Rational(value))} }

func between(low, high *big.Rat) Value {
	if low.Denom().Cmp(high.Denom()) == 0 && low.Num().Cmp(high.Num()) == 0 {
		return Exactly(low)
	}
	return Value{Low: low, High: high}
}

// isWide is a rough test, in floating point, that only decides how much to show.
func (v Value) isWide() bool {
	low, _ := v.Low.Float64()
	high, _ := v.High.Float64()
	return high-low > shownWidth
}

// String writes a rational or a short form exactly, and anything else as [low, high], in decimals that
// are rounded outward.
func (v Value) String() string {
	const places, longestForm = 12, 40
	if v.Exact != nil {
		if text := v.Exact.String(); isRational(*v.Exact) || len(text) <= longestForm {
			return text
		}
	}
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(places), nil)
	outward := func(value *big.Rat, direction int64) string {
		sign := big.NewInt(-direction)
		scaled := new(big.Int).Mul(value.Num(), scale)
		scaled.Div(scaled.Mul(scaled, sign), value.Denom())
		return new(big.Rat).SetFrac(scaled.Mul(scaled, sign), scale).FloatString(places)
	}
	return "[" + outward(v.Low, -1) + ", " + outward(v.High, 1) + "]"
}

// state encloses every cell at one time, with the weights taken to some number of bits.
type state interface {
	// step goes from time t to t+1. On an error the state is unchanged.
	step(ctx context.Context, t int, letter automata.Letter) error
	// output says whether an output must be 1, and whether it may be.
	output(index int) (must, may bool)
	value(cell int) Value
	clone() state
}

// origin is what a Run and its clones share.
type origin struct {
	*schedule
	outputs int
	// rational says that no weight is known to be real, so enough bits settle any doubt.
	rational bool
	// formBits is twice the length of the longest weight, which may be as small as it is long.
	formBits int
	starts   sync.Map // from bits to the state at time 0
}

// history is a word, last letter first. Clones share it.
type history struct {
	letter automata.Letter
	before *history
}

// Run is a network at one time, with an exact Boolean state. When an output is in doubt it doubles the
// bits of the weights and reads its word again, so it costs a small multiple of one run at the last
// precision, and keeps its word. Clones may be used concurrently.
type Run struct {
	*origin
	state      state
	bits, time int
	read       *history
}

// Begin returns the run at time 0. It prepares the weights, so to start again use Clone.
func (n *Network) Begin(ctx context.Context) (*Run, error) {
	w, err := n.wire(ctx)
	if err != nil {
		return nil, err
	}
	o := &origin{schedule: newSchedule(w), outputs: len(n.Rational.OutputNames()), rational: true}
	for _, row := range w.rows {
		for i := range row {
			values := w.possible(&row[i], anyPhase)
			o.rational = o.rational && values != nil && !slices.ContainsFunc(values, isIrrational)
			for _, value := range values {
				o.formBits = max(o.formBits, 2*value.Size())
			}
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	r := &Run{origin: o}
	return r, r.replay(ctx, firstBits)
}

func (o *origin) start(ctx context.Context, bits int) (start state, err error) {
	if known, ok := o.starts.Load(bits); ok {
		return known.(state).clone(), nil
	}
	if o.codesAreBiases() {
		start, err = newBoundsRun(ctx, o.schedule, bits)
	} else {
		start, err = newIntervalRun(ctx, o.schedule, bits)
	}
	if err != nil {
		return nil, err
	}
	o.starts.Store(bits, start)
	return start.clone(), nil
}

// replay reads the word again with that many bits. On an error the run is unchanged.
func (r *Run) replay(ctx context.Context, bits int) error {
	word := make(automata.Word, r.time)
	for t, h := r.time-1, r.read; h != nil; t, h = t-1, h.before {
		word[t] = h.letter
	}
	fresh, err := r.start(ctx, bits)
	for t := 0; t < len(word) && err == nil; t++ {
		err = fresh.step(ctx, t, word[t])
	}
	if err == nil {
		r.state, r.bits = fresh, bits
	}
	return err
}

// Clone returns an independent run in the same state. It costs no more than a step.
func (r *Run) Clone() *Run {
	clone := *r
	clone.state = r.state.clone()
	return &clone
}

// Step reads one letter. If an output cannot be determined the error is an *UndeterminedError. After any
// error the run is of no further use.
func (r *Run) Step(ctx context.Context, letter automata.Letter) error {
	if err := r.state.step(ctx, r.time, letter); err != nil {
		return err
	}
	r.time, r.read = r.time+1, &history{letter, r.read}
	most := MaxBits
	if !r.rational {
		most = min(max(tieBits, tieFactor*r.bits, r.formBits), MaxBits)
	}
	for r.doubtful() >= 0 {
		if r.bits >= most {
			return &UndeterminedError{r.time, r.Rational.OutputNames()[r.doubtful()], r.bits}
		}
		if err := r.replay(ctx, 2*r.bits); err != nil {
			return err
		}
	}
	return nil
}

// doubtful returns the first output that is not known, or −1.
func (r *Run) doubtful() int {
	for output := range r.outputs {
		if must, may := r.state.output(output); must != may {
			return output
		}
	}
	return -1
}

// Fires reports whether an output is 1. Outputs count from 0.
func (r *Run) Fires(output int) bool {
	must, _ := r.state.output(output)
	return must
}

// Outputs returns the Boolean state.
func (r *Run) Outputs() automata.Bits { return automata.MakeBits(r.outputs, r.Fires) }

// Value returns what is known of a cell with the bits taken so far.
func (r *Run) Value(cell int) Value { return r.state.value(cell) }

// Values returns what is known of every cell. Rational weights give exact values, up to MaxBits. With
// others it first takes a few more bits if an enclosure is wide.
func (r *Run) Values(ctx context.Context) ([]Value, error) {
	most := MaxBits
	if !r.rational {
		most = min(max(tieBits, 2*r.time), MaxBits)
	}
	for {
		values := make([]Value, len(r.rows))
		for cell := range values {
			values[cell] = r.Value(cell)
		}
		if r.bits >= most || !slices.ContainsFunc(values, func(v Value) bool {
			return v.Exact == nil && (r.rational || v.isWide())
		}) {
			return values, nil
		}
		finer := *r
		if err := finer.replay(ctx, 2*r.bits); err != nil || finer.doubtful() >= 0 {
			return values, err
		}
		*r = finer
	}
}

// Sum returns the sum that a cell would form from a letter, without taking the step.
func (r *Run) Sum(ctx context.Context, cell int, letter automata.Letter) (Value, error) {
	values, err := r.Values(ctx)
	if err != nil {
		return Value{}, err
	}
	s, err := intervalRunAt(ctx, r.schedule, r.bits, values)
	if err != nil {
		return Value{}, err
	}
	weights, err := s.weightsAt(ctx, r.time)
	if err != nil {
		return Value{}, err
	}
	sum := interval{s.boundSum(cell, weights[cell], letter), s.exactSum(cell, weights[cell], letter)}
	return sum.value(2 * r.bits), nil
}
