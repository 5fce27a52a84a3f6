package language

import (
	"context"
	"fmt"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// scripted is the part of a set that is a function in Starlark. Its faults name the script's file and line.
type scripted struct {
	letters
	node yamldoc.Node
	text string
}

func decodeScript(ctx context.Context, node yamldoc.Node, inputs []string, name string, parameters int) (scripted, error) {
	return scripted{letters: inputs, node: node}, fmt.Errorf("no interpreter for %s/%d: %v", name, parameters, ctx.Err())
}

// Family is a set whose prefixes a script gives as p(i, j).
type Family struct{ scripted }

func decodeFamily(ctx context.Context, node yamldoc.Node, inputs []string) (*Family, error) {
	s, err := decodeScript(ctx, node, inputs, "p", 2)
	return &Family{s}, err
}

// Entry calls the script.
func (f *Family) Entry(ctx context.Context, row, column int) (automata.Word, bool, error) {
	return nil, false, fmt.Errorf("no interpreter")
}

// Columns returns −1.
func (f *Family) Columns(int) int { return -1 }

// Encode writes the key `family`.
func (f *Family) Encode(w *yamldoc.Writer) { w.Text("family", f.text) }

// Predicate is the set of streams of which a script's holds(prefix) is true infinitely often.
type Predicate struct{ scripted }

func decodePredicate(ctx context.Context, node yamldoc.Node, inputs []string) (*Predicate, error) {
	s, err := decodeScript(ctx, node, inputs, "holds", 1)
	return &Predicate{s}, err
}

// Root returns the empty prefix.
func (p *Predicate) Root(ctx context.Context) (pi2.Prefix, error) {
	return nil, fmt.Errorf("no interpreter")
}

// Encode writes the key `often`.
func (p *Predicate) Encode(w *yamldoc.Writer) { w.Text("often", p.text) }
