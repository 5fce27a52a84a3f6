package main

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/nets/analog"
)

// timeLimit is the value of --timeout.
type timeLimit time.Duration

const defaultTimeout = timeLimit(30 * time.Second)

func (t *timeLimit) String() string { return time.Duration(*t).String() }

func (t *timeLimit) Type() string { return "duration" }

func (t *timeLimit) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return errors.New("expected a length of time, such as 90s or 5m")
	}
	*t = timeLimit(limit)
	return nil
}

// apply returns the context of one answer, which --memory bounds too.
func (t timeLimit) apply(ctx context.Context) (context.Context, context.CancelFunc) {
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

// stoppedError reports work that has no partial answer and was cut short.
type stoppedError string

func (e stoppedError) Error() string { return string(e) }

func exitCodeOf(err error) int {
	_, undetermined := errors.AsType[*analog.UndeterminedError](err)
	if _, stopped := errors.AsType[stoppedError](err); stopped || undetermined {
		return exitUnknown
	}
	return exitError
}

// finishInTime runs work that has no partial answer and changes nothing outside, and abandons it at
// the time-out or on Ctrl-C.
func finishInTime[T any](ctx context.Context, limit timeLimit, doing string, work func(context.Context) (T, error)) (result T, err error) {
	ctx, cancel := limit.apply(ctx)
	defer cancel()
	defer showProgress(func() string { return doing })()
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
	return result, stoppedWhile(ctx, doing)
}

func stoppedWhile(ctx context.Context, doing string) error {
	return stoppedError(checker.Stopped(ctx) + " while " + doing + "; --timeout and --memory set the limits")
}
