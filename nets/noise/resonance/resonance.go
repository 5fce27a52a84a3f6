// Package resonance holds the two systems that noise helps in Redd, Senger and Obafemi-Ajayi (2021), Section II A:
// the quartic double well of their Eq. (1), and a converter with dither.
//
// Each measurement comes with its theory. A seed fixes every result, on any number of cores.
package resonance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// The limits of a measurement. Within them Euler's method is stable, and the noise is well above rounding error.
const (
	LeastNoise = 0.001
	MostNoise  = 10.0
	MostSignal = 1.0
	// SegmentPeriods is the length of one spectrum. It is fixed, since the FFT is quadratic on prime lengths.
	SegmentPeriods = 100
	MostPeriods    = 1_000_000
)

const (
	timeStep       = 0.02
	period         = 100.0
	stepsPerPeriod = int(period / timeStep)
	stepsPerSample = 100
	// floorBins on each side of the signal's bin measure the noise.
	floorBins = 20
)

// Well is U = −x²/2 + x⁴/4 − ε·x·cos ωt with ω = 2π/100, where Signal is ε. It is watched for some Periods.
type Well struct {
	Signal  float64
	Periods int
}

// Ratio is the signal-to-noise ratio of sign(x) at one noise D: the weight of the spectrum's line at ω, over the
// density beside it per unit of angular frequency. It is NaN if the point never changes wells.
type Ratio struct {
	Noise, Measured, StandardError float64
	// Crossings counts the changes of sign.
	Crossings int64
}

// TwoState returns the ratio that McNamara and Wiesenfeld's theory gives for a weak, slow signal. It peaks at D = ¼.
func (w Well) TwoState(noise float64) float64 {
	return math.Sqrt2 * w.Signal * w.Signal * math.Exp(-1/(2*noise)-2*math.Log(noise))
}

// Measure returns the ratio at each noise. That at one noise does not depend on the others in the list.
func (w Well) Measure(ctx context.Context, noises []float64, seed uint64) ([]Ratio, error) {
	if !(w.Signal >= 0 && w.Signal <= MostSignal) {
		return nil, fmt.Errorf("the signal must be from 0 to %v, not %v", MostSignal, w.Signal)
	}
	if w.Periods < 2*SegmentPeriods || w.Periods > MostPeriods || w.Periods%SegmentPeriods != 0 {
		return nil, fmt.Errorf("the periods must be a multiple of %d from %d to %d, not %d", SegmentPeriods, 2*SegmentPeriods, MostPeriods, w.Periods)
	}
	for _, noise := range noises {
		if !(noise >= LeastNoise && noise <= MostNoise) {
			return nil, fmt.Errorf("the noise D must be from %v to %v, not %v", LeastNoise, MostNoise, noise)
		}
	}
	force := make([]float64, stepsPerPeriod)
	for i := range force {
		force[i] = w.Signal * math.Cos(2*math.Pi*float64(i)/float64(stepsPerPeriod))
	}
	ratios := make([]Ratio, len(noises))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, noise := range noises {
		workers.Go(func() (err error) {
			ratios[i], err = w.measure(ctx, force, noise, rand.New(rand.NewPCG(seed, math.Float64bits(noise))))
			return err
		})
	}
	return ratios, workers.Wait()
}

func (w Well) measure(ctx context.Context, force []float64, noise float64, random *rand.Rand) (Ratio, error) {
	ratio := Ratio{Noise: noise, Measured: math.NaN(), StandardError: math.NaN()}
	samples := make([]float64, SegmentPeriods*stepsPerPeriod/stepsPerSample)
	transform := fourier.NewFFT(len(samples))
	spectrum := make([]complex128, len(samples)/2+1)
	peaks, floors := make([]float64, w.Periods/SegmentPeriods), make([]float64, w.Periods/SegmentPeriods)
	x, side, kick := 1.0, 1.0, math.Sqrt(noise*timeStep)
	for segment := range peaks {
		if err := ctx.Err(); err != nil {
			return ratio, err
		}
		for i := range samples {
			// Summing the signs keeps fast crossings from folding down onto ω.
			samples[i] = 0
			for _, push := range force[i*stepsPerSample%stepsPerPeriod:][:stepsPerSample] {
				x += (x-x*x*x+push)*timeStep + kick*random.NormFloat64()
				if x*side < 0 {
					side = -side
					ratio.Crossings++
				}
				samples[i] += side
			}
		}
		peaks[segment], floors[segment] = peakAndFloor(transform.Coefficients(spectrum, samples))
	}
	if ratio.Crossings > 0 {
		const binWidth = 2 * math.Pi / (period * SegmentPeriods)
		floor := stat.Mean(floors, nil)
		height := stat.Mean(peaks, nil) / floor
		floats.AddScaled(peaks, -height, floors) // the residuals of a ratio of means
		ratio.Measured = (height - 1) * binWidth
		ratio.StandardError = stat.StdErr(stat.StdDev(peaks, nil), float64(len(peaks))) / floor * binWidth
	}
	return ratio, nil
}

// peakAndFloor returns the power in the signal's bin, and the mean power of its neighbours.
func peakAndFloor(spectrum []complex128) (peak, floor float64) {
	power := func(bin int) float64 {
		return real(spectrum[bin])*real(spectrum[bin]) + imag(spectrum[bin])*imag(spectrum[bin])
	}
	for distance := 1; distance <= floorBins; distance++ {
		floor += power(SegmentPeriods-distance) + power(SegmentPeriods+distance)
	}
	return power(SegmentPeriods), floor / (2 * floorBins)
}
