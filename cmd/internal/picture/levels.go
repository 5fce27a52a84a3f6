package picture

import (
	"context"
	"math"
	"math/big"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// networkRun is the run of a network of any model.
type networkRun interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
	// levels fills in the cells' values, or NaN where too little is known. Those of Boolean cells are exact.
	levels(ctx context.Context, into []float64) error
}

// staticRun follows the cells in a narrow box, since exact values can grow at every step. When the box has spread,
// or leaves a Boolean cell in doubt, it starts again from the exact values.
type staticRun struct {
	*nets.Filtered
	stepper *nets.BoxStepper
	box     nets.Box
}

func newStaticRun(net *nets.Network) *staticRun {
	return &staticRun{net.BeginFiltered(), net.NewBoxStepper(), net.Begin().AppendBox(nil)}
}

func (r *staticRun) Step(ctx context.Context, letter automata.Letter) error {
	r.stepper.Step(r.box, letter)
	return r.Filtered.Step(ctx, letter)
}

func (r *staticRun) levels(ctx context.Context, into []float64) error {
	const widest = nets.BoxUnit >> 48 // far below roundingNoise
	if r.box.Width() > widest {
		exact, err := r.Exact(ctx)
		if err != nil {
			return err
		}
		r.box = exact.AppendBox(r.box[:0])
	}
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
		into[cell] = float(value.High)
		if value.Low != value.High && into[cell]-float(value.Low) > 1e-3 {
			into[cell] = math.NaN()
		}
	}
	return err
}

func float(number *big.Rat) float64 {
	value, _ := number.Float64()
	return value
}
