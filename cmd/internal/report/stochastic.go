package report

import (
	"context"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
)

type stochasticView struct{ *omeganet.Stochastic }

func (v stochasticView) frame() networkView {
	return networkView{&omeganet.Network{Net: v.Net.Outline(), Note: v.Note}}
}

func (v stochasticView) size() string { return v.frame().size() }

func (v stochasticView) info(ctx context.Context, certificate Standing) (Listing, error) {
	info := v.frame().describe(certificate)
	info.Strict, info.Coins = false, v.Net.Coins()
	info.Threshold -= len(info.Coins)
	return info.withWeights(ctx, v.Net)
}

func (v stochasticView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	run, err := v.Net.Begin(ctx, options.Seed)
	if err != nil {
		return nil, err
	}
	return recordValues(ctx, v.Net.Outline(), run, stream, options)
}
