package theorem1

import (
	"strconv"

	"github.com/omeganet/omeganet/checker/certificate/stacks"
)

// clock starts a network whose cells are all 0, and then counts the phases.
//
// Its first round is the boot step. That takes a rule which the machine does not have, to set up
// the first configuration, so that no other part needs a way of its own to start.
type clock struct {
	// on is 1 from tick 1.
	on signal
	// phase[p] is 1 in phase p.
	phase [stacks.Period]signal
	// beforeBoot is 1 on the one tick before the boot step, and boot in phase 1 of that step.
	beforeBoot, boot signal
}

// newClock adds a clock whose boot step has its phase 0 at that tick, which is at least 2.
func newClock(b *builder, bootTick int) *clock {
	c := &clock{on: b.cell("clock_on", 1)}
	pulse := b.cell("clock_tick1", 1, minus(c.on))
	for tick := 2; tick <= bootTick+1; tick++ {
		if tick == bootTick {
			c.beforeBoot = pulse
		}
		pulse = b.cell("clock_tick"+strconv.Itoa(tick), 0, plus(pulse))
	}
	c.boot = pulse
	previous := c.beforeBoot
	for phase := range c.phase {
		c.phase[phase] = b.cell("clock_phase"+strconv.Itoa(phase), 0, plus(previous))
		previous = c.phase[phase]
	}
	b.feed(c.phase[0], plus(previous))
	return c
}
