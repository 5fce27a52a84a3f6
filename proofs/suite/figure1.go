package suite

import (
	"cmp"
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
		forEach("Figure 1: a rational network has twins with its outputs at both ends of all seven arrows", Sampled, in.networks, hasWiderTwins),
		forEach("Figure 1: the two recognizers are a B/S-RNN[R] and an Ev2-B/S-RNN[Q] with the same outputs", Sampled, in.languages, recognizersAreNarrowest),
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
	return provedEquivalent(ctx, analog.Static(n), model)
}

// recognizersAreNarrowest shows that Lemma 1 gives the two models from which arrows lead to the other three.
func recognizersAreNarrowest(ctx context.Context, r randmodel.Source, l *language.Language) error {
	const ticks = 200
	recognizer, err := theorem2.New(l)
	if err != nil {
		return tooLarge(err)
	}
	if len(l.Sets) == 0 {
		return errInconclusive
	}
	static, _ := recognizer.Network(theorem2.Real)
	evolving, _ := recognizer.Network(theorem2.Evolving)
	return cmp.Or(isOf(ctx, static, analog.Model{Real: true}), isOf(ctx, evolving, analog.Model{Evolution: analog.BiValued}),
		sameOutputs(ctx, static, evolving, randmodel.Lasso(r, len(l.Inputs), 6), ticks))
}

func isOf(ctx context.Context, n *analog.Network, want analog.Model) error {
	got, err := n.Model(ctx)
	if err == nil && got != want {
		err = fmt.Errorf("a %v is taken for a %v", want, got)
	}
	return err
}

// hasWiderTwins finds a network with the same outputs at each end of every arrow.
func hasWiderTwins(ctx context.Context, r randmodel.Source, n *nets.Network) error {
	const ticks = 16
	stream := randmodel.Lasso(r, len(n.Inputs), 6)
	for evolution := range analog.General + 1 {
		for _, isReal := range []bool{false, true} {
			model := analog.Model{Evolution: evolution, Real: isReal}
			twin := widened(n, model)
			if err := cmp.Or(isOf(ctx, twin, model), sameOutputs(ctx, analog.Static(n), twin, stream, ticks)); err != nil {
				return fmt.Errorf("as a %v: %w", model, err)
			}
		}
	}
	return nil
}

// widened adds a first cell, which nothing reads, with a bias that only that model or a wider one can have.
func widened(n *nets.Network, model analog.Model) *analog.Network {
	rational := *n
	rational.Cells = []nets.Cell{{Name: "idle", Sum: nets.Total()}}
	for _, cell := range n.Cells {
		cell.Sum.Cells = slices.Clone(cell.Sum.Cells)
		for i := range cell.Sum.Cells {
			cell.Sum.Cells[i].From++
		}
		rational.Cells = append(rational.Cells, cell)
	}
	bias := analog.Weight{Name: "wider", Evolving: model.Evolution != analog.Fixed, Value: reals.Whole(1)}
	if model.Real {
		bias.Value = reals.Pi()
	}
	for i := 0; bias.Evolving && i <= int(model.Evolution); i++ {
		bias.Cycle = append(bias.Cycle, bias.Value.Times(reals.Rational(big.NewRat(1, int64(4+i)))))
	}
	return &analog.Network{Rational: &rational, Weights: []analog.Weight{bias},
		Products: []nets.Product{{Times: []int{0}, Sum: nets.NewSum(nil, nil, big.NewRat(1, 1))}}}
}
