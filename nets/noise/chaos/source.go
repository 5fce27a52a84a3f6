package chaos

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
)

// Noise is a sequence of values in [−1, 1] for each run. As in the paper, every noise level scales the same sequences.
type Noise [][]float64

// PseudoNoise is uniform noise from a seeded generator.
func PseudoNoise(seed uint64, runs, length int) Noise {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	noise, _ := ReadNoise(rand.NewChaCha8(key), runs, length) // a generator never runs out
	return noise
}

// ReadNoise makes uniform noise of random bytes, two to a value.
func ReadNoise(source io.Reader, runs, length int) (Noise, error) {
	raw := make([]byte, 2*runs*length)
	if got, err := io.ReadFull(source, raw); err == io.EOF || err == io.ErrUnexpectedEOF {
		return nil, fmt.Errorf("%d runs of %d points need %d random bytes, and there are %d", runs, length, len(raw), got)
	} else if err != nil {
		return nil, err
	}
	values := make([]float64, runs*length)
	for i := range values {
		values[i] = (float64(binary.LittleEndian.Uint16(raw[2*i:]))+0.5)/(1<<15) - 1
	}
	return slices.Collect(slices.Chunk(values, length)), nil
}

// ScaleNoise makes noise of finite random numbers, the least of which becomes −1 and the greatest 1.
func ScaleNoise(numbers []float64, runs, length int) (Noise, error) {
	if len(numbers) < runs*length {
		return nil, fmt.Errorf("%d runs of %d points need %d random numbers, and there are %d", runs, length, runs*length, len(numbers))
	}
	low, high := slices.Min(numbers)/2, slices.Max(numbers)/2
	if low == high || math.IsNaN(low) {
		return nil, fmt.Errorf("the random numbers are all %v", numbers[0])
	}
	values := make([]float64, runs*length)
	for i := range values {
		values[i] = (numbers[i]/2-low)/(high-low)*2 - 1
	}
	return slices.Collect(slices.Chunk(values, length)), nil
}
