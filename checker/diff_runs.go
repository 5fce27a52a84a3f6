package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/nets/analog"
)

// diffSide is a network with the inputs of the Diff that feed it, and its outputs that are compared.
type diffSide struct {
	net            *analog.Network
	wires, outputs []int
}

func (s *diffSide) seen(letter automata.Letter) automata.Letter {
	return automata.MakeBits(len(s.wires), func(input int) bool { return letter.Has(s.wires[input]) })
}

// runPair is the runs of both sides on one word. It serves networks of any model.
type runPair struct {
	sides *[2]diffSide
	runs  [2]*analog.Run
}

func (d *Diff) begin(ctx context.Context) (p runPair, err error) {
	p.sides = &d.sides
	for i := 0; i < len(p.runs) && err == nil; i++ {
		p.runs[i], err = d.sides[i].net.Begin(ctx)
	}
	return p, err
}

func (p runPair) clone() runPair {
	return runPair{p.sides, [2]*analog.Run{p.runs[0].Clone(), p.runs[1].Clone()}}
}

func (p runPair) step(ctx context.Context, letter automata.Letter) error {
	for i, name := range []string{"left", "right"} {
		if err := p.runs[i].Step(ctx, p.sides[i].seen(letter)); err != nil {
			return fmt.Errorf("in the %s network, %w", name, err)
		}
	}
	return nil
}

// differing returns the first of the compared outputs that differs, or −1.
func (p runPair) differing() int {
	for i, output := range p.sides[0].outputs {
		if p.runs[0].Fires(output) != p.runs[1].Fires(p.sides[1].outputs[i]) {
			return i
		}
	}
	return -1
}

// tally is diff.Pair.Compare for networks of any model.
func (d *Diff) tally(ctx context.Context, stream automata.Lasso, steps int) (diff.Tally, error) {
	if !d.namesWeights() {
		return d.pair.Compare(ctx, stream, steps)
	}
	tally := diff.Tally{First: -1}
	p, err := d.begin(ctx)
	for t := 0; err == nil; t++ {
		if p.differing() >= 0 {
			if tally.Differing += min(t, 1); tally.First < 0 {
				tally.First = t
			}
		}
		if t == steps {
			break
		}
		err = p.step(ctx, stream.At(t))
	}
	return tally, err
}

// explain runs the word once more, on the networks as they were given, for the sums of its last step.
func (d *Diff) explain(ctx context.Context, word automata.Word) (*Parting, error) {
	p, err := d.begin(ctx)
	before := p
	for t := 0; t < len(word) && err == nil; t++ {
		if t == len(word)-1 {
			before = p.clone()
		}
		err = p.step(ctx, word[t])
	}
	if err != nil {
		return nil, err
	}
	output := p.differing()
	if output < 0 {
		return nil, fmt.Errorf("the word %v could not be confirmed", word)
	}
	right := d.sides[1]
	parting := &Parting{Word: word, Output: d.Outputs[output], RightOutput: right.net.Rational.OutputNames()[right.outputs[output]]}
	for i, side := range d.sides {
		cell := side.net.Rational.Hidden() + side.outputs[output]
		if parting.Fires[i] = p.runs[i].Fires(side.outputs[output]); len(word) == 0 {
			parting.Sums[i] = p.runs[i].Value(cell)
		} else if parting.Sums[i], err = before.runs[i].Sum(ctx, cell, side.seen(word[len(word)-1])); err != nil {
			return nil, err
		}
	}
	return parting, nil
}

// onEachWord runs every word of each length in turn, unless both sides are one network wired alike. It is
// all that can be done without a reduction.
func (d *Diff) onEachWord(ctx context.Context) (*DiffResult, error) {
	if left, right := d.sides[0], d.sides[1]; slices.Equal(left.wires, right.wires) && slices.Equal(left.outputs, right.outputs) && sameCells(left.net, right.net) {
		return &DiffResult{Verdict: Proved, Method: identical}, nil
	}
	result := &DiffResult{Method: "exact runs"}
	if len(d.confining) > 0 || len(d.Inputs) > maxRunInputs {
		result.Obstacle = fmt.Sprintf("%s, so words are run one by one, which takes no assumption and at most %d inputs", d.irreducible.Reason, maxRunInputs)
		return result, nil
	}
	start, err := d.begin(ctx)
	for length := 0; err == nil && (d.options.Bound == 0 || length <= d.options.Bound); length++ {
		word, parted := make(automata.Word, length), false
		if parted, err = start.partsOn(ctx, word, len(d.Inputs)); parted {
			result.Verdict = Refuted
			result.Parting, err = d.explain(context.WithoutCancel(ctx), word)
			return result, err
		} else if err == nil {
			if result.Bound = length; d.options.Progress != nil {
				d.options.Progress(length)
			}
		}
	}
	switch _, undetermined := errors.AsType[*analog.UndeterminedError](err); {
	case undetermined:
		result.Obstacle = err.Error()
	case err != nil && ctx.Err() == nil:
		return nil, err
	case result.Bound >= max(d.options.Bound, 1):
		result.Verdict = Bounded
	}
	return result, nil
}

// maxRunInputs keeps the count of letters within a word of the machine.
const maxRunInputs = 62

// partsOn fills in the rest of a word so that the outputs differ at its end, if it can.
func (p runPair) partsOn(ctx context.Context, rest automata.Word, width int) (parted bool, err error) {
	if len(rest) == 0 {
		return p.differing() >= 0, nil
	}
	for n := uint64(0); n < 1<<width && !parted && err == nil; n++ {
		next := p.clone()
		rest[0] = automata.NthLetter(width, n)
		if err = next.step(ctx, rest[0]); err == nil {
			parted, err = next.partsOn(ctx, rest[1:], width)
		}
	}
	return parted, err
}
