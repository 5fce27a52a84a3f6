package report

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
)

// view is how one kind of model is shown.
type view interface {
	info(ctx context.Context, certificate Standing) (Listing, error)
	size() string
	run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error)
}

func viewOf(model omeganet.Model) view {
	switch model := model.(type) {
	case *omeganet.Network:
		return networkView{model}
	case *omeganet.Analog:
		return analogView{model}
	case *omeganet.Stochastic:
		return stochasticView{model}
	case *omeganet.Machine:
		return machineView{model}
	case *omeganet.Language:
		return languageView{model}
	case *omeganet.Regular:
		return regularView{model}
	}
	panic(fmt.Sprintf("no view of a %T", model))
}

type (
	networkView struct{ *omeganet.Network }
	machineView struct{ *omeganet.Machine }
)

// Info describes a model. It does not check the certificate; see Certify.
func Info(ctx context.Context, model omeganet.Model, certificate Standing) (Listing, error) {
	return viewOf(model).info(ctx, certificate)
}

// Size describes a model in a few words, such as "a network of 3 cells".
func Size(model omeganet.Model) string { return viewOf(model).size() }
