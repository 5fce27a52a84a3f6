package orbit

import (
	"context"

	"github.com/omeganet/omeganet/checker/membership"
)

// Work is counted in units of roughly a nanosecond.
const (
	leastWork = 500_000 // for each method, at effort 0
	pollWork  = 100_000 // between looks at the context
)

// budget is the work that a method has left. Once a charge is refused, so is every later one.
type budget struct {
	ctx            context.Context
	effort         membership.Effort
	left, nextPoll int64
}

func (b *budget) reset(ctx context.Context, effort membership.Effort) {
	b.ctx, b.effort = ctx, min(max(effort, 0), membership.MaxEffort)
	b.left = leastWork << (3 * b.effort)
	b.nextPoll = b.left
}

func (b *budget) spend(work int64) bool {
	b.left -= work
	if b.left < b.nextPoll {
		b.nextPoll = b.left - pollWork
		if b.ctx.Err() != nil {
			b.left = -1
		}
	}
	return b.left >= 0
}

func (p *Prover) boxStepWork() int64 { return 10 + p.weights + 8*int64(len(p.network.Cells)) }

func (p *Prover) exactStepWork(bits int) int64 {
	return 50 + (p.weights+8*int64(len(p.network.Cells)))*int64(4+bits/128)
}
