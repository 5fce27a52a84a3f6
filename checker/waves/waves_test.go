package waves

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestWhenEachWaveStarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, settle := context.WithCancel(t.Context())
		begin, starts := time.Now(), [4]time.Duration{-1, -1, -1, -1}
		var waves []*Wave
		for i, work := range []func(){func() { time.Sleep(time.Second) }, func() { <-ctx.Done() }, settle, func() {}} {
			waves = append(waves, &Wave{Lead: time.Minute})
			waves[i].Add(ctx, func(context.Context) {
				starts[i] = time.Since(begin)
				work()
			})
		}
		if Run(ctx, waves...); starts != [4]time.Duration{0, time.Second, time.Minute + time.Second, -1} {
			t.Errorf("the waves started at %v", starts)
		}
	})
}
