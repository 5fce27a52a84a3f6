// Package dot draws a model of any kind as a graph in Graphviz's DOT language.
//
// A model becomes a graph with a node for each cell, state or set. If that is too large to read, the
// nodes of each part are folded into one. A user's text appears only in labels, escaped; the ids of
// nodes are this package's own. No meaning rests on colour alone.
package dot

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/nets/analog"
)

// Options say how much of a large model to draw. The zero value draws what can be read on one page.
type Options struct {
	// Full draws every cell or state.
	Full bool
	// Part draws every cell or state of the part with this name, and the parts next to it as boxes.
	Part string
}

// Bind gives a command the flags that set the options.
func (o *Options) Bind(command *cobra.Command) {
	command.Flags().BoolVar(&o.Full, "full", false, "draw every cell or state of a large model, and not its parts")
	command.Flags().StringVar(&o.Part, "part", "", "draw every cell or state of the part with this `NAME`")
}

// Drawing is a model's graph.
type Drawing struct {
	DOT string `json:"dot"`
	// Nodes lists the nodes that stand for something in the model.
	Nodes []Node `json:"nodes"`
}

// Kind says what a node stands for.
type Kind string

// The kinds of node. A Cell is a sigmoid, threshold or output cell.
const (
	Input Kind = "input"
	Coin  Kind = "coin"
	Cell  Kind = "cell"
	State Kind = "state"
	Set   Kind = "set"
	Part  Kind = "part"
)

// Node ties a node of the graph to the model.
type Node struct {
	// ID is the node's name in DOT and the id of its group in SVG: its Kind and its number in the
	// model, such as cell3, whatever the Options.
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Name is the name in the model, as a run reports it, or the name of a Part.
	Name string `json:"name"`
	// Members names what a Part holds.
	Members []string `json:"members,omitempty"`
}

// Of returns the DOT of Draw.
func Of(ctx context.Context, model omeganet.Model, options Options) (string, error) {
	drawing, err := Draw(ctx, model, options)
	return drawing.DOT, err
}

// Draw draws a model, in time linear in its size. A formula or an expression is translated first.
func Draw(ctx context.Context, model omeganet.Model, options Options) (Drawing, error) {
	if options.Full && options.Part != "" {
		return Drawing{}, errors.New("--full and --part do not go together")
	}
	g, err := graphOf(ctx, model)
	switch {
	case err != nil:
	case options.Part != "":
		g, err = g.around(ctx, options.Part)
	case !options.Full && !g.readable():
		g, err = g.overview(ctx)
	}
	if err != nil {
		return Drawing{}, err
	}
	return g.drawing(ctx)
}

func graphOf(ctx context.Context, model omeganet.Model) (*graph, error) {
	switch model := model.(type) {
	case *omeganet.Network:
		return networkGraph(ctx, analog.Static(model.Net), nil, model.Origin)
	case *omeganet.Analog:
		return networkGraph(ctx, model.Net, nil, model.Origin)
	case *omeganet.Stochastic:
		return stochasticGraph(ctx, model.Net)
	case *omeganet.Machine:
		return machineGraph(ctx, model)
	case *omeganet.Regular:
		return automatonGraph(ctx, model)
	case *omeganet.Language:
		return languageGraph(model.Sets), nil
	}
	return nil, fmt.Errorf("a model of type %T cannot be drawn", model)
}
