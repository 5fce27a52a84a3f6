package lyapunov

import (
	"math"
	"slices"
)

// Cycle says that a series repeats every Period values, once its first Transient values are past.
type Cycle struct{ Period, Transient int }

// FindCycle finds the cycle that a series ends in, in linear time. The cycle must be seen twice in full, and for
// longer than chance would explain. Values count as equal within 10⁻⁹ of the interquartile range, which forgives
// the rounding in a computed sine and nothing that could be measured.
func FindCycle(series []float64) (cycle Cycle, found bool) {
	n := len(series)
	if n < 2 {
		return Cycle{}, false
	}
	tolerance := 1e-9 * interquartileRange(series)
	// matched[p] is how many of the last values equal the value p before them: the Z function of the reversed series.
	matched := make([]int32, n)
	best := 1
	for p, left, right := 1, 0, 0; p < n; p++ {
		length := 0
		if p < right {
			length = min(right-p, int(matched[p-left]))
		}
		for p+length < n && math.Abs(series[n-1-length]-series[n-1-p-length]) <= tolerance {
			length++
		}
		matched[p] = int32(length)
		if p+length > right {
			left, right = p, p+length
		}
		if matched[p] > matched[best] {
			best = p
		}
	}
	// An orbit that closes in on its cycle from alternate sides matches sooner at twice the period.
	for p := 1; p < best; p++ {
		if best%p == 0 && int(matched[p]) >= max(best, int(matched[best])/2) {
			best = p
		}
	}
	length, changes := int(matched[best]), 0
	for i := n - length; i < n; i++ {
		if series[i] != series[i-1] {
			changes++
		}
	}
	// Coarse data repeat a few values by chance, and a run of one value says less still.
	const convincing = 48
	if length < best || changes < convincing && length < max(convincing, min(n/10, 1000)) {
		return Cycle{}, false
	}
	return Cycle{Period: best, Transient: n - length - best}, true
}

// interquartileRange is that of the last thousand values.
func interquartileRange(series []float64) float64 {
	sample := slices.Clone(series[max(0, len(series)-1000):])
	slices.Sort(sample)
	return min(sample[len(sample)*3/4]-sample[len(sample)/4], math.MaxFloat64)
}
