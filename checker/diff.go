package checker

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/abstract"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/merge"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// Diff compares the outputs of two networks step by step. They need no language.
type Diff struct {
	// Inputs names the bits of a letter.
	Inputs []string
	// Outputs names those that are compared: the ones that both networks have.
	Outputs []string
	// Unmatched names the outputs that only one has.
	Unmatched []string

	sides [2]diffSide
	// pair shows the compared outputs lag steps late. If a side has no reduction, irreducible says why.
	pair        diff.Pair
	lag         int
	irreducible *analog.IrreducibleError
	options     Options
	confining   []query.Side
}

// Parting is the first difference on some stream.
type Parting struct {
	// Word is what had been read.
	Word automata.Word
	// Output is the first that differs. RightOutput is the right network's name for it, which may be another
	// if outputs are matched by position.
	Output, RightOutput string
	// Sums are that output's, left then right, in the last step; one is at least 1 and the other is
	// not. If Word is empty they are the initial values.
	Sums [2]analog.Value
	// Fires tells which of the two is.
	Fires [2]bool
}

// DiffResult is the verdict on all words. Bounded speaks of all words of Bound letters.
type DiffResult struct {
	Verdict Verdict
	Method  string
	Bound   int
	// Parting is set if the verdict is Refuted. Its word is a shortest one if Bound is one less than
	// its length, as it is unless the context ended first.
	Parting *Parting
	// Stopped says why the search was cut short, if it was.
	Stopped string
	// Obstacle tells a person why the verdict is Unknown, unless it was cut short.
	Obstacle string
}

// NewDiff matches the inputs and outputs of two networks; analog.Static gives a plain one this type. Of the
// options, Bound counts letters, and Engine is ignored. Unless the weights are rational and periodic, only
// a network and itself are ever proved to agree on all words.
func NewDiff(ctx context.Context, leftNet, rightNet *analog.Network, options Options) (d *Diff, err error) {
	left, right := leftNet.Rational, rightNet.Rational
	if !options.ByPosition {
		err = cmp.Or(mismatch("input", left.Inputs, right.Inputs, options.Alphabet), mismatch("output", left.OutputNames(), right.OutputNames(), nil))
	}
	if err != nil {
		return nil, err
	}
	inputs, rightWires := extend(slices.Clip(left.Inputs), right.Inputs, options.ByPosition)
	names, places := extend(left.OutputNames(), right.OutputNames(), options.ByPosition)
	d = &Diff{options: options}
	if d.Inputs, d.confining, err = confine(ctx, inputs, options, true); err != nil {
		return nil, err
	}
	var leftOutputs, rightOutputs []int
	for output := range left.Count(nets.Output) {
		if twin := slices.Index(places, output); twin >= 0 {
			d.Outputs, leftOutputs, rightOutputs = append(d.Outputs, names[output]), append(leftOutputs, output), append(rightOutputs, twin)
		}
	}
	if d.Unmatched = lacking(names, d.Outputs); d.Outputs == nil {
		return nil, errors.New("the networks have no output in common")
	}
	d.sides = [2]diffSide{{leftNet, automata.SameWires(len(left.Inputs)), leftOutputs}, {rightNet, rightWires, rightOutputs}}
	if d.namesWeights() {
		return d, nil // only a search needs their reductions, which may be costly
	}
	return d, d.reduce(ctx)
}

// Streams returns a stream or a word over Inputs as each network reads it, left then right.
func (d *Diff) Streams(stream automata.Lasso) [2]automata.Lasso {
	return [2]automata.Lasso{stream.Project(d.sides[0].wires), stream.Project(d.sides[1].wires)}
}

func (d *Diff) namesWeights() bool {
	return len(d.sides[0].net.Products)+len(d.sides[1].net.Products) > 0
}

// reduce makes the pair of static networks, in step with each other.
func (d *Diff) reduce(ctx context.Context) (err error) {
	var reductions [2]*analog.Reduction
	for i, side := range d.sides {
		if reductions[i], err = side.net.Reduce(ctx); errors.As(err, &d.irreducible) {
			return nil
		} else if err != nil {
			return err
		}
		d.lag = max(d.lag, reductions[i].Lag)
	}
	for i, static := range []**nets.Network{&d.pair.Left, &d.pair.Right} {
		if *static = reductions[i].Net.WithoutLanguage().Rewired(d.Inputs, d.sides[i].wires).Cone(d.sides[i].outputs); reductions[i].Lag < d.lag {
			*static = analog.Delayed(*static)
		}
	}
	return nil
}

