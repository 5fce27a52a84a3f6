package omeganet

import (
	"context"

	"github.com/omeganet/omeganet/checker"
)

// Acceptor is anything that has a language: a Model or a Builder.
type Acceptor interface {
	Language(ctx context.Context) (checker.Model, error)
}

// Options tune a comparison. With no Bound it may go on until its context ends.
type Options = checker.Options

// Equivalent is checker.Equivalent on two languages, with the help of any certificate that passes.
func Equivalent(ctx context.Context, left, right Acceptor, options Options) (*checker.Result, error) {
	return compare(ctx, checker.Equivalent, left, right, options)
}

// Implies is as Equivalent, and decides whether right accepts every stream that left does.
func Implies(ctx context.Context, left, right Acceptor, options Options) (*checker.Result, error) {
	return compare(ctx, checker.Implies, left, right, options)
}

type comparison func(ctx context.Context, left, right checker.Model, options Options) (*checker.Result, error)

func compare(ctx context.Context, decide comparison, left, right Acceptor, options Options) (_ *checker.Result, err error) {
	var languages [2]checker.Model
	for i, side := range []Acceptor{left, right} {
		if model, is := side.(Model); is {
			languages[i], _, err = Certified(ctx, model)
		} else {
			languages[i], err = side.Language(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return decide(ctx, languages[0], languages[1], options)
}
