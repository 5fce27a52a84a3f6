package sat

import (
	"context"
	"reflect"

	"github.com/go-air/gini"
)

// SliceWork is the number of propagations in a slice, the unit of a budget. They take about 2 ms.
const SliceWork = 20000

// brake stops gini after an exact amount of work. Gini's API has only deadlines, so this reaches for a
// private field of the version in go.mod: a channel that the search polls after each slice. True, or a
// closed channel, ends the search. False is a pause, which it answers by sending true. So a buffered
// channel that holds n times false is a budget of n+1 slices, and no clock or other goroutine has a say.
type brake struct {
	engine *gini.Gini
	polled *chan bool
	closed chan bool
}

func newBrake(engine *gini.Gini) brake {
	field := reflect.ValueOf(engine)
	for _, name := range []string{"xo", "control", "cStopOrPause"} {
		field = field.Elem().FieldByName(name)
	}
	b := brake{engine, (*chan bool)(field.Addr().UnsafePointer()), make(chan bool)}
	close(b.closed)
	return b
}

// solve searches for at most that many slices, or until ctx ends, and returns how many it began.
func (b brake) solve(ctx context.Context, slices int) (answer, used int) {
	if slices == 1 {
		*b.polled = b.closed
		return b.engine.Solve(), 1
	}
	tokens := make(chan bool, slices+1)
	for range slices - 1 {
		tokens <- false
	}
	defer context.AfterFunc(ctx, func() {
		spend(tokens)
		tokens <- true
	})()
	*b.polled = tokens
	answer = b.engine.Solve()
	return answer, slices - spend(tokens)
}

// spend empties the channel, and returns how many slices were left in it.
func spend(tokens chan bool) (left int) {
	for {
		select {
		case used := <-tokens:
			if !used {
				left++
			}
		default:
			return left
		}
	}
}
