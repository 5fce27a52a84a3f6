package query

import (
	"context"
	"slices"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
)

// Engine works on a search until it has an answer, can do no more, or ctx ends. It tells the search
// what it finds as it goes, and returns why it gave up, if it did.
type Engine func(ctx context.Context, search *Search) error

// Findings is what the engines have established so far.
type Findings struct {
	// Witness, if not nil, was decided on every side and satisfies the goal.
	Witness *automata.Lasso
	// Decisions are those of the sides on Witness.
	Decisions []membership.Decision
	// Proved says that no infinite stream at all is a witness.
	Proved bool
	// Method names the engine behind Witness or Proved, or else behind Covered.
	Method string
	// Covered is a size up to which every lasso is known to be harmless.
	Covered int
	// Stuck, if not nil, is the smallest lasso above Covered on which an engine gave up.
	Stuck *Stuck
	// Pending, if not nil, is a lasso that had resisted some effort when the context ended.
	Pending *Stuck
}

// Settled reports whether the query has its final answer.
func (f Findings) Settled() bool { return f.Witness != nil || f.Proved }

// Stuck is a lasso that one side could not decide.
type Stuck struct {
	Lasso    automata.Lasso
	Side     int
	Decision membership.Decision
}

// Search is a query being worked on by any number of engines at once.
type Search struct {
	*Query
	// Bound is the size at which searches through lassos end; 0 is no bound. It does not limit proofs.
	Bound int
	// Brief asks an engine that lists states to give up early, since a longer attempt follows.
	Brief bool
	// Frugal asks for little work on models that may be infinite. These are so small that a proof comes soon, or not at all.
	Frugal bool

	mutex    sync.Mutex
	findings Findings
	watchers []func(Findings)
}

// Watch has a function called after each change of the findings. It must not call the search.
func (s *Search) Watch(watcher func(Findings)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.watchers = append(s.watchers, watcher)
	watcher(s.findings)
}

// Findings returns what is known now.
func (s *Search) Findings() Findings {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.findings
}

// Beyond reports whether lassos of this size lie past the bound.
func (s *Search) Beyond(size int) bool { return s.Bound > 0 && size > s.Bound }

// update changes the findings, unless they are settled: the first answer stands.
func (s *Search) update(change func(*Findings)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.findings.Settled() {
		return
	}
	change(&s.findings)
	for _, watcher := range s.watchers {
		watcher(s.findings)
	}
}

// Effort is how hard a search should try on a lasso before it gives up on it. Once one lasso is
// stuck, the sizes from there on can only yield a witness, so they get less.
func (s *Search) Effort() membership.Effort {
	if s.Findings().Stuck != nil {
		return 1
	}
	return 4
}

// Report records a Judge's ruling on a lasso, and returns whether it is a witness. It is the only way
// to give a witness, so that none goes unchecked. A lasso left undecided because ctx ended is not stuck.
func (s *Search) Report(ctx context.Context, method string, lasso automata.Lasso, ruling Ruling) bool {
	lasso = lasso.Shortest()
	s.update(func(f *Findings) {
		switch {
		case ruling.Outcome == Witness:
			f.Witness, f.Decisions, f.Method = &lasso, slices.Clone(ruling.Decisions), method
		case ruling.Outcome == Harmless || lasso.Size() <= f.Covered || s.Beyond(lasso.Size()):
		case ctx.Err() != nil:
			f.Pending = smaller(f.Pending, lasso, ruling)
		default:
			f.Stuck = smaller(f.Stuck, lasso, ruling)
		}
	})
	return ruling.Outcome == Witness
}

func smaller(known *Stuck, lasso automata.Lasso, undecided Ruling) *Stuck {
	if known != nil && known.Lasso.Size() <= lasso.Size() {
		return known
	}
	side := slices.IndexFunc(undecided.Decisions, func(d membership.Decision) bool { return d.Verdict == membership.Unknown })
	return &Stuck{lasso, side, undecided.Decisions[side]}
}

// Cover records that every lasso of at most this size is harmless.
func (s *Search) Cover(method string, size int) {
	s.update(func(f *Findings) { f.cover(method, size) })
}

func (f *Findings) cover(method string, size int) {
	if size > f.Covered {
		f.Covered, f.Method = size, method
	}
	f.Stuck, f.Pending = smallestAbove(size, f.Stuck), smallestAbove(size, f.Pending)
}

// Combine returns what separate searches of one query, none of them settled, establish together. Ties go
// to the earlier.
func Combine(all []Findings) (sum Findings) {
	for _, f := range all {
		sum.cover(f.Method, f.Covered)
	}
	for _, f := range all {
		sum.Stuck, sum.Pending = smallestAbove(sum.Covered, sum.Stuck, f.Stuck), smallestAbove(sum.Covered, sum.Pending, f.Pending)
	}
	return sum
}

func smallestAbove(size int, candidates ...*Stuck) (least *Stuck) {
	for _, c := range candidates {
		if c != nil && c.Lasso.Size() > size && (least == nil || c.Lasso.Size() < least.Lasso.Size()) {
			least = c
		}
	}
	return least
}

// Prove records that no infinite stream is a witness.
func (s *Search) Prove(method string) {
	s.update(func(f *Findings) { f.Proved, f.Method = true, method })
}
