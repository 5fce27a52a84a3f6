package main

import (
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/textfile"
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
	network, err := omeganet.BareNetwork(model)
	if err != nil {
		return nil, about(source, err)
	}
	passOnNote(source, model)
	return network, nil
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
	certified, err := a.certify(ctx, source, o.model)
	o.language = certified.Language
	return o, err
}

func (a *app) openLanguage(ctx context.Context, source string) (checker.Model, error) {
	o, err := a.openForQuestions(ctx, source)
	return o.language, err
}

// passOnNote puts a model's note on standard error, ahead of any verdict on it.
func passOnNote(source string, model omeganet.Model) {
	if note := omeganet.NoteOf(model); note != "" {
		warn(source, "note: "+note)
	}
}

// prepare returns a model's language, without regard to any certificate.
func (a *app) prepare(ctx context.Context, model omeganet.Model) (checker.Model, error) {
	return limit.Finish(ctx, a.openingLimit(), "preparing the model", model.Language)
}

// certify returns a model's language, and reports a certificate that fails on standard error.
func (a *app) certify(ctx context.Context, source string, model omeganet.Model) (c report.Certification, err error) {
	if a.noCertificate || model.Certificate() == nil {
		c.Language, err = a.prepare(ctx, model)
		return c, about(source, err)
	}
	c, err = limit.Finish(ctx, a.openingLimit(), "checking a certificate", func(ctx context.Context) (report.Certification, error) {
		return report.Certify(ctx, model)
	})
	if c.Warning != "" {
		warn(source, c.Warning)
	}
	return c, about(source, err)
}

// warn puts a remark about a model on standard error.
func warn(source, text string) {
	fmt.Fprintln(os.Stderr, "omeganet:", display.Printable(textfile.Name(source)+": "+text))
}

// about names the model in an error that has no line to point to.
func about(source string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", textfile.Name(source), err)
}
