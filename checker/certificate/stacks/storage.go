package stacks

// noSide is the move of a head that stays where it is.
const noSide = 2

func (c *checker) checkTapes() {
	for i := range c.tapes {
		tape := &c.tapes[i]
		for k := range tape.scanned {
			for move := 0; move <= noSide && !c.stopped(); move++ {
				c.checkScanned(tape, k, move)
				for side := range tape.stacks {
					c.checkStack(tape, side, k, move, false)
					c.checkStack(tape, side, k, move, true)
				}
			}
		}
	}
}

func (c *checker) newTapeCase(tape *boundTape, move int, writes bool) {
	c.newCase()
	c.giveEffect(tape.writes, writes)
	for side, effect := range tape.moves {
		c.giveEffect(effect, move == side)
	}
}

// giveStack gives a stack any value whose top symbol has a number from least to most. The digits
// below the top add up to less than 1, as each is at most base − 2.
func (c *checker) giveStack(tape *boundTape, side, least, most int) form {
	stack := c.between(whole(2*least).over(tape.base), whole(2*most+1).over(tape.base))
	c.give(tape.stacks[side][0], 0, stack)
	return stack
}

// checkStack shows that a stack with that top symbol is kept, popped or pushed, as the move asks.
func (c *checker) checkStack(tape *boundTape, side, top, move int, writes bool) {
	c.newTapeCase(tape, move, writes)
	stack := c.giveStack(tape, side, top, top)
	// behind is the symbol that the head leaves behind.
	behind := c.oneOf(len(tape.scanned))
	for k, scanned := range tape.scanned {
		c.give(scanned[0], 0, behind[k])
		c.giveEffect(tape.write[k], false)
	}
	if writes {
		behind = c.oneOf(len(tape.write))
		for k, write := range tape.write {
			c.give(write, Period-1, behind[k])
		}
	}
	switch move {
	case noSide:
		c.expect(tape.stacks[side], Period, stack, "the same stack when the head stays")
	case side:
		popped := fixed(whole(-2 * top))
		popped.add(whole(tape.base), stack)
		c.expect(tape.stacks[side], Period, popped, "the popped stack")
	default:
		pushed := stack.times(whole(1).over(tape.base))
		for k, symbol := range behind {
			pushed.add(whole(2*k).over(tape.base), symbol)
		}
		c.expect(tape.stacks[side], Period, pushed, "the pushed stack")
	}
}

// checkScanned shows that symbol k's register says whether k is under the head after a move.
func (c *checker) checkScanned(tape *boundTape, k, move int) {
	for _, w := range []struct{ writes, writesThis bool }{{false, false}, {true, false}, {true, true}} {
		begin := func() {
			c.newTapeCase(tape, move, w.writes)
			c.giveEffect(tape.write[k], w.writesThis)
		}
		if move == noSide {
			for _, before := range []bool{false, true} {
				begin()
				c.give(tape.scanned[k][0], 0, fixed(bit(before)))
				c.expect(tape.scanned[k], Period, fixed(bit(w.writesThis || before && !w.writes)), "the scanned symbol when the head stays")
			}
			continue
		}
		for _, top := range []struct{ least, most int }{{0, k - 1}, {k, k}, {k + 1, len(tape.scanned) - 1}} {
			if top.least <= top.most {
				begin()
				c.giveStack(tape, move, top.least, top.most)
				c.expect(tape.scanned[k], Period, fixed(bit(top.least == k)), "the scanned symbol after a move")
			}
		}
	}
}

// leastWaiting letters wait at the first boundary. A step adds Period letters and drops at most one.
const leastWaiting = Period - 1

// place returns QueueBase^−i.
func place(i int) number { return number{small: 1, exponent: -2 * i} }

// giveWindow gives a track's window the bits of a pattern, lowest first, and returns them as digits.
func (c *checker) giveWindow(track *boundTrack, pattern int) (digits number) {
	for j, cell := range track.window {
		value := pattern >> j & 1
		c.give(cell, 0, fixed(whole(value)))
		digits = digits.plus(whole(2 * value).times(place(j + 1)))
	}
	return digits
}

// checkQueue shows that a step appends the windows and, on Advance, drops the current letter.
func (c *checker) checkQueue() {
	if len(c.tracks) == 0 {
		return
	}
	for dropped := range 2 {
		begin := func() (end form) {
			c.newCase()
			c.giveEffect(c.advance, dropped == 1)
			end = c.between(number{}, place(leastWaiting))
			c.give(c.end[0], 0, end)
			return end
		}
		c.expect(c.end, Period, begin().times(place(Period-dropped)), "the end of the queue")
		for i := range c.tracks {
			track := &c.tracks[i]
			for pattern := 0; pattern < 2<<Period && !c.stopped(); pattern++ {
				end, first := begin(), pattern>>Period
				// The digits after the first add up to less than 2/3, so less than 3/4, of its place.
				waiting := c.between(whole(2*first).times(place(1)), whole(8*first+3).times(place(2)))
				current := c.oneOf(2)[0]
				c.give(track.waiting[0], 0, waiting)
				c.give(track.current[0], 0, current)
				want := end.times(c.giveWindow(track, pattern))
				want.add(whole(1), waiting)
				if dropped == 1 {
					want, current = want.times(whole(QueueBase)), fixed(whole(first))
					want.add(whole(-2), current)
				}
				c.expect(track.waiting, Period, want, "the waiting letters")
				c.expect(track.current, Period, current, "the current letter")
			}
		}
	}
}

// checkStart shows that the layout is true at the first boundary. It replaces the frames by those
// of the step before, at the start of which the windows hold the first letters.
func (c *checker) checkStart() {
	const when = "at the first boundary"
	c.runFrames(c.frameAt(c.layout.Start-Period), false)
	c.checkIdle(when)
	holds := func(cells []int, want number) { c.expect(cells, Period, fixed(want), "the right value "+when) }
	c.newCase()
	holds([]int{c.halted}, number{})
	for q, state := range c.states {
		holds([]int{state.cell}, bit(q == c.source.Start))
	}
	for _, tape := range c.tapes {
		for _, stack := range tape.stacks {
			holds(stack, number{})
		}
		for k, scanned := range tape.scanned {
			holds(scanned, bit(k == 0))
		}
	}
	if len(c.tracks) > 0 {
		holds(c.end, place(leastWaiting))
	}
	for i := range c.tracks {
		for pattern := 0; pattern < 1<<Period && !c.stopped(); pattern++ {
			c.newCase()
			track, first := &c.tracks[i], pattern&1
			digits := c.giveWindow(track, pattern)
			holds(track.current, whole(first))
			holds(track.waiting, digits.times(whole(QueueBase)).minus(whole(2*first)))
		}
	}
}
