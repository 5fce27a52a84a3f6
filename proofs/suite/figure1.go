package suite

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
	"github.com/omeganet/omeganet/nets/reals"
	"github.com/omeganet/omeganet/proofs/theorem2"
)

// The arrows of Figure 1 are inclusions by definition. What can go wrong is the code that runs each model, and that
// tells which model a network is.
func figure1Statements(in *Instances) []statement {
	return []statement{
		forEach("Figure 1: a static network is an evolving one whose weights stay put", Proved, in.networks, staysPut),
		forEach("Figure 1: a rational network has a twin with its outputs in each of the five wider models", Sampled, in.networks,
			func(ctx context.Context, r randmodel.Source, n *nets.Network) error {
				return hasWiderTwins(ctx, r, analog.Static(n), analog.Model{}, 16)
			}),
		forEach("Figure 1: a recognizer is a B/S-RNN[R] or an Ev2-B/S-RNN[Q], and has a twin in each wider model", Sampled, in.languages, recognizersWiden),
	}
}

// staysPut multiplies every sum by an evolving weight that is always 1.
func staysPut(ctx context.Context, _ randmodel.Source, n *nets.Network) error {
	bare := *n
	bare.Cells = slices.Clone(n.Cells)
	evolving := &analog.Network{Rational: &bare, Weights: []analog.Weight{{Name: "one", Evolving: true, Cycle: []reals.Number{reals.Whole(1), reals.Whole(1)}}}}
	for i, cell := range n.Cells {
		bare.Cells[i].Sum = nets.Total()
		evolving.Products = append(evolving.Products, nets.Product{Cell: i, Times: []int{0}, Sum: cell.Sum})
	}
	reduced, err := evolving.Reduce(ctx)
	if err != nil {
		return tooLarge(err)
	}
	model, err := checker.Network(reduced.Net)
	if err != nil {
		return err
	}
	return provedEquivalent(ctx, n, model)
}

func recognizersWiden(ctx context.Context, r randmodel.Source, l *language.Language) error {
	const ticks = 200
	recognizer, err := theorem2.New(l)
	if err != nil {
		return tooLarge(err)
	} else if len(l.Sets) == 0 {
		return errInconclusive
	}
	weights := theorem2.Weights(r.IntN(2))
	n, _ := recognizer.Network(weights)
	return hasWiderTwins(ctx, r, n, []analog.Model{theorem2.Real: {Real: true}, theorem2.Evolving: {Evolution: analog.BiValued}}[weights], ticks)
}

// hasWiderTwins checks that a network is of one model, and follows every path of arrows from there.
func hasWiderTwins(ctx context.Context, r randmodel.Source, n *analog.Network, own analog.Model, ticks int) error {
	stream := randmodel.Lasso(r, len(n.Rational.Inputs), 6)
	for evolution := own.Evolution; evolution <= analog.General; evolution++ {
		for _, isReal := range slices.Compact([]bool{own.Real, true}) {
			want, twin := analog.Model{Evolution: evolution, Real: isReal}, n
			if want != own {
				twin = widened(n, want)
			}
			got, err := twin.Model(ctx)
			if err == nil && got != want {
				err = fmt.Errorf("it is taken for a %v", got)
			}
			if err == nil && twin != n {
				err = sameOutputs(ctx, n, twin, stream, ticks)
			}
			if err != nil {
				return fmt.Errorf("as a %v: %w", want, err)
			}
		}
	}
	return nil
}

// widened adds a first cell, which nothing reads, with a bias that only that model or a wider one can have.
func widened(n *analog.Network, model analog.Model) *analog.Network {
	later := func(sum nets.Sum) nets.Sum {
		sum.Cells = slices.Clone(sum.Cells)
		for i := range sum.Cells {
			sum.Cells[i].From++
		}
		return sum
	}
	rational := *n.Rational
	rational.Cells = []nets.Cell{{Name: "idle", Sum: nets.Total()}}
	for _, cell := range n.Rational.Cells {
		cell.Sum = later(cell.Sum)
		rational.Cells = append(rational.Cells, cell)
	}
	bias := analog.Weight{Name: "wider", Evolving: model.Evolution != analog.Fixed, Value: reals.Whole(1)}
	if model.Real {
		bias.Value = reals.Pi()
	}
	for i := 0; bias.Evolving && i <= int(model.Evolution); i++ {
		bias.Cycle = append(bias.Cycle, bias.Value.Times(reals.Rational(big.NewRat(1, int64(4+i)))))
	}
	twin := &analog.Network{Rational: &rational, Weights: append(slices.Clip(n.Weights), bias),
		Products: []nets.Product{{Times: []int{len(n.Weights)}, Sum: nets.NewSum(nil, nil, big.NewRat(1, 1))}}}
	for _, product := range n.Products {
		product.Cell, product.Sum = product.Cell+1, later(product.Sum)
		twin.Products = append(twin.Products, product)
	}
	return twin
}
