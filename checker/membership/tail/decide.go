// Package tail decides lassos for exact networks whose state never repeats, by proving that the run
// ends in an affine tail.
//
// At each step a cell is low, high or linear; the regimes of all cells are the pattern. Once the
// patterns look periodic, one period is an affine map, and the distance of each sum from its
// boundaries obeys a linear recurrence. The verdict follows when all of those are proved to keep their
// signs forever. If they keep them only for long, the run jumps ahead and goes on.
//
// It applies to networks that do not round. A step costs only the weights that read a linear cell. A
// proof costs k rounds of the period and k² operations on vectors of the linear cells, where k is the
// dimension that the orbit spans, whatever the size of the network.
package tail

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/work"
	"github.com/omeganet/omeganet/nets"
)

// Method is the Method of every verdict.
const Method = "affine tail"

const (
	// baseWork is the budget at effort 0.
	baseWork = 1_500_000
	// maxHistoryBytes bounds the memory that is kept to find a period.
	maxHistoryBytes = 128 << 20
	// maxLandings bounds the states that are kept to find a repeat among jumps.
	maxLandings = 1 << 10
)

// NewDecider returns a decider with scratch space of its own.
func (p *Prover) NewDecider() membership.Decider { return p.NewTimer() }

// NewTimer returns a decider that can also tell when the outputs repeat.
func (p *Prover) NewTimer() membership.Timer {
	return &decider{stages: stages{Prover: p, patterns: map[string]*pattern{}, drafts: make([]draft, len(p.cells))}}
}

type decider struct {
	stages
	regimes  []regime
	readings []reading
	search
	// timing is nil except within Time.
	timing *timing
}

// search is the progress on one lasso.
type search struct {
	state
	lasso    automata.Lasso
	position int
	effort   int
	meter    *work.Meter
	// history holds the steps since the prefix or the last jump, and historyBytes bounds their memory.
	history      []moment
	historyBytes int
	// charged holds the steps whose stages this search has paid for.
	charged map[stageKey]struct{}
	steps   int
	// jumps counts the jumps, landings maps the exact states that they reached to that count, and
	// lastSeen maps each Boolean state to the last jump before which it occurred.
	jumps    int
	landings map[string]int
	lastSeen map[automata.Bits]int
	// After a proof, either the last lastingPeriod steps repeat forever, or the state is as after jump number revisited.
	lastingPeriod, revisited int
	// obstacle is why the last loop was not proved.
	obstacle func() string
}

type stageKey struct {
	regimes string
	letter  automata.Letter
}

func (d *decider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	decision := d.decide(ctx, lasso, effort)
	d.search = search{}
	return decision
}

// decide leaves the search as it ended.
func (d *decider) decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	switch {
	case d.network.Meaningful == nil:
		return membership.Decision{Obstacle: nets.ErrNoLanguage.Error(), Hopeless: true}
	case d.network.Rounded:
		return membership.Decision{Obstacle: "a network that rounds has no affine tail", Hopeless: true}
	}
	effort = effort.Clamped()
	d.search = search{
		state: d.start(), lasso: lasso, effort: int(effort), meter: work.NewMeter(ctx, int64(baseWork)<<(3*effort)),
		charged: map[stageKey]struct{}{},
	}
	decision := d.run()
	if decision.Verdict == membership.Unknown && ctx.Err() != nil {
		decision.Obstacle, decision.Hopeless = "time ran out; "+decision.Obstacle, false
	}
	return decision
}

// run steps for a while, and tries to prove the likeliest period. If that lasts only for long it jumps, and begins again.
func (d *decider) run() membership.Decision {
	cycle := len(d.lasso.Cycle)
	for wait := len(d.lasso.Prefix) + 2*cycle + 2; ; {
		if stuck, ok := d.walk(wait); !ok {
			return stuck
		}
		for i, corner := range d.corners {
			d.corners[i] = corner.reduced(d.meter)
		}
		wait = max(cycle, 2, len(d.history)/4)
		d.meter.Spend(20 * len(d.history))
		period := likelyPeriod(d.history, cycle)
		if period == 0 {
			d.obstacle = nil
			continue
		}
		l := loop(d.history[len(d.history)-period:])
		f := l.forecast(d.corners, d.precision(), d.meter)
		if f.Forever() {
			seen := map[automata.Bits]int{}
			d.note(l, seen)
			d.lastingPeriod = period
			return d.verdict(slices.Collect(maps.Keys(seen)))
		}
		if cutShort := d.meter.Stopped(); !cutShort || d.obstacle == nil {
			d.obstacle = func() string { return d.explain(f, period, cutShort) }
		}
		ahead := new(big.Int).Mul(f.Terms, big.NewInt(int64(period*max(f.Stride, 1))))
		// A jump forgets the history, so a short one could hide a longer period from every effort.
		if f.tracks == nil || f.Terms.Cmp(big.NewInt(maxDegree)) <= 0 || ahead.Cmp(big.NewInt(128<<(2*d.effort))) < 0 {
			wait += int(ahead.Int64())
		} else if attractor := d.jump(l, &f); attractor != nil {
			return d.verdict(attractor)
		} else if len(d.history) == 0 {
			wait = 2*cycle + 2
		}
	}
}

