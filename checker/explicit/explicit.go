// Package explicit answers a query by deciding every lasso, one size after another.
//
// Each stream is tried once, as its shortest lasso, so size n costs fewer than n·2^(inputs·n)
// decisions. It applies to any models, and is the best engine for few inputs. Lassos are ranked by their
// letters and then by the length of the prefix, and the first witness in that order is reported however
// many cores there are. A size is covered only if each of its lassos was found harmless.
package explicit

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
)

// Method names this engine in results.
const Method = "explicit"

const (
	// firstEffort is spent on every lasso of a size before more is spent on any, so that a hard
	// lasso does not hide an easy witness.
	firstEffort membership.Effort = 1
	// maxPostponed bounds the lassos of one size that are kept for a second try.
	maxPostponed = 1 << 20
	// maxPassedOver bounds the undecided lassos of a Survey.
	maxPassedOver = 16
)

// Search is the engine. It runs on all cores. The query must have an input.
func Search(ctx context.Context, search *query.Search) error {
	s := newSweeper(search, runtime.GOMAXPROCS(0))
	for size := 1; !search.Beyond(size) && !search.Findings().Settled() && ctx.Err() == nil; size++ {
		s.decide(ctx, size)
	}
	return ctx.Err()
}

// Glance returns an engine that, on one core and with little effort, tries only the sizes that have
// at most so many words, and stops at the first lasso that it cannot decide.
func Glance(words uint64) query.Engine { return glancing(words, 0) }

// Survey is Glance, except that it looks for a witness past a few lassos that it cannot decide.
func Survey(words uint64) query.Engine { return glancing(words, maxPassedOver) }

func glancing(words uint64, tolerance int) query.Engine {
	return func(ctx context.Context, search *query.Search) error {
		s, undecided := newSweeper(search, 1), 0
		visit := func(_ place, lasso automata.Lasso) bool {
			switch ruling := s.judges[0].Rule(ctx, lasso, firstEffort); ruling.Outcome {
			case query.Witness:
				return !s.Report(ctx, Method, lasso, ruling)
			case query.Undecided:
				undecided++
			}
			return undecided <= tolerance && ctx.Err() == nil
		}
		for size := search.Findings().Covered + 1; !search.Beyond(size) && s.words(size) <= words; size++ {
			if !s.walk(make(automata.Word, size), 0, s.words(size), visit) {
				break
			} else if undecided == 0 {
				s.Cover(Method, size)
			}
		}
		return ctx.Err()
	}
}

type sweeper struct {
	*query.Search
	judges   []*query.Judge
	alphabet []automata.Letter // nil if it is too large to list
}

func newSweeper(search *query.Search, workers int) *sweeper {
	s := &sweeper{Search: search}
	for range workers {
		s.judges = append(s.judges, search.NewJudge())
	}
	if len(search.Inputs) <= 12 {
		s.alphabet = automata.Alphabet(len(search.Inputs))
	}
	return s
}

// words counts the words of a size. A count that overflows is cut to one that no search gets through.
func (s *sweeper) words(size int) uint64 { return 1 << min(len(s.Inputs)*size, 63) }

// spell fills word with the one that has this rank in dictionary order.
func (s *sweeper) spell(word automata.Word, rank uint64) {
	width := len(s.Inputs)
	for i := range slices.Backward(word) {
		if s.alphabet != nil {
			word[i] = s.alphabet[rank&(1<<width-1)]
		} else {
			word[i] = automata.NthLetter(width, rank)
		}
		rank >>= width
	}
}

// place is a lasso of a known size: the rank of its word, and the length of its prefix.
type place struct {
	rank   uint64
	prefix int
}

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.rank, q.rank), cmp.Compare(p.prefix, q.prefix))
}

func (s *sweeper) lasso(size int, at place) automata.Lasso {
	word := make(automata.Word, size)
	s.spell(word, at.rank)
	return automata.Lasso{Prefix: word[:at.prefix:at.prefix], Cycle: word[at.prefix:]}
}

// walk calls visit on each shortest lasso whose word has a rank in [from, to), until it returns false.
func (s *sweeper) walk(word automata.Word, from, to uint64, visit func(place, automata.Lasso) bool) bool {
	for rank := from; rank < to; rank++ {
		s.spell(word, rank)
		for prefix := range word {
			lasso := automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]}
			if lasso.IsShortest() && !visit(place{rank, prefix}, lasso) {
				return false
			}
		}
	}
	return true
}

// decide settles one size: it reports a witness, or covers the size, or reports a lasso as stuck.
func (s *sweeper) decide(ctx context.Context, size int) {
	found := s.sweep(ctx, size)
	if ctx.Err() != nil || s.Findings().Covered >= size {
		return
	}
	if found.witness != nil {
		s.Report(ctx, Method, s.lasso(size, *found.witness), found.ruling)
		return
	}
	slices.SortFunc(found.postponed, place.compare)
	for _, at := range found.postponed {
		if s.Findings().Stuck != nil {
			return
		}
		lasso := s.lasso(size, at)
		if ruling := s.judges[0].Rule(ctx, lasso, s.Effort()); ruling.Outcome != query.Harmless {
			s.Report(ctx, Method, lasso, ruling)
			return
		}
	}
	if len(found.postponed) < maxPostponed && s.Findings().Covered == size-1 {
		s.Cover(Method, size)
	}
}

// harvest is what a first pass over one size leaves.
type harvest struct {
	witness   *place
	ruling    query.Ruling
	postponed []place
}

// sweep hands out runs of words to the workers in order. A run is skipped only if it comes after a
// witness, so the first witness is always found.
func (s *sweeper) sweep(ctx context.Context, size int) harvest {
	total := s.words(size)
	run := min(max(total/64, 1), 256)
	var (
		found       harvest
		mutex       sync.Mutex
		workers     sync.WaitGroup
		next, limit atomic.Uint64
	)
	limit.Store(math.MaxUint64)
	effort := firstEffort
	if s.Findings().Stuck != nil {
		// No further size can be covered, so only a witness is of use, and hopeless lassos come in bulk.
		effort = 0
	}
	for _, judge := range s.judges {
		visit := func(at place, lasso automata.Lasso) bool {
			if ruling := judge.Rule(ctx, lasso, effort); ruling.Outcome != query.Harmless {
				mutex.Lock()
				defer mutex.Unlock()
				if ruling.Outcome == query.Undecided && len(found.postponed) < maxPostponed {
					found.postponed = append(found.postponed, at)
				} else if ruling.Outcome == query.Witness && (found.witness == nil || at.compare(*found.witness) < 0) {
					found.witness, found.ruling = &place{at.rank, at.prefix}, query.Ruling{Outcome: query.Witness, Decisions: slices.Clone(ruling.Decisions)}
					limit.Store(at.rank)
				}
			}
			return at.rank < limit.Load() && ctx.Err() == nil
		}
		workers.Go(func() {
			word := make(automata.Word, size)
			for s.Findings().Covered < size {
				from := next.Add(run) - run
				if from >= total || !s.walk(word, from, from+run, visit) {
					return
				}
			}
		})
	}
	workers.Wait()
	return found
}