// OnAllWords finds a shortest word after which the outputs differ, or proves that there is none.
// Under an assumption, a word counts if some assumed stream begins with it.
func (d *Diff) OnAllWords(ctx context.Context) (*DiffResult, error) {
	if d.namesWeights() {
		d = new(*d)
		if err := d.reduce(ctx); ctx.Err() != nil {
			return &DiffResult{Stopped: Stopped(ctx)}, nil
		} else if err != nil {
			return nil, err
		}
	}
	result, err := d.search(ctx)
	if result != nil && ctx.Err() != nil {
		result.Stopped = Stopped(ctx)
	}
	return result, err
}

func (d *Diff) search(ctx context.Context) (*DiffResult, error) {
	if d.irreducible != nil {
		return d.onEachWord(ctx)
	}
	pair, lag, err := d.confined(ctx)
	switch {
	case ctx.Err() != nil:
		return &DiffResult{}, nil
	case errors.Is(err, ErrNotListed): // only agreement on all words says anything of the assumed ones
		free := *d
		free.confining = nil
		if result, _ := free.search(ctx); result != nil && result.Verdict != Refuted {
			return result, nil
		}
		fallthrough
	case err != nil:
		return nil, err
	}
	lag += d.lag
	bound, progress := -1, func(int) {}
	if d.options.Bound > 0 {
		bound = d.options.Bound + lag
	}
	if d.options.Progress != nil {
		progress = func(cleared int) { d.options.Progress(cleared - lag) }
	}
	findings := pair.Search(ctx, bound, []diff.Prover{
		{Method: merge.Method, SameOutputs: merge.SameOutputs, Turn: diff.Alone},
		{Method: abstract.Method, SameOutputs: abstract.SameOutputs, Turn: diff.EarlyIf(!pair.Finite())},
		{Method: ic3.MethodIC3, SameOutputs: ic3.SameOutputs, Turn: diff.EarlyIf(pair.Finite())},
	}, progress)
	result := &DiffResult{Method: findings.Method, Bound: max(findings.Cleared-lag, 0)}
	switch {
	case findings.Parted:
		result.Verdict = Refuted
		result.Parting, err = d.explain(context.WithoutCancel(ctx), quieter(ctx, pair, findings.Word)[:len(findings.Word)-lag])
	case findings.Proved:
		result.Verdict = Proved
	case d.options.Bound > 0 && result.Bound >= d.options.Bound:
		result.Verdict, result.Bound = Bounded, d.options.Bound
	case d.options.Bound == 0 && result.Bound > 0 && !outOfMemory(ctx):
		result.Verdict = Bounded
	}
	return result, err
}

// quieter clears each bit of a short word that the parting does not need, so that the word depends less on
// which search came first.
func quieter(ctx context.Context, pair diff.Pair, word automata.Word) automata.Word {
	const mostWork = 1 << 16
	if len(word)*len(word)*len(pair.Left.Inputs)*(len(pair.Left.Cells)+len(pair.Right.Cells)) > mostWork {
		return word
	}
	for t := range word {
		for input := range len(word[t]) {
			if !word[t].Has(input) {
				continue
			}
			tried := slices.Clone(word)
			tried[t] = word[t][:input] + "0" + word[t][input+1:]
			if len(pair.Parting(ctx, tried)) == len(word) {
				word = tried
			}
		}
	}
	return word
}

// OnStream runs both networks for some steps. It returns the first parting, or nil, and how many
// steps ended with different outputs. The stream is a lasso, or has that many letters in its prefix.
func (d *Diff) OnStream(ctx context.Context, stream automata.Lasso, steps int) (first *Parting, differing int, err error) {
	tally, err := d.tally(ctx, stream, steps)
	if err != nil || tally.First < 0 {
		return nil, 0, err
	}
	word := make(automata.Word, tally.First)
	for t := range word {
		word[t] = stream.At(t)
	}
	first, err = d.explain(ctx, word)
	return first, tally.Differing, err
}
