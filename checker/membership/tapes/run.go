package tapes

import (
	"context"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// run steps a machine on a lasso and watches for a halt or a repeat. It applies to every machine.
//
// Repeats are found as in Brent's method ("An improved Monte Carlo factorization algorithm", 1980):
// each configuration is compared with one checkpoint, which moves up at doubling intervals. Memory
// is thus two copies of the tapes, and time is linear in the steps.
type run struct {
	*Prover
	lasso           automata.Lasso
	state, position int32
	tapes           []tape
	steps           int64
	// work counts tests, effects and compared cells: a few nanoseconds each.
	work int64

	savedState, savedPosition int32
	savedSteps                int64
	interval, nextCheckpoint  int64   // in work
	recent                    []int32 // the states entered since the checkpoint
	isRecent                  []bool  // by state, and false for the one after the last
	stops                     []stop  // by position, once the table is in use
}

// outcome says why a run stopped.
type outcome uint8

const (
	running outcome = iota
	halted
	repeated
	outOfTape
	cancelled
)

// workPerPoll is how much work passes between looks at the context and at the size of the tapes.
const workPerPoll = 1 << 16

func (r *run) begin(lasso automata.Lasso) {
	r.lasso, r.state, r.position, r.steps, r.work = lasso, int32(r.machine.Start), 0, 0, 0
	for i := range r.tapes {
		r.tapes[i].erase()
	}
	r.stops = r.stops[:0]
	// The first checkpoint after this one should fall past the prefix of a short lasso.
	r.interval = 2 * int64(min(lasso.Size(), 64))
	r.checkpoint()
}

func (r *run) checkpoint() {
	r.savedState, r.savedPosition, r.savedSteps = r.state, r.position, r.steps
	for i := range r.tapes {
		r.tapes[i].checkpoint()
	}
	for _, state := range r.recent {
		r.isRecent[state] = false
	}
	r.recent = r.recent[:0]
	r.interval *= 2
	r.nextCheckpoint = r.work + r.interval
}

// advance runs until the work done since begin reaches budget.
func (r *run) advance(ctx context.Context, budget int64) outcome {
	for r.work < budget {
		if r.work >= r.nextCheckpoint {
			r.checkpoint()
		}
		if result := r.stepUntil(min(budget, r.nextCheckpoint, r.work+workPerPoll)); result != running {
			return result
		}
		if ctx.Err() != nil {
			return cancelled
		}
		if r.visitedCells() > r.maxCells {
			return outOfTape
		}
	}
	return running
}

func (r *run) visitedCells() (cells int) {
	for i := range r.tapes {
		cells += r.tapes[i].visited.size()
	}
	return cells
}

// step takes one step by the program, unless the machine halts, which it reports.
func (r *run) step() (halts bool) {
	chosen, tests := r.choose(r.state, r.lasso.At(int(r.position)), r.tapes)
	if chosen == halt {
		return true
	}
	taken := &r.rules[^chosen]
	for _, effect := range r.effects[taken.first:taken.end] {
		t := &r.tapes[effect.tape]
		if effect.write != turing.Keep {
			*t.scanned() = effect.write
		}
		t.head += int(effect.move)
		if !t.recent.has(t.head) {
			t.extend()
		}
	}
	if taken.advances {
		r.position = int32(r.lasso.After(int(r.position)))
	}
	r.state = taken.next
	r.steps++
	r.work += 1 + tests + int64(taken.end-taken.first)
	return false
}

func (r *run) stepUntil(work int64) outcome {
	cruising := r.work >= workBeforeCruising && r.table() != nil
	for r.work < work {
		var halts bool
		if cruising {
			halts = r.cruise((work - r.work) / int64(len(r.tapes)))
		} else {
			halts = r.step()
		}
		if halts {
			return halted
		}
		if !r.isRecent[r.state] {
			r.isRecent[r.state] = true
			r.recent = append(r.recent, r.state)
		}
		if r.state == r.savedState && r.position == r.savedPosition && r.tapesRepeat() {
			return repeated
		}
	}
	return running
}

func (r *run) tapesRepeat() bool {
	for i := range r.tapes {
		if !r.tapes[i].atLandmark() {
			r.work += int64(i)
			return false
		}
	}
	for i := range r.tapes {
		same, compared := r.tapes[i].repeats()
		r.work += compared
		if !same {
			r.work += int64(len(r.tapes))
			return false
		}
	}
	return true
}

// drifts reports whether some head is not where it was at the checkpoint.
func (r *run) drifts() bool {
	for i := range r.tapes {
		if r.tapes[i].head != r.tapes[i].savedHead {
			return true
		}
	}
	return false
}
