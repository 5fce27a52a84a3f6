package pool

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"
)

const workerArgument = "pool-worker"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == workerArgument {
		_ = Work(os.Stdin, os.Stdout, behave)
		return
	}
	m.Run()
}

// behave does what the name says, and answers with its process id. If there is a body, it first creates that file.
func behave(ctx context.Context, name string, body []byte) []byte {
	if len(body) > 0 {
		_ = os.WriteFile(string(body), nil, 0o600)
	}
	switch name {
	case "obey":
		<-ctx.Done()
	case "ignore":
		time.Sleep(time.Hour)
	case "crash":
		os.Exit(1)
	case "hoard":
		hoard := make([]byte, 256<<20)
		time.Sleep(time.Hour)
		runtime.KeepAlive(hoard)
	}
	return []byte(strconv.Itoa(os.Getpid()))
}

func oneWorker(t *testing.T, grace time.Duration) *Pool {
	p := Start(Config{Command: []string{os.Args[0], workerArgument}, Workers: 1, Memory: 128 << 20, Grace: grace})
	t.Cleanup(p.Close)
	return p
}

func processOf(t *testing.T, p *Pool) string {
	t.Helper()
	id, err := p.Ask(t.Context(), Request{Name: "answer", Time: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return string(id)
}

func TestWorkIsStopped(t *testing.T) {
	for _, c := range []struct {
		name, behaviour string
		time, grace     time.Duration
		cancel          bool
		want            error
		survives        bool
	}{
		{"cancelled and obeys", "obey", time.Hour, time.Hour, true, context.Canceled, true},
		{"cancelled and goes on", "ignore", time.Hour, time.Millisecond, true, context.Canceled, false},
		{"out of time and answers", "obey", time.Millisecond, time.Hour, false, nil, true},
		{"out of time and goes on", "ignore", time.Millisecond, time.Millisecond, false, ErrTime, false},
		{"out of memory", "hoard", time.Hour, time.Hour, false, ErrMemory, false},
		{"crashes", "crash", time.Hour, time.Hour, false, io.EOF, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := oneWorker(t, c.grace)
			before, begun := processOf(t, p), filepath.Join(t.TempDir(), "begun")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				for c.cancel && ctx.Err() == nil {
					if _, err := os.Stat(begun); err == nil {
						cancel()
					}
					time.Sleep(time.Millisecond)
				}
			}()
			if _, err := p.Ask(ctx, Request{c.behaviour, []byte(begun), c.time}); !errors.Is(err, c.want) {
				t.Errorf("got %v, want %v", err, c.want)
			}
			// A new process starts only once the old one has been waited for.
			if after := processOf(t, p); (after == before) != c.survives {
				t.Errorf("the worker was %s and is %s", before, after)
			}
		})
	}
}

func TestWorkerEndsWithItsInputEvenAtWork(t *testing.T) {
	in, parent := io.Pipe()
	busy := make(chan struct{})
	go func() {
		_ = gob.NewEncoder(parent).Encode(order{&Request{Time: time.Hour}, 1 << 40})
		<-busy
		parent.Close()
	}()
	err := Work(in, io.Discard, func(context.Context, string, []byte) []byte {
		close(busy)
		<-t.Context().Done()
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestMissingProgramIsAnError(t *testing.T) {
	p := Start(Config{Command: []string{filepath.Join(t.TempDir(), "missing")}, Workers: 1})
	defer p.Close()
	for range 2 {
		if _, err := p.Ask(t.Context(), Request{}); err == nil {
			t.Error("there was an answer")
		}
	}
}
