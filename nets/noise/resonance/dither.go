package resonance

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// MostReadings is the most readings of one value that Dither takes.
const MostReadings = 1 << 30

// Precision is the root-mean-square error, in least significant bits, of the mean of some readings.
type Precision struct {
	Readings int
	Error    float64
}

// Undithered returns the error of a converter without dither, which more readings do not lower.
func Undithered() float64 { return 1 / math.Sqrt(12) }

// Theory returns 1/√(6N): a reading of a has variance a(1 − a), whose mean is 1/6.
func (p Precision) Theory() float64 { return 1 / math.Sqrt(6*float64(p.Readings)) }

// Claimed returns the error if log₂N bits were gained, as the paper says.
func (p Precision) Claimed() float64 { return Undithered() / float64(p.Readings) }

// BitsGained compares an error with that of a converter without dither.
func BitsGained(rootMeanSquare float64) float64 { return math.Log2(Undithered() / rootMeanSquare) }

// Dither reads that many random values between two levels of a converter, with uniform noise of ±½ level. It returns
// the precision after 1, 4, 16, … readings of each, and after the last.
func Dither(ctx context.Context, readings, values int, seed uint64) ([]Precision, error) {
	if readings < 1 || readings > MostReadings || values < 1 {
		return nil, fmt.Errorf("dither needs a value, and from 1 to %d readings", MostReadings)
	}
	var precisions []Precision
	for n := int64(1); n < int64(readings); n *= 4 {
		precisions = append(precisions, Precision{Readings: int(n)})
	}
	precisions = append(precisions, Precision{Readings: readings})
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range precisions {
		p := &precisions[len(precisions)-1-i] // the longest first
		workers.Go(func() error { return p.measure(ctx, values, rand.New(rand.NewPCG(seed, uint64(p.Readings)))) })
	}
	return precisions, workers.Wait()
}

func (p *Precision) measure(ctx context.Context, values int, random *rand.Rand) error {
	squares := 0.0
	for range values {
		value, ones := random.Float64(), 0
		for reading := range p.Readings {
			if reading%(1<<20) == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			ones += int(value + random.Float64()) // rounds value + noise to the nearer level
		}
		miss := float64(ones)/float64(p.Readings) - value
		squares += miss * miss
	}
	p.Error = math.Sqrt(squares / float64(values))
	return nil
}
