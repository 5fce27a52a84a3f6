package checker

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// ErrMemory is the cause of a context that WithinMemory ended.
var ErrMemory = errors.New("the memory limit was reached")

// WithinMemory returns a context that ends, with the cause ErrMemory, when the collector can no longer
// keep the process well within the runtime's memory limit (see debug.SetMemoryLimit). A search that is
// stopped so is Unknown.
func WithinMemory(ctx context.Context) (context.Context, context.CancelFunc) {
	const interval = 10 * time.Millisecond
	ctx, cancel := context.WithCancelCause(ctx)
	var watch func()
	watch = func() {
		if ctx.Err() == nil && overMemory() {
			cancel(ErrMemory)
		} else if ctx.Err() == nil {
			time.AfterFunc(interval, watch)
		}
	}
	first := time.AfterFunc(interval, watch)
	return ctx, func() {
		first.Stop()
		if cancel(nil); outOfMemory(ctx) {
			runtime.GC() // so that this work's garbage does not stop the next
		}
	}
}

// overMemory leaves room for the work that goes on until the engines notice, and keeps the collector
// from running without a pause.
func overMemory() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return float64(live[0].Value.Uint64()) > 0.7*float64(debug.SetMemoryLimit(-1))
}

func outOfMemory(ctx context.Context) bool { return errors.Is(context.Cause(ctx), ErrMemory) }

// Stopped tells a person why a context ended.
func Stopped(ctx context.Context) string {
	switch {
	case outOfMemory(ctx):
		return ErrMemory.Error()
	case errors.Is(ctx.Err(), context.Canceled):
		return "the work was interrupted"
	}
	return "time ran out"
}

// obstacleOf tells a person why some work ended with an error.
func obstacleOf(ctx context.Context, doing string, err error) string {
	if ctx.Err() != nil {
		return Stopped(ctx) + " while " + doing
	}
	return doing + " failed: " + err.Error()
}
