package omeganet

import (
	"cmp"
	"context"
	"strings"

	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// The digits of an endless code that DecodeStart reads, at least and at most.
const (
	MinDecodedDigits = 64
	MaxDecodedDigits = 1 << 14
)

// Decoding is the start of one set's weight, and the prefixes that it lists.
type Decoding struct {
	// Code has a bit for each digit that was read.
	Code []bool
	// Count is the number of prefixes in Code. First has as many as were asked for, and Last is set if there is any.
	Count int
	First []pi2.Entry
	Last  pi2.Entry
}

// DecodeCut reads all that a Cut keeps of a set's weight.
func (r Recognizer) DecodeCut(ctx context.Context, set, weightBits, prefixes int) (Decoding, error) {
	code, err := r.Surviving(ctx, set, weightBits)
	d := Decoding{Code: code}
	for entry := range pi2.Decode(len(r.Language.Inputs), code) {
		d.Count, d.Last = d.Count+1, entry
		if len(d.First) < prefixes {
			d.First = append(d.First, entry)
		}
	}
	return d, cmp.Or(err, ctx.Err())
}

// DecodeStart reads a set's weight until it has listed so many prefixes, or for MaxDecodedDigits.
func (r Recognizer) DecodeStart(ctx context.Context, set, prefixes int) (Decoding, error) {
	const bitsPerDigit = 2
	for digits := MinDecodedDigits; ; digits *= 2 {
		d, err := r.DecodeCut(ctx, set, bitsPerDigit*digits, prefixes)
		if err != nil || d.Count >= prefixes || digits >= MaxDecodedDigits {
			return d, err
		}
	}
}

// Digits spells the start of the code as a real weight's digits in base 4, or as an evolving weight's values.
func (d Decoding) Digits(weights theorem2.Weights, most int) string {
	low, high := "1", "3"
	if weights == theorem2.Evolving {
		low, high = "0", "1"
	}
	var digits strings.Builder
	for _, bit := range d.Code[:min(len(d.Code), most)] {
		if bit {
			digits.WriteString(high)
		} else {
			digits.WriteString(low)
		}
	}
	return digits.String()
}
