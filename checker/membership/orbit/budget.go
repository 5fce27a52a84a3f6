package orbit

import (
	"context"

	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/membership/work"
)

// leastWork is the budget of each method at effort 0.
const leastWork = 500_000

// budget is the work that the current method has left, and the effort that granted it.
type budget struct {
	work.Meter
	effort membership.Effort
}

func (b *budget) reset(ctx context.Context, effort membership.Effort) {
	b.effort = effort.Clamped()
	b.Reset(ctx, leastWork<<(3*b.effort))
}

func (p *Prover) boxStepWork() int { return 10 + p.weights + 8*len(p.network.Cells) }

func (p *Prover) exactStepWork(bits int) int {
	return 50 + (p.weights+8*len(p.network.Cells))*(4+bits/128)
}
