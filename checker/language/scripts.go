package language

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Family is a set whose prefixes a script gives as p(i, j).
type Family struct {
	letters
	p *script.Function
}

// decodeFamily makes the first call, so that most faults show when the file is read.
func decodeFamily(ctx context.Context, node yamldoc.Node, inputs []string) *Family {
	f := &Family{inputs, script.Decode(ctx, node, "p", "i", "j")}
	if f.p != nil {
		_, _, err := f.Entry(ctx, 0, 0)
		node.Adopt(err)
	}
	return f
}

// Entry calls the script.
func (f *Family) Entry(ctx context.Context, row, column int) (automata.Word, bool, error) {
	result, err := f.p.Call(ctx, script.Int(row), script.Int(column))
	if err != nil || result.IsNone() {
		return nil, false, err
	}
	bits, err := result.Text("a string of bits, or None")
	if err != nil {
		return nil, false, err
	}
	prefix, err := parsePrefix(bits, f.Width())
	if err != nil {
		return nil, false, result.Errorf("%w", err)
	}
	return prefix, true, nil
}

// Columns returns −1, since a script's rows have no known end.
func (f *Family) Columns(int) int { return -1 }

// Encode writes the key `family`.
func (f *Family) Encode(w *yamldoc.Writer) { w.Text("family", f.p.Source) }

// Predicate is the set of streams of which infinitely many prefixes satisfy a script's holds(prefix).
type Predicate struct {
	letters
	holds *script.Function
}

// decodePredicate makes the first call, as decodeFamily does.
func decodePredicate(ctx context.Context, node yamldoc.Node, inputs []string) *Predicate {
	p := &Predicate{inputs, script.Decode(ctx, node, "holds", "prefix")}
	if p.holds != nil {
		_, err := p.Root(ctx)
		node.Adopt(err)
	}
	return p
}

// Root returns the empty prefix.
func (p *Predicate) Root(ctx context.Context) (pi2.Prefix, error) { return p.judge(ctx, "") }

// Encode writes the key `often`.
func (p *Predicate) Encode(w *yamldoc.Writer) { w.Text("often", p.holds.Source) }

func (p *Predicate) judge(ctx context.Context, bits string) (pi2.Prefix, error) {
	result, err := p.holds.Call(ctx, script.String(bits))
	if err != nil {
		return nil, err
	}
	holds, err := result.Bool()
	if err != nil {
		return nil, err
	}
	return judgedPrefix{p, bits, holds}, nil
}

type judgedPrefix struct {
	set   *Predicate
	bits  string
	holds bool
}

func (p judgedPrefix) Holds() bool { return p.holds }

func (p judgedPrefix) Extend(ctx context.Context, letter automata.Letter) (pi2.Prefix, error) {
	return p.set.judge(ctx, p.bits+string(letter))
}
