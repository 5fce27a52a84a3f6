// Package waves starts the engines of a search in groups, the most promising first.
//
// Most questions are settled within milliseconds by an engine that suits them, and the others would only
// take its time. Every engine does start in the end, so the order changes the speed and no verdict.
package waves

import (
	"context"
	"sync"
	"time"
)

// HeadStart is how long promising engines have the cores to themselves.
const HeadStart = 150 * time.Millisecond

// FewInputs is the widest letter at which engines that try each letter in turn are promising.
const FewInputs = 4

// Wave is engines that start together. The next wave follows once they have all returned, or after Lead.
type Wave struct {
	Lead    time.Duration
	engines []func()
}

// Add puts an engine into the wave. It does not start if its context has ended by then.
func (w *Wave) Add(ctx context.Context, engine func(context.Context)) {
	w.engines = append(w.engines, func() {
		if ctx.Err() == nil {
			engine(ctx)
		}
	})
}

// Run gives each engine a goroutine, and waits for all. No wave starts once ctx has ended.
func Run(ctx context.Context, waves ...*Wave) {
	var all sync.WaitGroup
	defer all.Wait()
	for _, wave := range waves {
		if ctx.Err() != nil {
			return
		}
		var own sync.WaitGroup
		for _, engine := range wave.engines {
			own.Go(engine)
		}
		leading, over := context.WithTimeout(ctx, wave.Lead)
		all.Go(func() {
			defer over()
			own.Wait()
		})
		<-leading.Done()
	}
}
