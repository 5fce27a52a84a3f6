package diff

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// Pair is two networks with the same inputs, and outputs that correspond by position.
type Pair struct{ Left, Right *nets.Network }

// Finite reports whether both networks are sure to have finitely many states.
func (p Pair) Finite() bool { return p.Left.Finite() && p.Right.Finite() }

// boolean reports whether neither network has a sigmoid cell.
func (p Pair) boolean() bool { return p.Left.Count(nets.Sigmoid)+p.Right.Count(nets.Sigmoid) == 0 }

// Tally is how two networks compare on one stream.
type Tally struct {
	// First is the first time at which the outputs differ, or −1.
	First int
	// Differing counts the steps after which they differ.
	Differing int
}

// Compare runs both networks for some steps on a stream that has that many letters.
func (p Pair) Compare(ctx context.Context, stream automata.Lasso, steps int) (Tally, error) {
	left, right := p.Left.BeginFiltered(), p.Right.BeginFiltered()
	tally, outputs := Tally{First: -1}, p.Left.Count(nets.Output)
	for t := 0; ; t++ {
		for output := range outputs {
			if left.Fires(output) != right.Fires(output) {
				if tally.First < 0 {
					tally.First = t
				}
				tally.Differing += min(t, 1)
				break
			}
		}
		if t == steps {
			return tally, nil
		}
		for _, run := range []*nets.Filtered{left, right} {
			if err := run.Step(ctx, stream.At(t)); err != nil {
				return tally, err
			}
		}
	}
}

// Parting returns the shortest prefix of a word after which the outputs differ, which is empty but not nil
// if they do at the start. It returns nil if there is none, and also if ctx ends first.
func (p Pair) Parting(ctx context.Context, word automata.Word) automata.Word {
	tally, err := p.Compare(ctx, automata.Lasso{Prefix: word}, len(word))
	if err != nil || tally.First < 0 {
		return nil
	}
	return append(automata.Word{}, word[:tally.First]...)
}
