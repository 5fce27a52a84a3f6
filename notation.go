package omeganet

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/automata/regex"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/product"
	"github.com/omeganet/omeganet/internal/scan"
)

// notation is a way to write a model on one line, after a prefix.
type notation struct {
	name  string
	parse func(ctx context.Context, o Opener, text string) (Model, error)
}

func notationOf(source string) *notation {
	for _, n := range []notation{regularNotation("ltl", parseLTL), regularNotation("re", parseExpression), {"bb", parseBeaver}} {
		if len(source) > len(n.name) && strings.EqualFold(source[:len(n.name)+1], n.name+":") {
			return &n
		}
	}
	return nil
}

func regularNotation(name string, parse func(context.Context, Opener, string) (checker.Model, error)) notation {
	return notation{name, func(ctx context.Context, o Opener, text string) (Model, error) {
		language, err := parse(ctx, o, text)
		return &Regular{Notation: name, language: language, text: name + ":" + text}, err
	}}
}

func parseBeaver(_ context.Context, _ Opener, text string) (Model, error) {
	table, err := turing.ParseBeaver(text)
	return &Machine{Table: table}, err
}

func isBeaver(text string) bool {
	_, err := turing.ParseBeaver(text)
	return err == nil
}

func (n *notation) read(ctx context.Context, o Opener, source string) (Model, error) {
	model, err := n.parse(ctx, o, source[len(n.name)+1:])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", n.name, err)
	}
	return model, nil
}

// readFile is read for the text of a file, which may have # comments. They count towards the limit on a
// formula's length, since dropping them is slow.
func (n *notation) readFile(ctx context.Context, o Opener, text string) (Model, error) {
	if len(text)-len(n.name+":") > scan.MaxLength {
		return nil, fmt.Errorf("%s: the text is longer than the limit of %d MiB", n.name, scan.MaxLength>>20)
	}
	text = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|#.*`).ReplaceAllString(text, "$1")
	if regexp.MustCompile(`^\s*["'][^"]*[ (&|!>][^"]*["']\s*$`).MatchString(text[len(n.name)+1:]) {
		return nil, errors.New("the file is not YAML, so quotes would make all of this one name; remove them")
	}
	return n.read(ctx, o, strings.TrimSpace(text))
}

func parseLTL(_ context.Context, o Opener, text string) (checker.Model, error) {
	formula, err := ltl.ParseKnowing(text, slices.Concat(o.Names, o.Alphabet))
	if err != nil {
		return nil, err
	}
	return checker.LTL(formula), nil
}

func parseExpression(ctx context.Context, o Opener, text string) (checker.Model, error) {
	expression, err := regex.Parse(text, o.Alphabet)
	if err != nil {
		return nil, err
	}
	automaton, err := expression.Automaton(ctx, product.Memory)
	switch {
	case err != nil:
		return nil, err
	case expression.Positional():
		return checker.Positional(ctx, automaton)
	}
	return checker.Automaton(ctx, automaton, nil)
}
