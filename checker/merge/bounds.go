package merge

import "context"

const (
	// Bounds are rounded outward to a grid that holds the simple fractions, which tight bounds tend to be.
	boundSteps = 5040
	// After this many visits a cell's bounds go to [0, 1].
	boundVisits = 32
)

// bound narrows the bounds of the sigmoid cells that do not round. They grow from the start until
// each holds its cell's next value whenever all hold now, so they hold at every time.
func (s *system) bound(ctx context.Context) error {
	var queue []int
	queued, visits := make([]bool, len(s.cells)), make([]int, len(s.cells))
	for index := range s.cells {
		if c := &s.cells[index]; c.sigmoid && c.grid.isZero() {
			c.low, c.high = c.start, c.start
			queue, queued[index] = append(queue, index), true
		}
	}
	one, steps := whole(1), whole(boundSteps)
	for ; len(queue) > 0; queue = queue[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		index := queue[0]
		c := &s.cells[index]
		if c.low.isZero() && c.high == one {
			continue // and stay marked as queued, since the bounds are final
		}
		queued[index] = false
		low, high := s.boundsOf(c.sum)
		low = lesser(c.low, greater(number{}, low.times(steps).floor().over(steps)))
		high = greater(c.high, lesser(one, high.negated().times(steps).floor().negated().over(steps)))
		if visits[index]++; visits[index] > boundVisits {
			low, high = number{}, one
		}
		if !low.less(c.low) && !c.high.less(high) {
			continue
		}
		c.low, c.high = low, high
		for _, reader := range s.cells[index].readers {
			if !queued[reader] {
				queue, queued[reader] = append(queue, reader), true
			}
		}
	}
	return nil
}

func (s *system) boundsOf(sum form) (low, high number) {
	low, high = sum.bias, sum.bias
	for _, t := range sum.terms {
		least, most := number{}, t.weight
		if from := t.variable - s.inputs; from >= 0 {
			least, most = t.weight.times(s.cells[from].low), t.weight.times(s.cells[from].high)
		}
		if t.weight.sign() < 0 {
			least, most = most, least
		}
		low, high = low.plus(least), high.plus(most)
	}
	return low, high
}
