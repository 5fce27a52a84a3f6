// Package omeganet opens, translates and writes models of languages of infinite streams: recurrent
// neural networks, Muller Turing machines, ω-automata, formulas and expressions. Package checker
// answers questions about them.
//
// Open, Parse and Builder make a Model. Its To methods keep the language, and change nothing in the model that
// they start from. A Certificate is only a claim, on which nothing rests until Certified has checked it. Whatever
// may change the language, such as RoundWeights, drops the certificate and keeps the note.
package omeganet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Model is a model of any kind: a *Network, an *Analog, a *Stochastic, a *Machine, a *Regular or a *Language.
type Model interface {
	// Inputs names the bits of a letter.
	Inputs() []string
	// Language returns the model as package checker takes it, without regard to any certificate.
	// It takes long only if there are evolving weights to follow through their period.
	Language(ctx context.Context) (checker.Model, error)
	// Certificate returns the model's claim about where it came from, or nil. See Certified.
	Certificate() Certificate
	// ToNetwork returns a network with the same language.
	ToNetwork(ctx context.Context) (*Network, error)
	// ToMachine returns a machine with the same language.
	ToMachine(ctx context.Context) (*Machine, error)
	// ToLanguage returns a Boolean combination of Π₂⁰ sets with the same language (Lemma 2).
	ToLanguage(ctx context.Context) (*Language, error)
	// String returns the model's file.
	String() string
}

// Opener reads models. The zero value is ready for use.
type Opener struct {
	// Alphabet lets an ω-regular expression use these inputs as bare letters.
	Alphabet automata.OneHot
	// Names are taken whole in a formula, where GlbPe would otherwise be G applied to lbPe.
	Names []string
	// NoFiles refuses every path, also one within a model, so that a stranger's text can be opened.
	NoFiles bool
}

// Open is Opener.Open with no alphabet and no names.
func Open(ctx context.Context, source string) (Model, error) { return Opener{}.Open(ctx, source) }

// Parse is Opener.Parse with no alphabet and no names.
func Parse(ctx context.Context, file, text string) (Model, error) {
	return Opener{}.Parse(ctx, file, text)
}

// IsInline reports whether a source is the model itself, such as "ltl:GFa", and not where to find it.
func IsInline(source string) bool { return notationOf(source) != nil }

// Open reads a model from a path, from standard input if that is "-", from "example:NAME", or from the
// source itself if that starts with "ltl:", "re:" or "bb:". FILE#2 is the second automaton of a HOA file.
func (o Opener) Open(ctx context.Context, source string) (Model, error) {
	if notation := notationOf(source); notation != nil {
		return notation.read(ctx, o, source)
	}
	read, path, index := textfile.Read, source, 0
	if len(nestingOf(ctx).files) > 0 {
		read = textfile.ReadRegular
	}
	if name, found := strings.CutPrefix(source, "example:"); found {
		read, path = examples.Text, name
	} else if o.NoFiles {
		return nil, fmt.Errorf("%s: files are not read here; write the model itself in place of its path", source)
	} else if at := strings.LastIndexByte(source, '#'); at >= 0 {
		if _, missing := os.Stat(source); missing != nil {
			if number, err := strconv.Atoi(source[at+1:]); err == nil && number > 0 {
				source, path, index = source[:at], source[:at], number
			}
		}
	}
	text, err := read(path)
	if errors.Is(err, fs.ErrNotExist) && strings.ContainsAny(path, " (&|!>") && filepath.Ext(path) == "" {
		return nil, fmt.Errorf("%w; if it is a formula, put ltl: in front of it", err)
	} else if errors.Is(err, fs.ErrNotExist) && isBeaver(filepath.Base(path)) {
		return nil, fmt.Errorf("%w; for the machine, write bb:%s", err, filepath.Base(path))
	} else if err != nil {
		return nil, err
	}
	return o.parse(ctx, textfile.Name(source), text, index)
}

// Parse reads a model from the text of its file, whose name is used in errors.
func (o Opener) Parse(ctx context.Context, file, text string) (Model, error) {
	return o.parse(ctx, file, textfile.Clean(text), 0)
}

func (o Opener) parse(ctx context.Context, file, text string, index int) (Model, error) {
	if hoa.Sniff(text) {
		return readHOA(ctx, file, text, index)
	}
	if index > 0 {
		return nil, fmt.Errorf("%s: #%d picks an automaton of a HOA file, and this is none", file, index)
	}
	if expression, line := afterComments(text); notationOf(expression) != nil {
		model, err := notationOf(expression).readFile(ctx, o, expression)
		if err != nil {
			return nil, &yamldoc.Error{File: file, Line: line, Cause: err}
		}
		return model, nil
	}
	root, err := yamldoc.ParseWithin(ctx, file, text)
	if err != nil {
		return nil, err
	}
	within := nestingOf(ctx)
	within.noFiles = o.NoFiles
	return decode(context.WithValue(ctx, nestingKey{}, within), root)
}

// afterComments drops the blank lines and # comments at the top of a file, and returns the first line left.
func afterComments(text string) (rest string, line int) {
	for line = 1; ; line++ {
		first, others, more := strings.Cut(text, "\n")
		first = strings.TrimSpace(first)
		if !more || first != "" && first[0] != '#' {
			return strings.TrimSpace(text), line
		}
		text = others
	}
}

func decode(ctx context.Context, root yamldoc.Node) (Model, error) {
	root.Entries("a model, which starts with a line such as `kind: network`, or with an unquoted ltl: or re:")
	if root.IsMapping() && !root.Field("kind").Present() && root.Field("states").Present() && root.Field("accept").Present() {
		root.Failf("the key \"kind\" is missing; begin with `kind: automaton`, or with `kind: machine` if it has tapes")
	}
	if declared := root.Required("kind"); declared.Text("a kind") == "predictor" {
		declared.Failf("this is a floating-point network from `noise train`, which has no language; `omeganet noise sweep` runs it")
	}
	kinds := []string{"network", "machine", "automaton", "language"}
	kind := root.Required("kind").Choice("kind", kinds...)
	if err := root.Err(); err != nil {
		return nil, err
	}
	switch kinds[kind] {
	case "network":
		return decodeNetwork(ctx, root)
	case "machine":
		return decodeMachine(ctx, root)
	case "automaton":
		return decodeAutomaton(ctx, root)
	}
	return decodeLanguage(ctx, root)
}
