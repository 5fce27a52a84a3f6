package diff

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	intervalMethod = string(Intervals)
	// maxBoxes bounds the intervals that are kept, one for each cell and time.
	maxBoxes = 1 << 24
)

// branchBackwards is branch and bound on the bits of a word, from its last letter to its first. Bits
// that are still open take both values in a box, and a branch ends once the boxes give both networks
// the same outputs. A network that forgets its past is pinned down by a few last letters, so only
// the endings that bring some sum near its threshold are followed further.
func (s *search) branchBackwards(ctx context.Context) {
	if s.boolean() {
		return // a box of Boolean cells soon holds everything
	}
	b := brancher{search: s, ctx: ctx, sides: [2]enclosure{newEnclosure(s.Left), newEnclosure(s.Right)}}
	open := bytes.Repeat([]byte{nets.Doubt}, len(s.Left.Inputs))
	for length := 1; !s.beyond(length) && length*(len(s.Left.Cells)+len(s.Right.Cells)) < maxBoxes; length++ {
		b.word = append(b.word, automata.Letter(open))
		for i := range b.sides {
			b.sides[i].extend(automata.Letter(open))
		}
		began := time.Now()
		if length > s.cleared() && !b.agree(length*len(open)) {
			return
		}
		if length <= s.cleared() {
			giveWay(ctx, began)
		}
		s.clear(intervalMethod, length)
	}
}

// enclosure holds, for each time, a box around all states that a network can be in.
type enclosure struct {
	*nets.BoxStepper
	anyInput []nets.Box
	scratch  nets.Box
	outputs  []byte
}

func newEnclosure(n *nets.Network) enclosure {
	return enclosure{BoxStepper: n.NewBoxStepper(), anyInput: []nets.Box{n.Begin().AppendBox(nil)}}
}

func (e *enclosure) extend(open automata.Letter) {
	box := slices.Clone(e.anyInput[len(e.anyInput)-1])
	e.Step(box, open)
	e.anyInput = append(e.anyInput, box)
}

// after returns the outputs at the end of a word whose letters before from are wholly open.
func (e *enclosure) after(word automata.Word, from int) []byte {
	e.scratch = append(e.scratch[:0], e.anyInput[from]...)
	for _, letter := range word[from:] {
		e.Step(e.scratch, letter)
	}
	e.outputs = e.AppendOutputs(e.outputs[:0], e.scratch)
	return e.outputs
}

type brancher struct {
	*search
	ctx   context.Context
	sides [2]enclosure
	word  automata.Word
}

// agree reports whether the outputs agree after every word that fills in the first open bits. It is
// also false if the context ends.
func (b *brancher) agree(open int) bool {
	width := len(b.Left.Inputs)
	from := open / max(width, 1)
	if width == 0 {
		from = len(b.word)
	}
	left, right := b.sides[0].after(b.word, from), b.sides[1].after(b.word, from)
	switch {
	case bytes.Equal(left, right) && bytes.IndexByte(left, nets.Doubt) < 0 || b.cleared() >= len(b.word):
		return true
	case b.ctx.Err() != nil:
		return false
	case open == 0:
		return !b.propose(b.ctx, intervalMethod, b.word) && b.ctx.Err() == nil
	}
	t, input := (open-1)/width, (open-1)%width
	letter := b.word[t]
	defer func() { b.word[t] = letter }()
	for _, bit := range []automata.Letter{"0", "1"} {
		if b.word[t] = letter[:input] + bit + letter[input+1:]; !b.agree(open - 1) {
			return false
		}
	}
	return true
}
