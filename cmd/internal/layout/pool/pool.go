// Package pool has requests answered in worker processes, so that work which ignores its context can still be
// stopped, and work that crashes or fills memory takes nothing else with it.
//
// A worker answers one request at a time. It is asked to stop first, which keeps it warm, and is killed and replaced
// if it does not. It ends when its standard input closes, and so with its parent, on every system.
package pool

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"
)

// The ways in which a request can go unanswered.
var (
	ErrTime   = errors.New("time ran out, and the work was stopped")
	ErrMemory = errors.New("the memory limit was reached, and the work was stopped")
	ErrClosed = errors.New("the server is shutting down")
)

// Config describes a pool.
type Config struct {
	// Command is a program and its arguments. It must call Work on its standard input and output.
	Command []string
	// Workers requests are answered at once, and the rest wait.
	Workers int
	// Memory is the most bytes that one worker may hold.
	Memory int64
	// Grace is how long a worker has to reply once it should have stopped.
	Grace time.Duration
	// Log takes the workers' standard error, unless it is nil.
	Log io.Writer
	// Worn, if it is set, retires a worker by its last answer and the bytes of all its answers.
	Worn func(answer []byte, produced int) bool
}

// Request is one piece of work.
type Request struct {
	Name string
	Body []byte
	// Time runs from when a worker takes the request.
	Time time.Duration
}

// order goes to a worker. One with no Request stops the present work, if there is any.
type order struct {
	Request *Request
	Memory  int64
}

// reply comes from a worker: one when it is ready, and one for each request.
type reply struct {
	Body        []byte
	OutOfMemory bool
}

// Pool is safe for concurrent use.
type Pool struct {
	config Config
	ctx    context.Context
	end    context.CancelFunc
	idle   chan *worker
	// keepers each see that one place in the pool has a process.
	keepers sync.WaitGroup
}

type worker struct {
	orders  *gob.Encoder
	replies *gob.Decoder
	// life ends when the process is killed.
	life context.Context
	kill context.CancelFunc
	// failure is why the process did not start.
	failure  error
	produced int
}

// Start starts the workers, and does not wait for them.
func Start(config Config) *Pool {
	p := &Pool{config: config, idle: make(chan *worker)}
	p.ctx, p.end = context.WithCancel(context.Background())
	for range config.Workers {
		p.keepers.Go(func() {
			for p.ctx.Err() == nil {
				p.keepOne()
			}
		})
	}
	return p
}

// Close kills the workers and waits for their end.
func (p *Pool) Close() {
	p.end()
	p.keepers.Wait()
}

// keepOne starts a process, offers it once it is ready, and returns when it has been killed.
func (p *Pool) keepOne() {
	w := new(worker)
	w.life, w.kill = context.WithCancel(p.ctx)
	process := exec.CommandContext(w.life, p.config.Command[0], p.config.Command[1:]...)
	process.Stderr = p.config.Log
	w.failure = w.start(process)
	w.offer(p.idle)
	<-w.life.Done()
	_ = process.Wait() // it was killed, or never started
}

func (w *worker) start(process *exec.Cmd) error {
	in, err := process.StdinPipe()
	if err != nil {
		return err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	w.orders, w.replies = gob.NewEncoder(in), gob.NewDecoder(out)
	return w.replies.Decode(new(reply))
}

func (w *worker) offer(idle chan<- *worker) {
	select {
	case idle <- w:
	case <-w.life.Done():
	}
}

// Ask returns a worker's answer. If ctx ends first, it returns once the work has stopped.
func (p *Pool) Ask(ctx context.Context, request Request) ([]byte, error) {
	select {
	case w := <-p.idle:
		body, err := p.exchange(ctx, w, request)
		w.produced += len(body)
		if err != nil || p.config.Worn != nil && p.config.Worn(body, w.produced) {
			w.kill()
		} else {
			go w.offer(p.idle)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return body, err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-p.ctx.Done():
		return nil, ErrClosed
	}
}

// exchange returns an error just if the worker is of no more use.
func (p *Pool) exchange(ctx context.Context, w *worker, request Request) ([]byte, error) {
	if w.failure != nil {
		return nil, fmt.Errorf("no worker could be started: %w", w.failure)
	}
	deadline := time.AfterFunc(request.Time+p.config.Grace, w.kill)
	var answer reply
	err := w.orders.Encode(order{&request, p.config.Memory})
	if err == nil {
		told := make(chan struct{})
		withdraw := context.AfterFunc(ctx, func() {
			defer close(told)
			deadline.Reset(p.config.Grace)
			_ = w.orders.Encode(order{}) // a worker that cannot be told is killed at the deadline
		})
		err = w.replies.Decode(&answer)
		if !withdraw() {
			<-told // or the order might stop the next request
		}
	}
	late := !deadline.Stop() || w.life.Err() != nil
	switch {
	case p.ctx.Err() != nil:
		return nil, ErrClosed
	case late:
		return nil, ErrTime
	case err != nil:
		return nil, fmt.Errorf("the worker ended without an answer: %w", err)
	case answer.OutOfMemory:
		return nil, ErrMemory
	}
	return answer.Body, nil
}
