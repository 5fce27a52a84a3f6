package chart

import (
	"math"
	"slices"
	"strconv"
)

// scale lays an axis along the canvas. On a logarithmic axis low and high are exponents of ten.
type scale struct {
	Axis
	low, high float64
	from, to  float64 // where low and high are
}

// scale returns a range that holds the values. Whole decades give a logarithmic axis at least two labels.
func (a Axis) scale(values []float64) scale {
	s := scale{Axis: a}
	if values = slices.DeleteFunc(values, func(value float64) bool { return !a.shows(value) }); len(values) > 0 {
		s.low, s.high = a.place(slices.Min(values)), a.place(slices.Max(values))
	}
	if a.Log {
		const rounding = 1e-9
		s.low = math.Floor(s.low + rounding)
		s.high = max(math.Ceil(s.high-rounding), s.low+1)
	} else if s.low == s.high {
		spare := max(1, math.Abs(s.low)/1e6)
		s.low, s.high = s.low-spare, s.high+spare
	}
	return s
}

func (a Axis) place(value float64) float64 {
	if a.Log {
		return math.Log10(value)
	}
	return value
}

// at returns where a value is. One below the range, such as 0 on a logarithmic axis, is at its end.
func (s scale) at(value float64) float64 {
	return s.from + (s.to-s.from)*max(0, (s.place(value)-s.low)/(s.high-s.low))
}

// tick is a mark on an axis. A minor one has no label.
type tick struct {
	value float64
	label string
}

func (t tick) length() float64 {
	if t.label == "" {
		return tickLength / 2
	}
	return tickLength
}

// ticks labels the powers of ten of a logarithmic axis, or as many as fit.
func (s scale) ticks() (ticks []tick) {
	if !s.Log {
		return roundTicks(s.low, s.high)
	}
	const most = 12
	stride := int(math.Ceil((s.high - s.low) / most))
	for exponent := int(s.low); exponent <= min(int(s.high), 308); exponent++ {
		power := tick{value: math.Pow10(exponent)}
		if exponent%stride == 0 {
			power.label = strconv.FormatFloat(power.value, 'g', 6, 64)
		}
		ticks = append(ticks, power)
		for factor := 2.0; factor < 10 && stride == 1 && exponent < min(int(s.high), 308); factor++ {
			ticks = append(ticks, tick{value: factor * power.value})
		}
	}
	return ticks
}

// roundTicks labels the multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []tick) {
	const most = 8
	step := math.Pow(10, math.Floor(math.Log10((high-low)/most)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > most {
			step *= factor
		}
	}
	for i := range most + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high+step/1e9 {
			ticks = append(ticks, tick{value, strconv.FormatFloat(value, 'g', 10, 64)})
		}
	}
	return ticks
}
