// Package diff finds a shortest word after which the outputs of two networks part, or proves that
// they never do.
//
// Three searches run side by side and share what they learn: one lists pairs of states, one fixes the
// letters from the last to the first and prunes with intervals, and one unrolls circuits for the SAT
// solver. Each clears the words of one length after another. Every word that they propose is run
// exactly on both networks before it counts.
//
// It applies to any two networks with rational weights. At worst, clearing a length costs time exponential
// in its bits; each search says when it does better.
package diff

import (
	"context"
	"sync"
	"time"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/waves"
	"github.com/omeganet/omeganet/nets"
)

// Findings is what a search established.
type Findings struct {
	// Parted says that the outputs differ after Word, and at no earlier time on it.
	Parted bool
	Word   automata.Word
	// Proved says that the outputs never differ.
	Proved bool
	// Cleared is a length through which no word makes them differ; it is −1 if they do at time 0.
	Cleared int
	Method  string
}

// Shortest reports whether no shorter word than Word makes the outputs differ.
func (f Findings) Shortest() bool { return f.Parted && len(f.Word) == f.Cleared+1 }

// proofPatience is how long proofs may go on once all words within the bound are cleared.
const proofPatience = 2 * time.Second

// Prover is a method that may show that the outputs never part, or suggest a word on which they do.
type Prover struct {
	Method      string
	SameOutputs func(ctx context.Context, left, right *nets.Network) (proved bool, candidate automata.Word, err error)
	Turn        Turn
}

// Turn says when a method starts. Those that seldom settle a kind of network wait, so that they take no
// time from the others on the many pairs that are settled at once.
type Turn uint8

// The turns.
const (
	Alone Turn = iota // it ends soon either way, and is tried before anything else starts
	Early
	Late // after waves.HeadStart, or when the early ones have all given up
)

// EarlyIf returns Early or Late.
func EarlyIf(promising bool) Turn {
	if promising {
		return Early
	}
	return Late
}

// Search looks through words of up to bound letters, or with a negative bound, until ctx ends. The
// bound does not limit proofs. Progress is told each length that is cleared.
func (p Pair) Search(ctx context.Context, bound int, provers []Prover, progress func(cleared int)) Findings {
	if findings := p.atStart(); findings.Parted {
		return findings
	}
	unsettled, settle := context.WithCancel(ctx)
	defer settle()
	withinBound, reachBound := context.WithCancel(unsettled)
	defer reachBound()
	provable, stopProofs := context.WithCancel(unsettled)
	defer stopProofs()
	s := &search{Pair: p, bound: bound, progress: progress, settle: settle, reachBound: reachBound, stopProofs: stopProofs}
	turns := [...]*waves.Wave{Early: {Lead: waves.HeadStart}, Late: {}}
	for _, prover := range provers {
		if prover.Turn == Alone {
			s.attempt(provable, prover)
		} else {
			turns[prover.Turn].Add(provable, func(ctx context.Context) { s.attempt(ctx, prover) })
		}
	}
	narrow := len(p.Left.Inputs) <= waves.FewInputs
	turns[EarlyIf(narrow)].Add(unsettled, s.listStates)
	turns[Early].Add(withinBound, s.branchBackwards)
	turns[EarlyIf(p.Finite() || !narrow)].Add(withinBound, s.unroll)
	turns[Late].Add(withinBound, s.sample)
	if bound >= 0 {
		context.AfterFunc(withinBound, func() { time.AfterFunc(proofPatience, settle) })
	}
	waves.Run(unsettled, turns[Early], turns[Late])
	return s.findings
}

// Search is one of the three searches, by the name that it has in Findings.
type Search string

// The searches.
const (
	Product   Search = "product"
	Intervals Search = "intervals"
	SAT       Search = "sat"
)

// Searches lists them all.
func Searches() []Search { return []Search{Product, Intervals, SAT} }

// SearchAlone is Search with no other method to help. It clears nothing if the search does not apply.
func (p Pair) SearchAlone(ctx context.Context, only Search, bound int) Findings {
	if findings := p.atStart(); findings.Parted {
		return findings
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &search{Pair: p, bound: bound, progress: func(int) {}, settle: stop, reachBound: stop, stopProofs: func() {}}
	switch only {
	case Product:
		s.listStates(ctx)
	case Intervals:
		s.branchBackwards(ctx)
	case SAT:
		s.unroll(ctx)
	}
	return s.findings
}

// atStart returns what the empty word shows. The searches take it that the outputs agree on it.
func (p Pair) atStart() Findings {
	if p.Left.Outputs(p.Left.Start()) != p.Right.Outputs(p.Right.Start()) {
		return Findings{Parted: true, Cleared: -1, Method: "initial state"}
	}
	return Findings{}
}

type search struct {
	Pair
	bound                          int
	progress                       func(int)
	settle, reachBound, stopProofs func()

	mutex    sync.Mutex
	findings Findings
}

func (s *search) update(change func(*Findings)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.findings.Proved || s.findings.Shortest() {
		return
	}
	change(&s.findings)
	if s.progress(s.findings.Cleared); s.findings.Parted {
		s.stopProofs()
	}
	if s.findings.Proved || s.findings.Shortest() {
		s.settle()
	} else if s.bound >= 0 && s.findings.Cleared >= s.bound {
		s.reachBound()
	}
}

// cleared returns the length through which all words are known to agree.
func (s *search) cleared() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.findings.Cleared
}

// giveWay pauses a search that another has overtaken on a length that it began at that time. The one
// that leads is likely to lead on the next length too, and gets the core meanwhile.
func giveWay(ctx context.Context, began time.Time) {
	if wasted := time.Since(began); wasted > time.Millisecond {
		select {
		case <-ctx.Done():
		case <-time.After(3 * wasted):
		}
	}
}

func (s *search) beyond(length int) bool { return s.bound >= 0 && length > s.bound }

// clear records that no word of at most this length makes the outputs differ.
func (s *search) clear(method string, length int) {
	s.update(func(f *Findings) {
		if length > f.Cleared {
			if f.Cleared = length; !f.Parted {
				f.Method = method
			}
		}
	})
}

func (s *search) prove(method string) {
	s.update(func(f *Findings) { f.Proved, f.Method = true, method })
}

// propose runs a word exactly, and reports whether the outputs part on it. If they do within the
// bound, the word up to there is kept unless a shorter one is known. False means that they agree only
// if ctx has not ended.
func (s *search) propose(ctx context.Context, method string, word automata.Word) bool {
	if word = s.Parting(ctx, word); word == nil {
		return false
	}
	s.update(func(f *Findings) {
		if !s.beyond(len(word)) && (!f.Parted || len(word) < len(f.Word)) {
			f.Parted, f.Word, f.Method = true, word, method
		}
	})
	return true
}

// attempt runs a method of proof. One that gives up only leaves its time to the others.
func (s *search) attempt(ctx context.Context, prover Prover) {
	if proved, candidate, err := prover.SameOutputs(ctx, s.Left, s.Right); err == nil && proved {
		s.prove(prover.Method)
	} else if candidate != nil {
		s.propose(ctx, prover.Method, candidate)
	}
}
