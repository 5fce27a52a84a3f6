package nets

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// maxLetterClasses bounds the work for each state, however many inputs there are.
const maxLetterClasses = 1 << 16

// letterClass is a set of letters that add the same to every cell's sum, with one of them.
type letterClass struct {
	letters bdd.Node
	sample  automata.Letter
	adds    []*big.Rat // by cell that reads an input
}

// LetterClasses divides the letters into sets that add the same to every cell's sum, and gives one
// letter of each. It takes in one input at a time, so that a sum of 40 equal inputs costs 41 classes.
// If there are too many, the error is automata.ErrTooLarge.
func (n *Network) LetterClasses(ctx context.Context, letters *bdd.Manager) (sets []bdd.Node, samples []automata.Letter, err error) {
	defer bdd.Catch(&err)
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
					return nil, nil, err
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
		classes = finer
		if len(classes) > maxLetterClasses || len(classes)*len(zeros) > 16*maxLetterClasses {
			return nil, nil, automata.ErrTooLarge
		}
	}
	for _, class := range classes {
		sets, samples = append(sets, class.letters), append(samples, class.sample)
	}
	return sets, samples, nil
}

// extend puts one more input in front of a class.
func (c letterClass) extend(letters *bdd.Manager, input int, bit automata.Letter, column []Term) letterClass {
	if !bit.Has(0) {
		return letterClass{letters.Branch(input, c.letters, bdd.False), bit + c.sample, c.adds}
	}
	adds := slices.Clone(c.adds)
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