// walk takes so many steps, or returns the Unknown that stopped it.
func (d *decider) walk(steps int) (stuck membership.Decision, ok bool) {
	for range steps {
		if d.corners[0].scale().BitLen() > maxBits {
			obstacle := fmt.Sprintf("%s, and the exact values have outgrown %d bits", d.outOfWork(), maxBits)
			return membership.Decision{Obstacle: obstacle, Hopeless: d.obstacle == nil && d.jumps == 0}, false
		}
		if obstacle := d.step(); obstacle != "" {
			return membership.Decision{Obstacle: obstacle}, false
		}
	}
	return membership.Decision{}, true
}

// precision returns the bits that balls keep. Small weights make slow roots and far horizons.
func (d *decider) precision() int { return 128 + 64*d.effort*d.effort + min(4*d.weightBits, 1<<13) }

// step moves on by one letter, or returns why it cannot.
func (d *decider) step() (obstacle string) {
	switch {
	case !d.meter.Spend(100 + len(d.cells)/4):
		return d.outOfWork()
	case d.historyBytes > maxHistoryBytes:
		d.forget()
	}
	if d.bytes > maxCacheBytes {
		d.patterns, d.bytes = map[string]*pattern{}, 0
		d.state.pattern = d.stages.pattern([]regime(d.state.pattern.regimes))
	}
	letter := d.lasso.At(d.position)
	through := d.stage(d.state.pattern, letter)
	known := len(d.charged)
	d.charged[stageKey{d.state.pattern.regimes, letter}] = struct{}{}
	if len(d.charged) > known {
		d.meter.Spend(through.cost)
		d.historyBytes += through.cost
	}
	d.readings, d.regimes = d.readings[:0], append(d.regimes[:0], through.next...)
	for _, corner := range d.corners {
		d.readings = append(d.readings, through.read(corner, d.meter))
	}
	for i := range through.gates {
		cell, sure := through.gates[i].cell, false
		d.regimes[cell], sure = through.regime(i, d.readings)
		if !sure {
			return fmt.Sprintf("after a jump too long to make exactly, the sum of %q is too near a boundary to tell its side", d.cells[cell].Name)
		}
	}
	d.state.pattern = d.stages.pattern(d.regimes)
	for i, r := range d.readings {
		d.corners[i] = through.advance(r, d.state.pattern)
	}
	if d.position >= len(d.lasso.Prefix) {
		d.history = append(d.history, moment{through, d.state.pattern})
		d.historyBytes += 32
	}
	d.position = d.lasso.After(d.position)
	d.steps++
	return ""
}

// forget drops the history but for its Boolean states.
func (d *decider) forget() {
	if d.lastSeen == nil {
		d.lastSeen, d.landings = map[automata.Bits]int{}, map[string]int{}
	}
	d.note(d.history, d.lastSeen)
	d.logHistory()
	d.history, d.historyBytes = nil, 0
	clear(d.charged)
}

// note stamps the Boolean states of some steps with the number of jumps so far.
func (d *decider) note(steps []moment, seen map[automata.Bits]int) {
	for _, step := range steps {
		seen[d.booleanState(step.reached)] = d.jumps
	}
}

// jump moves round a loop to the forecast's horizon if it can. If an earlier jump landed on the very same
// state, as when a slow counter is reset, the run is periodic and jump returns its attractor.
func (d *decider) jump(l loop, f *forecast) (attractor []automata.Bits) {
	corners := f.jump(min(1<<(11+2*d.effort), maxBits/4), d.meter)
	if corners == nil {
		return nil
	}
	d.forget()
	d.corners, d.obstacle = corners, nil
	d.jumps++
	d.logJump(l, f)
	if len(corners) > 1 {
		return nil
	}
	key := fmt.Sprintf("%d %s %x", d.position, d.state.pattern.regimes, corners[0].reduced(d.meter))
	if earlier, found := d.landings[key]; found {
		d.revisited = earlier
		for state, jumps := range d.lastSeen {
			if jumps >= earlier {
				attractor = append(attractor, state)
			}
		}
	} else if len(d.landings) < maxLandings {
		d.landings[key] = d.jumps
	}
	return attractor
}

func (d *decider) verdict(attractor []automata.Bits) membership.Decision {
	slices.Sort(attractor)
	decision := membership.Decision{Verdict: membership.VerdictOf(d.network.Meaningful.AcceptsAttractor(attractor)), Method: Method}
	for _, state := range attractor {
		decision.Attractor = append(decision.Attractor, string(state))
	}
	return decision
}

func (d *decider) outOfWork() string {
	switch {
	case d.obstacle != nil:
		return d.obstacle()
	case d.jumps > 0:
		return fmt.Sprintf("the cells did not settle into a periodic pattern of saturation in %d steps and %d jumps", d.steps, d.jumps)
	}
	return fmt.Sprintf("the cells did not settle into a periodic pattern of saturation in %d steps", d.steps)
}

func (d *decider) explain(f forecast, period int, cutShort bool) string {
	seen := fmt.Sprintf("after %d steps the pattern of saturation was repeating with period %d", d.steps, period)
	switch {
	case f.Turning:
		return fmt.Sprintf("%s, but the sum of %q oscillates with no period and may cross a boundary", seen, d.cells[f.cell].Name)
	case cutShort:
		return seen + ", but proving that it lasts takes more work than was allowed"
	case f.cell < 0:
		return seen + ", but its recurrence is too large to solve"
	}
	return fmt.Sprintf("%s, but the sum of %q could not be shown to stay on its side of a boundary", seen, d.cells[f.cell].Name)
}
