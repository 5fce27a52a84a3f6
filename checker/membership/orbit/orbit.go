// Package orbit decides whether a network accepts a lasso, by proving which Boolean states recur.
//
// The methods run from cheap to costly: a run that forgets its start, the basin of the cycle, boxes in
// machine words, the exact run or leaps over drift, and the affine tail. Each gets a budget of work that
// depends on the effort alone. What is remembered of earlier calls saves time but no budget, so it never
// changes a verdict.
//
// A round is one reading of the lasso's cycle. States are compared only between rounds.
package orbit

import (
	"context"
	"fmt"
	"sync"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/tail"
	"github.com/omeganet/omeganet/nets"
)

// The values of Decision.Method, besides those of the affine tail.
const (
	ExactRepeat       = "exact repeat"
	InvariantBox      = "invariant box"
	ConstantCondition = "constant condition"
)

// Prover holds what the deciders of one network share. It is safe for concurrent use.
type Prover struct {
	// network has only the cells that can affect an output.
	network *nets.Network
	start   *nets.Run
	stepper *nets.BoxStepper
	outputs int
	weights int
	// finite says that a box follows the run exactly from time 0, among finitely many states.
	finite bool
	// narrower is the prover for just the outputs that the condition reads, or nil if that is all.
	narrower func() *Prover
	// constant is the verdict on every stream, if the condition alone gives it.
	constant func() membership.Verdict
	forms    func() []form
	// forgetting is nil unless the sizes of the weights contract.
	forgetting func() *forgetting
	basins     basins
	tail       func() *tail.Prover
}

// New prepares a network that has a language.
func New(n *nets.Network) *Prover {
	n = n.Observable()
	p := &Prover{network: n, start: n.Begin(), stepper: n.NewBoxStepper(), outputs: n.Count(nets.Output)}
	p.finite = n.Count(nets.Sigmoid) == 0 || n.Rounded && n.Precision < nets.BoxBits && p.start.AppendBox(nil).IsPoint()
	for i := range n.Cells {
		p.weights += len(n.Cells[i].Sum.Cells) + len(n.Cells[i].Sum.Inputs)
	}
	p.narrower = sync.OnceValue(func() *Prover {
		if read := outputsRead(n.Meaningful); len(read) < p.outputs {
			return New(n.Cone(read))
		}
		return nil
	})
	p.constant = sync.OnceValue(func() membership.Verdict { return constantVerdict(n.Meaningful, p.outputs) })
	p.forms = sync.OnceValue(func() []form { return newForms(n) })
	p.forgetting = sync.OnceValue(func() *forgetting { return newForgetting(p.forms(), p.outputs) })
	p.tail = sync.OnceValue(func() *tail.Prover { return tail.New(n) })
	return p
}

// NewDecider returns a decider for one goroutine.
func (p *Prover) NewDecider() membership.Decider { return p.NewTimer() }

// NewTimer returns a decider that can also tell when the outputs repeat.
func (p *Prover) NewTimer() membership.Timer {
	start := p.start.AppendBox(nil)
	box := func() nets.Box { return make(nets.Box, len(start)) }
	return &decider{
		Prover: p, boxes: p.stepper.Clone(), trail: trail{boxes: start},
		now: box(), anchor: box(), guess: box(), image: box(),
		record: record{condition: p.network.Meaningful},
	}
}

// decider holds the scratch space of one goroutine. A method that succeeds leaves the attractor in record.
type decider struct {
	*Prover
	boxes  *nets.BoxStepper
	trail  trail
	record record
	budget budget
	lasso  automata.Lasso
	// now holds the state after some rounds, and anchor held it some rounds before.
	now, anchor  nets.Box
	guess, image nets.Box
	// text is space for the key of a basin.
	text []byte
	// repeat goes with the record, once that holds an attractor.
	repeat repeat
	// timing is nil except within Time.
	timing *timing
	// These are made when first needed.
	shape           *zonotope
	run, runAnchor  *nets.Run
	narrowerDecider membership.Decider
	tailDecider     membership.Timer
}

