// Package hoa reads and writes ω-automata in the Hanoi Omega-Automata format (Babiak and others, 2015).
//
// Reading is one pass into the automaton's flat arrays, and its memory follows the text, never a
// number that the text declares. No header that begins in lower case is read, so a false
// `properties:` or `acc-name:` cannot change a language. The result keeps no part of the text alive.
package hoa

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/automata/named"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// The limits on the parts of reading that can outgrow the text.
const (
	alternationMemory = 1 << 30
	marksMemory       = 128 << 20
	// spareNodes is how many more decision nodes there may be than the text has bytes.
	spareNodes = 1_000_000
	// maxTerms counts each Inf, Fin, t and f of the condition.
	maxTerms = 2_000_000
)

const byteOrderMark = "\uFEFF"

// Sniff reports whether a text is HOA: whether it begins with `HOA:`, after any space and comments.
// Any letter case will do here, so that Parse can point it out.
func Sniff(text string) bool {
	l := newLexer(strings.TrimPrefix(text, byteOrderMark), 0)
	return l.kind == headerName && strings.EqualFold(l.spelling(), "HOA:")
}

// Parse reads one automaton of a text. Index counts from 1 among those that were not aborted, and 0
// asks for the only one. Errors are of type *yamldoc.Error, except the context's own.
func Parse(ctx context.Context, file, text string, index int) (*named.Automaton, error) {
	text = strings.TrimPrefix(text, byteOrderMark)
	a, failure := pick(ctx, file, text, index)
	if failure == nil {
		return a, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, &yamldoc.Error{File: file, Line: lineAt(text, failure.offset), Cause: failure.cause}
}

func lineAt(text string, offset int) int {
	before := text[:offset]
	return 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
}

// pick reads the chosen automaton, and of the others only their tokens.
func pick(ctx context.Context, file, text string, index int) (*named.Automaton, *fault) {
	if len(text) >= math.MaxInt32 {
		return nil, &fault{0, errors.New("the file is larger than the limit of 2 GiB")}
	}
	var chosen *reader
	l, count, second := newLexer(text, 0), 0, 0
	for l.kind != endOfText {
		start := l.start
		if l.take(abortMarker) {
			continue
		}
		if !l.isHeader("HOA:") {
			l.unexpected("`HOA:` to begin an automaton", "HOA:")
			break
		}
		if count+1 != max(index, 1) {
			l.skipAutomaton(ctx)
		} else if chosen = read(ctx, l); chosen.fault == nil {
			l = chosen.lexer
		} else if l.skipAutomaton(ctx); l.kind != abortMarker {
			return nil, chosen.fault
		}
		if l.kind == endMarker {
			count++
			if count == index {
				return chosen.finish()
			} else if count == 2 {
				second = start
			}
		}
		l.next()
	}
	switch {
	case l.fault != nil:
		return nil, l.fault
	case count == 0:
		return nil, &fault{0, errors.New("the file holds no automaton that was not aborted")}
	case index != 0:
		return nil, &fault{0, fmt.Errorf("there is no automaton #%d: the file holds %d, counted from 1", index, count)}
	case count > 1:
		return nil, &fault{second, fmt.Errorf("the file holds %d automata; pick one, as in %s#1", count, file)}
	}
	return chosen.finish()
}

// skipAutomaton moves from `HOA:` to the marker that ends or aborts the automaton.
func (l *lexer) skipAutomaton(ctx context.Context) {
	for tokens := 1; l.fault == nil && l.kind != endMarker && l.kind != abortMarker; tokens++ {
		l.next()
		if l.kind == endOfText || l.isHeader("HOA:") {
			l.unexpected("--END--")
		}
		if tokens%(1<<14) == 0 && ctx.Err() != nil {
			l.fail("%w", ctx.Err())
		}
	}
}

// reader gathers one automaton. Until finish, the states of built are in the order of the file, and
// its starts and targets are as destination returns them.
type reader struct {
	lexer
	ctx    context.Context
	built  *automata.Builder
	origin int // the offset of `HOA:`
	depth  int // of brackets and negations
	steps  int

	labels labels
	marks  marks
	states states
}

// read reads from `HOA:` up to --END--, or to a fault.
func read(ctx context.Context, l lexer) *reader {
	r := &reader{lexer: l, ctx: ctx, origin: l.start, built: automata.NewBuilder(ctx, nil, automata.Acceptance{})}
	if err := r.automaton(); err != nil {
		r.fail("%w", err)
	}
	return r
}

func (r *reader) automaton() (err error) {
	defer bdd.Catch(&err)
	r.header()
	if r.fault == nil {
		r.body()
	}
	return nil
}

// step counts a little work, and now and then fails if the context has ended.
func (r *reader) step() {
	r.steps++
	if r.steps%(1<<10) == 0 && r.ctx.Err() != nil {
		r.fail("%w", r.ctx.Err())
	}
}
