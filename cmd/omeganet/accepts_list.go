package main

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
)

const (
	// longestBatch is the most streams that one core takes at a time.
	longestBatch = 512
	// burst is the time for which streams share one timer and one write. Most take far less than either does.
	burst = time.Millisecond
)

// batch is some streams in a row. Its exit code and error are set by the time that printed is closed.
type batch struct {
	lassos  []string
	printed chan []byte
	exit    int
	err     error
}

// acceptsAll decides the streams on all cores, and prints the answers in order, as they come.
func (a *app) acceptsAll(ctx context.Context, model checker.Model, lassos []string) error {
	cores := runtime.GOMAXPROCS(0)
	var batches []*batch
	for part := range slices.Chunk(lassos, min(1+len(lassos)/(16*cores), longestBatch)) {
		batches = append(batches, &batch{lassos: part, printed: make(chan []byte, len(part))})
	}
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	var taken atomic.Int64
	var abandoned atomic.Bool
	defer abandoned.Store(true)
	for range min(cores, len(batches)) {
		workers.Go(func() {
			acceptor := checker.NewAcceptor(model)
			for next := taken.Add(1); int(next) <= len(batches) && !abandoned.Load(); next = taken.Add(1) {
				a.decideBatch(ctx, acceptor, model.Inputs(), batches[next-1])
			}
		})
	}
	done := 0
	for _, b := range batches {
		for more := true; more; {
			stop := display.ShowProgress(func() string { return fmt.Sprintf("deciding %.30s", lassos[min(done, len(lassos)-1)]) })
			var text []byte
			text, more = <-b.printed
			stop()
			done += bytes.Count(text, []byte("\n"))
			a.out.Write(text)
			if err := a.out.Flush(); err != nil {
				return err
			}
		}
		a.raise(b.exit)
		if b.err != nil {
			return b.err
		}
	}
	return nil
}

func (a *app) decideBatch(ctx context.Context, acceptor *checker.Acceptor, inputs []string, b *batch) {
	defer close(b.printed)
	var text bytes.Buffer
	printer := app{out: display.NewPrinter(&text), json: a.json, opener: omeganet.Opener{Alphabet: a.opener.Alphabet}}
	allowed := a.timeout
	if allowed != 0 {
		allowed += limit.Time(burst) // so that the last stream of a burst has its whole time
	}
	for rest := b.lassos; len(rest) > 0 && b.err == nil; {
		ctx, cancel := allowed.Apply(ctx)
		for start := time.Now(); ; {
			b.err = printer.accepts(ctx, acceptor, rest[0], inputs)
			rest = rest[1:]
			if len(rest) == 0 || b.err != nil || time.Since(start) >= burst {
				break
			}
		}
		cancel()
		printer.out.Flush()
		b.printed <- bytes.Clone(text.Bytes())
		text.Reset()
	}
	b.exit = printer.exit
}
