package nets

import (
	"context"
	"math/big"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// maxLetterClasses bounds the work for each state, however many inputs there are.
const maxLetterClasses = 1 << 16

// Automaton returns the deterministic automaton of the network's reachable states, and the Boolean
// state of each, if they fit in that many bytes; otherwise the error is automata.ErrTooLarge. An
// edge carries the marks of the state that it enters. Without a language it has no marks and
// accepts every stream.
func (n *Network) Automaton(ctx context.Context, memory int) (a *automata.Automaton, outputs []automata.Bits, err error) {
	defer bdd.Catch(&err)
	var meaningful automata.Condition
	if n.Meaningful != nil {
		meaningful = *n.Meaningful
	}
	explorer := automata.NewExplorer[*Run](ctx, n.Inputs, meaningful.Acceptance, memory)
	classes, err := n.letterClasses(ctx, explorer.Letters)
	if err != nil {
		return nil, nil, err
	}
	var markSets []int32 // by state
	markSetOf := map[automata.Bits]int32{}
	next := n.Begin()
	keep := func() *Run {
		state := next.Outputs()
		if _, known := markSetOf[state]; !known {
			markSetOf[state] = explorer.MarkSet(meaningful.Marks(state))
		}
		outputs, markSets = append(outputs, state), append(markSets, markSetOf[state])
		return next.Clone()
	}
	key := next.AppendKey(nil)
	explorer.Start = []int32{explorer.Reach(key, keep)}
	a, err = explorer.Run(func(run *Run) error {
		defer explorer.Release(8 * len(n.Cells)) // the run's own memory
		for _, class := range classes {
			next.Set(run)
			next.Step(class.sample)
			key = next.AppendKey(key[:0])
			known := len(outputs)
			to := explorer.Reach(key, keep)
			explorer.AddEdge(class.letters, to, markSets[to])
			if err := explorer.Spend(4 + len(n.Cells)/2 + (len(outputs)-known)*8*len(n.Cells)); err != nil {
				return err
			}
		}
		return nil
	})
	return a, outputs, err
}

// letterClass is a set of letters that add the same to every cell's sum, with one of them.
type letterClass struct {
	letters bdd.Node
	sample  automata.Letter
	adds    []*big.Rat // by cell that reads an input
}

// letterClasses takes in one input at a time, so that a sum of 40 equal inputs costs 41 classes.
func (n *Network) letterClasses(ctx context.Context, letters *bdd.Manager) ([]letterClass, error) {
	columns, zeros := make([][]Term, len(n.Inputs)), []*big.Rat(nil)
	for _, cell := range n.Cells {
		for _, term := range cell.Sum.Inputs {
			columns[term.From] = append(columns[term.From], Term{len(zeros), term.Weight})
		}
		if len(cell.Sum.Inputs) > 0 {
			zeros = append(zeros, new(big.Rat))
		}
	}
	classes := []letterClass{{letters: bdd.True, adds: zeros}}
	for input := len(n.Inputs) - 1; input >= 0; input-- {
		var finer []letterClass
		index := map[string]int{}
		for _, bit := range []automata.Letter{"0", "1"} {
			for _, class := range classes {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				class = class.extend(letters, input, bit, columns[input])
				key := class.key()
				if twin, known := index[key]; known {
					finer[twin].letters = letters.Or(finer[twin].letters, class.letters)
				} else {
					index[key], finer = len(finer), append(finer, class)
				}
			}
		}
		if classes = finer; len(classes) > maxLetterClasses || len(classes)*len(zeros) > 16*maxLetterClasses {
			return nil, automata.ErrTooLarge
		}
	}
	return classes, nil
}

// extend puts one more input in front of a class.
func (c letterClass) extend(letters *bdd.Manager, input int, bit automata.Letter, column []Term) letterClass {
	if !bit.Has(0) {
		return letterClass{letters.Branch(input, c.letters, bdd.False), bit + c.sample, c.adds}
	}
	adds := append([]*big.Rat(nil), c.adds...)
	for _, term := range column {
		adds[term.From] = new(big.Rat).Add(adds[term.From], term.Weight)
	}
	return letterClass{letters.Branch(input, bdd.False, c.letters), bit + c.sample, adds}
}

func (c letterClass) key() string {
	var key strings.Builder
	for _, add := range c.adds {
		key.WriteString(add.RatString())
		key.WriteByte(' ')
	}
	return key.String()
}
