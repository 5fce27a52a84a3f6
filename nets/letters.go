package nets

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// LetterClasses divides the letters into sets that add the same to every cell's sum, and gives one
// letter of each. If there are too many, the error is automata.ErrTooLarge.
func (n *Network) LetterClasses(ctx context.Context, letters *bdd.Manager) (sets []bdd.Node, samples []automata.Letter, err error) {
	defer bdd.Catch(&err)
	classes, err := n.letterClasses(ctx, letters)
	for _, class := range classes {
		sets, samples = append(sets, class.letters), append(samples, class.sample)
	}
	return sets, samples, err
}