// Decide tries each method in turn. It prefers a verdict with an attractor to one without.
func (d *decider) Decide(ctx context.Context, lasso automata.Lasso, effort membership.Effort) membership.Decision {
	d.lasso = lasso
	if decision, entered := d.decideByBasin(ctx, effort); entered {
		return decision
	}
	d.budget.reset(ctx, effort)
	search := d.searchFromStart()
	if search.method != "" {
		return d.record.decision(search.method)
	}
	coarse := d.decideByCoarseBox(ctx, effort, search)
	if coarse.Attractor != nil {
		return coarse
	}
	fine := d.decideBeyondBoxes(ctx, effort, search)
	if fine.Verdict != membership.Unknown {
		return fine
	}
	if coarse.Verdict != membership.Unknown {
		return coarse
	}
	if verdict := d.constant(); verdict != membership.Unknown {
		return membership.Decision{Verdict: verdict, Method: ConstantCondition}
	}
	if ctx.Err() != nil {
		return membership.Decision{Obstacle: "time ran out before the run was seen to settle"}
	}
	if d.narrower() != nil {
		return d.decideByFewerOutputs(ctx, effort)
	}
	obstacle := d.explain(search)
	if fine.Obstacle != "" {
		obstacle += "; " + fine.Obstacle
	}
	return membership.Decision{Obstacle: obstacle, Hopeless: fine.Hopeless && search.stuck && !search.blurred}
}

// decideByCoarseBox goes on from a search that failed. It may give a verdict and yet no attractor.
func (d *decider) decideByCoarseBox(ctx context.Context, effort membership.Effort, failed search) membership.Decision {
	d.budget.reset(ctx, effort)
	if failed.rounds == 0 || !d.coarsen(failed.rounds) {
		return membership.Decision{}
	}
	d.repeat.from += len(d.lasso.Prefix) + failed.steps
	return d.record.decision(InvariantBox)
}

// decideBeyondBoxes leaps over the drift of a finite network. Any other it runs exactly, and then looks for an
// affine tail.
func (d *decider) decideBeyondBoxes(ctx context.Context, effort membership.Effort, failed search) membership.Decision {
	d.budget.reset(ctx, effort)
	if d.finite {
		if d.network.Count(nets.Sigmoid) > 0 && d.followDrift() {
			return d.record.decision(ExactRepeat)
		}
		return membership.Decision{}
	}
	if method := d.followExactly(failed.blurred); method != "" {
		return d.record.decision(method)
	}
	if d.network.Rounded {
		return membership.Decision{}
	}
	return d.decideByTail(ctx, effort)
}

// decideByFewerOutputs drops the outputs that the condition does not read, and so cannot give the attractor.
func (d *decider) decideByFewerOutputs(ctx context.Context, effort membership.Effort) membership.Decision {
	if d.narrowerDecider == nil {
		d.narrowerDecider = d.narrower().NewDecider()
	}
	decision := d.narrowerDecider.Decide(ctx, d.lasso, effort)
	decision.Attractor = nil
	return decision
}

func (d *decider) decideByTail(ctx context.Context, effort membership.Effort) (decision membership.Decision) {
	if d.tailDecider == nil {
		d.tailDecider = d.tail().NewTimer()
	}
	if d.timing == nil {
		return d.tailDecider.Decide(ctx, d.lasso, effort)
	}
	decision, d.timing.leapt = d.tailDecider.Time(ctx, d.lasso, effort)
	return decision
}

// explain says why a search with boxes failed.
func (p *Prover) explain(s search) string {
	switch {
	case p.finite:
		return fmt.Sprintf("the network has finitely many states, but none was seen to repeat in %d steps", s.steps)
	case s.blurred:
		return "the state was not seen to repeat, and bounds on it spread apart, as they do when a network is chaotic or pops a stack"
	case s.stuck:
		return fmt.Sprintf("the sum of %s comes too near its threshold for %d-bit bounds to tell the side", p.network.Cells[s.doubted].Name, nets.BoxBits)
	}
	return fmt.Sprintf("the state was still moving after %d steps", s.steps)
}
