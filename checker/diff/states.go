package diff

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

const (
	// maxListedInputs is the widest letter for which listing states can keep up with the solver.
	maxListedInputs = 8
	// listingMemory is about how many bytes the listed states may take. Networks that may have
	// infinitely many get a sixteenth of it, since other searches suit them better.
	listingMemory = 1 << 29
)

// reached is a pair of states, with the last letter of a shortest word that leads to it.
type reached struct {
	parent int32
	letter uint16
}

// listStates visits the reachable pairs of states breadth first. It is the best search when there
// are few, and proves that the outputs never part if it runs out of them.
func (s *search) listStates(ctx context.Context) {
	const method = string(Product)
	if len(s.Left.Inputs) > maxListedInputs {
		return
	}
	type waiting struct {
		id          int32
		left, right *nets.Run
	}
	alphabet, memory := automata.Alphabet(len(s.Left.Inputs)), listingMemory
	finite := s.Finite()
	if !finite {
		memory /= 16
	}
	left, right := s.Left.Begin(), s.Right.Begin()
	key := pairKey(nil, left, right)
	seen, tree := map[string]bool{string(key): true}, []reached{{}}
	for length, level := 1, []waiting{{0, left.Clone(), right.Clone()}}; len(level) > 0; length++ {
		if !finite && s.beyond(length) && len(tree) > 1<<10 {
			return
		}
		var next []waiting
		for _, from := range level {
			if memory < 0 || ctx.Err() != nil {
				return
			}
			for index, letter := range alphabet {
				left.Set(from.left)
				left.Step(letter)
				right.Set(from.right)
				right.Step(letter)
				if key = pairKey(key[:0], left, right); seen[string(key)] {
					continue
				}
				seen[string(key)], tree = true, append(tree, reached{from.id, uint16(index)})
				if left.Outputs() != right.Outputs() {
					s.propose(ctx, method, spell(tree, alphabet))
					return
				}
				next = append(next, waiting{int32(len(tree) - 1), left.Clone(), right.Clone()})
				memory -= 256 + 4*len(key) + 8*(len(s.Left.Cells)+len(s.Right.Cells))
			}
		}
		s.clear(method, length)
		level = next
	}
	s.prove(method)
}

func pairKey(key []byte, left, right *nets.Run) []byte {
	key = left.AppendKey(key)
	return binary.LittleEndian.AppendUint32(right.AppendKey(key), uint32(len(key)))
}

// spell returns the word that leads to the last pair in the tree.
func spell(tree []reached, alphabet []automata.Letter) (word automata.Word) {
	for id := int32(len(tree) - 1); id != 0; id = tree[id].parent {
		word = append(word, alphabet[tree[id].letter])
	}
	slices.Reverse(word)
	return word
}

// sample runs random words of growing length. It finds a parting that lies deeper than the other
// searches get, though not the shortest.
func (s *search) sample(ctx context.Context) {
	const longest = 1 << 14
	random := rand.New(rand.NewPCG(3, 3))
	for length := 16; length <= longest; length *= 2 {
		for _, ones := range []int{4, 1, 7, 0, 8} { // in eight
			word := make(automata.Word, length)
			for t := range word {
				word[t] = automata.MakeBits(len(s.Left.Inputs), func(int) bool { return random.IntN(8) < ones })
			}
			if s.propose(ctx, "sampling", word) || ctx.Err() != nil {
				return
			}
		}
	}
}
