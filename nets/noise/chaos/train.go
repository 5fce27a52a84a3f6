package chaos

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/omeganet/omeganet/nets/noise/lyapunov"
)

// The paper gives no sizes for training. These reach the errors that its experiments need.
const (
	DefaultPoints = 1000
	DefaultEpochs = 600
)

// MaxPoints is the most values to train on.
const MaxPoints = 20_000

// Training says how long to train, and from what random start.
type Training struct {
	Seed   uint64
	Epochs int
	// Goal is the error at which training stops early.
	Goal float64
}

// Trained is a network with the record of its training.
type Trained struct {
	*Network
	// Errors is the root-mean-square error of a prediction, in the series' units, at the start and after each epoch.
	Errors []float64
}

// FinalError is the error on the training series.
func (t *Trained) FinalError() float64 { return t.Errors[len(t.Errors)-1] }

// Train fits a network to a series by the Levenberg-Marquardt method. An epoch costs points × weights² operations.
func Train(ctx context.Context, series []float64, design Design, t Training) (*Trained, error) {
	if err := lyapunov.Check(series); err != nil {
		return nil, err
	}
	return t.run(ctx, newNetwork(design, series), series, func(*Trained) bool { return true })
}

func newNetwork(design Design, series []float64) Network {
	starts := slices.Clone(series[max(0, len(series)-64):])
	return Network{Design: design, Low: slices.Min(series), High: slices.Max(series), Starts: starts}
}

// run starts afresh a few times until a network is acceptable, and failing that returns the one with the least error.
func (t Training) run(ctx context.Context, blank Network, series []float64, acceptable func(*Trained) bool) (best *Trained, err error) {
	weights := blank.Hidden*blank.cellSize() + 1
	switch {
	case blank.Inputs < 1 || blank.Inputs > MaxInputs || blank.Hidden < 1 || blank.Hidden > MaxHidden:
		return nil, fmt.Errorf("a network has 1 to %d inputs and 1 to %d hidden cells", MaxInputs, MaxHidden)
	case len(series) > MaxPoints:
		return nil, fmt.Errorf("training takes at most %d values", MaxPoints)
	case len(series)-blank.Inputs < weights:
		return nil, fmt.Errorf("the series is too short: %d values cannot fix %d weights", len(series), weights)
	case !blank.hasUsableRange():
		return nil, errors.New("the series is too large or too small to compute with; rescale it")
	}
	const attempts = 5
	for attempt := range uint64(attempts) {
		network := blank
		network.randomise(rand.New(rand.NewPCG(t.Seed, attempt)))
		trained := &Trained{Network: &network}
		if trained.Errors, err = newFitter(&network, series).descend(ctx, t); err != nil {
			return nil, err
		}
		if acceptable(trained) {
			return trained, nil
		}
		if best == nil || trained.FinalError() < best.FinalError() {
			best = trained
		}
	}
	return best, nil
}

func (n *Network) hasUsableRange() bool { return n.halfRange() > 1e-200 && n.halfRange() < 1e200 }

// randomise spreads the cells' steep parts over the inputs' range (Nguyen and Widrow, IJCNN 1990).
func (n *Network) randomise(random *rand.Rand) {
	length := 0.7 * math.Pow(float64(n.Hidden), 1/float64(n.Inputs))
	if n.Activation == LogSigmoid {
		length *= 2 // it is half as steep as tanh
	}
	n.Weights = make([]float64, n.Hidden*n.cellSize()+1)
	for i := range n.Weights {
		n.Weights[i] = 2*random.Float64() - 1
	}
	for cell := range slices.Chunk(n.Weights[:len(n.Weights)-1], n.cellSize()) {
		floats.Scale(length/floats.Norm(cell[:n.Inputs], 2), cell[:n.Inputs])
		cell[n.Inputs] *= length
	}
}

// fitter holds a scaled series, with the network's errors on it and their derivatives.
type fitter struct {
	*Network
	scaled    []float64
	residuals *mat.VecDense
	jacobian  *mat.Dense
}

func newFitter(network *Network, series []float64) *fitter {
	f := &fitter{Network: network, residuals: mat.NewVecDense(len(series)-network.Inputs, nil)}
	for _, x := range series {
		f.scaled = append(f.scaled, network.scale(x))
	}
	return f
}

// measure returns the error in the series' units, and fills in the Jacobian if there is one.
func (f *fitter) measure() float64 {
	for row := range f.residuals.Len() {
		var byWeight []float64
		if f.jacobian != nil {
			byWeight = f.jacobian.RawRowView(row)
		}
		f.residuals.SetVec(row, f.scaled[row+f.Inputs]-f.evaluate(f.scaled[row:row+f.Inputs], byWeight, nil))
	}
	return f.residuals.Norm(2) / math.Sqrt(float64(f.residuals.Len())) * f.halfRange()
}

// descend solves (JᵀJ + damping·I)·step = Jᵀ·residuals, and raises the damping until the step lowers the error.
func (f *fitter) descend(ctx context.Context, t Training) (history []float64, err error) {
	size := len(f.Weights)
	f.jacobian = mat.NewDense(f.residuals.Len(), size, nil)
	curvature, damped := mat.NewSymDense(size, nil), mat.NewSymDense(size, nil)
	var gradient, step mat.VecDense
	var factor mat.Cholesky
	history = []float64{f.measure()}
	for damping := 1e-3; len(history) <= t.Epochs && history[len(history)-1] > t.Goal; damping = max(damping/5, 1e-18) {
		curvature.SymOuterK(1, mat.DenseCopyOf(f.jacobian.T()))
		gradient.MulVec(f.jacobian.T(), f.residuals)
		for before := slices.Clone(f.Weights); ; damping *= 3 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if damping > 1e10 {
				copy(f.Weights, before)
				return history, nil
			}
			damped.CopySym(curvature)
			for i := range size {
				damped.SetSym(i, i, curvature.At(i, i)+damping)
			}
			if !factor.Factorize(damped) {
				continue
			}
			// The only error is a warning of ill condition, and the step is tried before it is kept.
			_ = factor.SolveVecTo(&step, &gradient)
			floats.AddTo(f.Weights, before, step.RawVector().Data)
			if now := f.measure(); now < history[len(history)-1] {
				history = append(history, now)
				break
			}
		}
	}
	return history, nil
}

// PredictionError is the root-mean-square error of the network's one-step predictions of a series, which must be
// longer than the network has inputs.
func (n *Network) PredictionError(series []float64) float64 { return newFitter(n, series).measure() }
