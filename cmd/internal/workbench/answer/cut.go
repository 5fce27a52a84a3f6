package answer

import (
	"context"
	"errors"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// An exact run of a recognizer takes time quadratic in its ticks.
const usualTicks, leastTicks, maxTicks = 1000, 50, 20_000

// cut sets a recognizer beside its cut, on one stream.
type cut struct {
	Stream  string `json:"stream"`
	Cells   int    `json:"cells"`
	Ticks   int    `json:"ticks"`
	Bits    int    `json:"bits"`
	Horizon int    `json:"horizon"`
	// MostBits puts the horizon at the last tick.
	MostBits int      `json:"most_bits"`
	Sets     []pulses `json:"sets"`
	// Parts is the first tick at which the outputs differ, and Spent that at which the cut runs out of digits.
	Parts *int `json:"parts,omitempty"`
	Spent *int `json:"spent,omitempty"`
}

// pulses are the ticks at which a set's output rises.
type pulses struct {
	Name  string `json:"name"`
	Exact []int  `json:"exact"`
	Cut   []int  `json:"cut"`
}

func (q *question) cut(ctx context.Context) (*cut, error) {
	model, err := q.open(ctx, only)
	if err != nil {
		return nil, err
	}
	stream, spelt, streamErr := q.readStream(model.Inputs())
	ticks, ticksErr := number("ticks", q.Ticks, usualTicks, leastTicks, maxTicks)
	bits, bitsErr := number("bits", q.Bits, 0, 0, maxTicks)
	if err := errors.Join(streamErr, ticksErr, bitsErr); err != nil {
		return nil, err
	}
	if len(stream.Cycle) == 0 {
		return nil, errors.New("a recognizer reads a letter at every tick; put a part that repeats in brackets")
	}
	recognizer, err := omeganet.NewRecognizer(ctx, model.Model)
	if err != nil {
		return nil, err
	}
	rational, err := recognizer.Cut(ctx, bits)
	if err != nil {
		return nil, err
	}
	c := &cut{Stream: spelt, Cells: len(rational.Net.Cells), Ticks: ticks, Bits: bits, Horizon: recognizer.Horizon(bits), Sets: []pulses{}}
	if c.MostBits, err = recognizer.WeightBits(ticks); err != nil {
		return nil, err
	}
	// The evolving recognizer has the real one's outputs, and needs no enclosures.
	exact, err := theorem2.Outputs(ctx, recognizer.Network(theorem2.Evolving).Net, stream, ticks)
	if err != nil {
		return nil, err
	}
	short, err := theorem2.Outputs(ctx, analog.Static(rational.Net), stream, ticks)
	if err != nil {
		return nil, err
	}
	names := recognizer.Language.Names
	for set, name := range names {
		c.Sets = append(c.Sets, pulses{name, append([]int{}, theorem2.Pulses(exact, set)...), append([]int{}, theorem2.Pulses(short, set)...)})
	}
	if spent := theorem2.Pulses(short, len(names)); len(spent) > 0 {
		c.Spent = &spent[0]
	}
	for tick := range exact {
		if exact[tick] != short[tick] {
			c.Parts = &tick
			break
		}
	}
	return c, nil
}
