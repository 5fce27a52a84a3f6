// Package limit makes long work obey --timeout, --memory and Ctrl-C.
package limit

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Time is the value of --timeout.
type Time time.Duration

// DefaultTime applies when --timeout is not given.
const DefaultTime = Time(30 * time.Second)

func (t *Time) String() string { return time.Duration(*t).String() }

func (t *Time) Type() string { return "duration" }

func (t *Time) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return errors.New("expected a length of time, such as 90s or 5m")
	}
	*t = Time(limit)
	return nil
}

// Apply returns the context of one answer, which --memory bounds too.
func (t Time) Apply(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, release := checker.WithinMemory(ctx)
	if t == 0 {
		return ctx, release
	}
	ctx, cancel := context.WithTimeout(ctx, time.Duration(t))
	return ctx, func() {
		cancel()
		release()
	}
}

// StoppedError reports work that has no partial answer and was cut short.
type StoppedError string

func (e StoppedError) Error() string { return string(e) }

// Finish runs work that has no partial answer and changes nothing outside, and abandons it at
// the time-out or on Ctrl-C.
func Finish[T any](ctx context.Context, allowed Time, doing string, work func(context.Context) (T, error)) (result T, err error) {
	ctx, cancel := allowed.Apply(ctx)
	defer cancel()
	defer display.ShowProgress(func() string { return doing })()
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		result, err := work(ctx)
		done <- outcome{result, err}
	}()
	select {
	case finished := <-done:
		if finished.err == nil || ctx.Err() == nil {
			return finished.result, finished.err
		}
	case <-ctx.Done():
	}
	return result, StoppedWhile(ctx, doing)
}

// StoppedWhile says what ended the context, and during which work.
func StoppedWhile(ctx context.Context, doing string) error {
	return StoppedError(checker.Stopped(ctx) + " while " + doing + "; --timeout and --memory set the limits")
}
