package omeganet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets/analog"
)

const (
	// maxNesting is how deep the models of sets may lie within each other.
	maxNesting = 8
	// maxIncluded is how many times one model may name a file, with those that it includes.
	maxIncluded = 1000
)

// nesting is where a model that is being read lies within others. A context carries it.
type nesting struct {
	// files has the file of each set that is being read, the outermost first.
	files []string
	// included is shared by all the models within one file.
	included *int
	// noFiles is Opener.NoFiles of the outermost model.
	noFiles bool
}

type nestingKey struct{}

func nestingOf(ctx context.Context) nesting {
	if n, ok := ctx.Value(nestingKey{}).(nesting); ok {
		return n
	}
	return nesting{included: new(int)}
}

// includer opens the models of the sets in one file.
type includer struct {
	nesting
	// note gathers those of the models.
	note *string
}

func newIncluder(ctx context.Context) includer { return includer{nestingOf(ctx), new(string)} }

// open reads the value of a key `model`. It does not depend on the names of any Opener, so a set
// means the same wherever it is read.
func (in includer) open(ctx context.Context, node yamldoc.Node, inputs []string) (model Model, err error) {
	defer func() {
		if err == nil {
			*in.note = JoinNotes(*in.note, NoteOf(model))
		}
	}()
	if len(in.files) == maxNesting {
		return nil, fmt.Errorf("models lie within each other deeper than the limit of %d", maxNesting)
	}
	in.files = append(slices.Clip(in.files), node.File())
	ctx, opener := context.WithValue(ctx, nestingKey{}, in.nesting), Opener{Names: inputs, NoFiles: in.noFiles}
	if node.IsMapping() {
		return decode(ctx, node)
	}
	source := node.Text(`a model: a path, a formula such as "ltl:G F u", or a mapping`)
	switch {
	case node.Err() != nil:
		return nil, node.Err()
	case hoa.Sniff(source):
		return opener.Parse(ctx, "the automaton", source)
	case IsInline(source) || in.noFiles:
		return opener.Open(ctx, strings.TrimSpace(source))
	}
	*in.included++
	if *in.included > maxIncluded {
		return nil, fmt.Errorf("more than the limit of %d files are included", maxIncluded)
	}
	if !strings.HasPrefix(source, "example:") && !filepath.IsAbs(source) {
		source = filepath.Join(filepath.Dir(node.File()), source)
		if source == textfile.Stdin {
			source = "." + string(filepath.Separator) + source
		}
	}
	if slices.ContainsFunc(in.files, func(file string) bool { return sameFile(file, source) }) {
		return nil, fmt.Errorf("%s includes itself", source)
	}
	return opener.Open(ctx, source)
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Source opens a model that is to be a set by itself.
func (in includer) Source(ctx context.Context, node yamldoc.Node, inputs []string) (language.Source, error) {
	model, err := in.open(ctx, node, inputs)
	if err != nil {
		return language.Source{}, err
	}
	source, err := sourceOf(ctx, model, inputs)
	if errors.Is(err, checker.ErrNotListed) {
		err = fmt.Errorf("%w. By itself a `model` must be ω-regular; for a network or a machine, say with `recurs` what is to happen infinitely often", err)
	}
	return source, err
}

func sourceOf(ctx context.Context, model Model, inputs []string) (source language.Source, err error) {
	accepted, _, err := Certified(ctx, model)
	if err != nil {
		return source, err
	}
	if source.Wires, err = checker.Wires(accepted, inputs); err != nil {
		return source, err
	}
	source.Encode = func(w *yamldoc.Writer, key string) {
		if mapping, ok := model.(encoder); ok {
			w.Nest(key, func() { mapping.encode(w) })
		} else if text := model.String(); IsInline(text) {
			w.Text(key, strings.TrimSpace(text))
		} else {
			w.Text(key, text)
		}
	}
	source.Deterministic, err = checker.Deterministic(ctx, accepted)
	return source, err
}

// System opens a model whose states or outputs a set speaks of.
func (in includer) System(ctx context.Context, node yamldoc.Node, inputs []string) (language.System, []int, error) {
	model, err := in.open(ctx, node, inputs)
	if err != nil {
		return nil, nil, err
	}
	runner, ok := model.(interface{ system() language.System })
	if !ok {
		return nil, nil, errors.New("`recurs` speaks of a machine's states or a network's outputs, and this model is neither; leave `recurs` out, or use `translate --to machine`")
	}
	wires, err := checker.WiresByName(model.Inputs(), inputs)
	return runner.system(), wires, err
}

// readCode reads the SET of a weight that is written {encodes: SET}. It is an analog.SetReader.
func (in includer) readCode(ctx context.Context, node yamldoc.Node, inputs []string) (analog.Code, error) {
	set := language.DecodeSet(ctx, node, inputs, in)
	if err := node.Err(); err != nil {
		return nil, err
	}
	return language.NewCode(set), nil
}
