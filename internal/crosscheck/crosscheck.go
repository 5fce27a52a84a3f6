// Package crosscheck asks every engine, every translation and an oracle the same questions about random
// models, and reports any two sure answers that conflict.
//
// A case is a function of its seed and number. Each call on the checker gets a short time, so the load of the
// machine changes how many answers are sure, and never makes a disagreement.
package crosscheck

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"time"

	"github.com/omeganet/omeganet/internal/randmodel"
)

// DefaultLimit is enough for most engines that will settle a case at all.
const DefaultLimit = 2 * time.Millisecond

// Checker runs cases, one at a time.
type Checker struct {
	seed  uint64
	limit time.Duration
	// Tally counts the answers in all cases so far.
	Tally Tally

	engines      []engine
	translations []translation
	questions    []question
	shrinkTries  int
}

// question draws some models, and asks about them.
type question func(*trial)

// questions lists each as often as it should be drawn.
func questions() []question {
	return []question{
		(*trial).comparePair, (*trial).comparePair, (*trial).comparePair, (*trial).comparePair,
		(*trial).compareTranslations, (*trial).compareTranslations,
		(*trial).compareOutputs, (*trial).checkProperty, (*trial).followRuns,
	}
}

// New returns a Checker that gives each call on an engine that much time.
func New(seed uint64, limit time.Duration) *Checker {
	c := &Checker{seed: seed, limit: limit, engines: engines(), translations: translations(), questions: questions(), shrinkTries: 2000}
	c.Tally = c.emptyTally()
	return c
}

// Disagreement is two answers of which one must be wrong, or a panic.
type Disagreement struct {
	Seed uint64 `json:"seed"`
	Case int    `json:"case"`
	// Topic is the sort of conflict, which shrinking keeps.
	Topic   string   `json:"topic"`
	Answers []Answer `json:"answers"`
	// Files has the models, in the order in which they were made.
	Files []File `json:"files"`
	// Draws counts the random choices behind the case, before and after shrinking.
	Draws [2]int `json:"draws"`
}

// Answer is what one source said.
type Answer struct {
	Source string `json:"source"`
	Said   string `json:"said"`
	// Command asks omeganet the same question, if a command can.
	Command string `json:"command,omitempty"`
}

// File is a model under the name that commands have for it.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Case runs one case, and returns its first disagreement, shrunk, or nil. If ctx ends it stops early.
func (c *Checker) Case(ctx context.Context, number int) (found *Disagreement) {
	// A panic in an engine's own goroutine cannot be recovered, but its traceback can show this label.
	pprof.Do(ctx, pprof.Labels("case", fmt.Sprint(number)), func(ctx context.Context) {
		drawn := &tape{fresh: rand.New(rand.NewPCG(c.seed, uint64(number)))}
		found = c.try(ctx, drawn, c.Tally)
		if found != nil {
			found = c.shrink(ctx, drawn.draws, found)
			found.Seed, found.Case = c.seed, number
		}
	})
	return found
}

// trial is one case in progress.
type trial struct {
	*Checker
	ctx   context.Context
	r     randmodel.Source
	tally Tally
	// width is the number of inputs. Every lasso that is kept is over u0 … u(width−1).
	width    int
	subjects []*subject
	found    *Disagreement
}

// try runs the case that r draws, and returns its first disagreement, or nil.
func (c *Checker) try(ctx context.Context, r randmodel.Source, tally Tally) (found *Disagreement) {
	t := &trial{Checker: c, ctx: ctx, r: r, tally: tally}
	defer func() {
		if cause := recover(); cause != nil {
			t.disagree("panic", Answer{Source: "omeganet", Said: fmt.Sprintf("%v\n%s", cause, debug.Stack())})
		}
		found = t.found
		if found != nil {
			for _, s := range t.subjects {
				found.Files = append(found.Files, File{s.file, s.text()})
			}
		}
	}()
	ask := pick(r, c.questions...)
	t.width = pick(r, 1, 1, 1, 1, 2, 2, 2, 0, 3)
	ask(t)
	for _, s := range t.subjects {
		t.settle(s)
	}
	return nil
}

// disagree keeps the first disagreement of the case.
func (t *trial) disagree(topic string, answers ...Answer) {
	if t.found == nil {
		t.found = &Disagreement{Topic: topic, Answers: answers}
	}
}

// limited makes a call with the time of that many calls; ok says that it succeeded. An error that came after the
// time was up is dropped.
func limited[T any](t *trial, calls int, call func(context.Context) (T, error)) (result T, ok bool, err error) {
	timed, cancel := context.WithTimeout(t.ctx, time.Duration(calls)*t.limit)
	defer cancel()
	ctx := punctual{timed}
	result, err = call(ctx)
	if err != nil && ctx.Err() != nil {
		return result, false, nil
	}
	return result, err == nil, err
}

// punctual lets its timer run once it is due. On one core a busy engine would hold that off for 10 ms.
type punctual struct{ context.Context }

func (p punctual) Err() error {
	if deadline, _ := p.Deadline(); p.Context.Err() == nil && time.Until(deadline) < 0 {
		runtime.Gosched()
	}
	return p.Context.Err()
}

func pick[T any](r randmodel.Source, choices ...T) T { return choices[r.IntN(len(choices))] }
