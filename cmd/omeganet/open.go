package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/nets/analog"
)

// openingLimit is the time for reading a model, or for checking its certificate. A very short
// time-out is meant for the search, so it does not cut those short.
func (a *app) openingLimit() limit.Time {
	if a.timeout == 0 {
		return 0
	}
	return max(a.timeout, limit.Time(2*time.Second))
}

// readAhead starts on a large file while other work goes on. The next open of it takes the result.
func (a *app) readAhead(ctx context.Context, source string) (abandon func()) {
	const large = 64 << 10
	if info, err := os.Stat(source); err != nil || source == textfile.Stdin || info.Size() < large {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	wait := sync.OnceValues(func() (omeganet.Model, error) { return a.read(ctx, source) })
	a.ahead = map[string]func() (omeganet.Model, error){source: wait}
	go wait()
	return func() {
		cancel()
		_, _ = wait()
	}
}

func (a *app) open(ctx context.Context, source string) (omeganet.Model, error) {
	if wait := a.ahead[source]; wait != nil {
		delete(a.ahead, source)
		return wait()
	}
	return a.read(ctx, source)
}

func (a *app) read(ctx context.Context, source string) (omeganet.Model, error) {
	return limit.Finish(ctx, a.openingLimit(), "reading "+display.Printable(textfile.Name(source)), func(ctx context.Context) (omeganet.Model, error) {
		return a.opener.Open(ctx, source)
	})
}

func (a *app) openNetwork(ctx context.Context, source string) (*analog.Network, error) {
	model, err := a.open(ctx, source)
	if err != nil {
		return nil, err
	}
	if network, ok := model.(*omeganet.Analog); ok {
		passOnNote(source, model)
		return network.Net, nil
	}
	if _, ok := model.(*omeganet.Stochastic); ok {
		return nil, about(source, nets.ErrStochastic)
	}
	network, ok := model.(*omeganet.Network)
	if !ok {
		return nil, about(source, errors.New("only a network has outputs; `translate --to network` makes one"))
	}
	passOnNote(source, model)
	return analog.Static(network.Net), nil
}

// opened is a model that is ready for questions about the streams that it accepts.
type opened struct {
	source   string
	model    omeganet.Model
	language checker.Model
}

func (a *app) openForQuestions(ctx context.Context, source string) (o opened, err error) {
	o.source = source
	if o.model, err = a.open(ctx, source); err != nil {
		return o, err
	}
	passOnNote(source, o.model)
	o.language, _, err = a.certify(ctx, source, o.model)
	return o, err
}

func (a *app) openLanguage(ctx context.Context, source string) (checker.Model, error) {
	o, err := a.openForQuestions(ctx, source)
	return o.language, err
}

// passOnNote puts a model's note on standard error, ahead of any verdict on it.
func passOnNote(source string, model omeganet.Model) {
	if note := omeganet.NoteOf(model); note != "" {
		fmt.Fprintln(os.Stderr, "omeganet:", display.Printable(textfile.Name(source)+": note: "+note))
	}
}

// languageOf is Model.Language, within the time limit where there may be weights to follow through a period.
func (a *app) languageOf(ctx context.Context, model omeganet.Model) (checker.Model, error) {
	switch model := model.(type) {
	case *omeganet.Analog:
		return limit.Finish(ctx, a.openingLimit(), "making the weights static", model.LanguageWithin)
	case *omeganet.Language:
		return limit.Finish(ctx, a.openingLimit(), "preparing the sets", func(context.Context) (checker.Model, error) { return model.Language() })
	}
	return model.Language()
}

// certify returns a model's language, and reports a certificate that fails on standard error.
func (a *app) certify(ctx context.Context, source string, model omeganet.Model) (language checker.Model, passed bool, err error) {
	if a.noCertificate || model.Certificate() == nil {
		language, err = a.languageOf(ctx, model)
		return language, false, about(source, err)
	}
	type outcome struct {
		language checker.Model
		fault    error
	}
	checked, err := limit.Finish(ctx, a.openingLimit(), "checking a certificate", func(ctx context.Context) (outcome, error) {
		language, fault, err := omeganet.Certified(ctx, model)
		return outcome{language, fault}, err
	})
	if checked.fault != nil {
		fmt.Fprintln(os.Stderr, "omeganet:", display.Printable(about(source, fmt.Errorf("the certificate fails and is ignored: %w", checked.fault)).Error()))
	}
	return checked.language, err == nil && checked.fault == nil, about(source, err)
}

// about names the model in an error that has no line to point to.
func about(source string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", textfile.Name(source), err)
}
