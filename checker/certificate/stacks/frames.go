package stacks

// level is what is known of a cell at one tick, whatever the stream: its value, or that it is open,
// which is to say anywhere in [0, 1].
type level struct {
	value number
	open  bool
}

// frame has a level for each hidden cell.
type frame []level

// split returns the part of a cell's sum that a frame settles, and the weights on open cells, which
// it appends to open.
func (c *checker) split(cell int, f frame, open []weight) (number, []weight) {
	settled := c.sums[cell].bias
	for _, w := range c.sums[cell].cells {
		if from := &f[w.from]; from.open {
			open = append(open, w)
		} else if from.value.sign() != 0 {
			settled = settled.plus(w.value.times(from.value))
		}
	}
	return settled, open
}

// nextLevel returns a cell's level one tick after a frame. Inputs reach only the arriving cells,
// which are always open.
func (c *checker) nextLevel(cell int, f frame) level {
	if c.roles[cell] == roleArriving {
		return level{open: true}
	}
	var room [8]weight
	settled, open := c.split(cell, f, room[:0])
	total := point(settled)
	for _, w := range open {
		total = total.plusTimes(w.value, anything())
	}
	switch {
	case total.allOff():
		return level{}
	case total.allOn():
		return level{value: whole(1)}
	case len(open) == 0:
		return level{value: settled}
	}
	return level{open: true}
}

// isCut reports whether a step is cut at a cell in a phase.
func (c *checker) isCut(cell, phase int) bool {
	return phase == 1 && c.roles[cell] == roleFits || phase == Period-1 && c.roles[cell] == roleEffect
}

// runFrames takes the first frame through a step. With cut, it forgets what it knows at the cuts, so
// that a case may put anything there.
func (c *checker) runFrames(first frame, cut bool) {
	c.frames[0] = first
	for phase := 1; phase <= Period; phase++ {
		if c.frames[phase] == nil {
			c.frames[phase] = make(frame, c.hidden)
		}
		for cell := 0; cell < c.hidden && !c.stopped(); cell++ {
			if cut && c.isCut(cell, phase) {
				c.frames[phase][cell] = level{open: true}
			} else {
				c.frames[phase][cell] = c.nextLevel(cell, c.frames[phase-1])
			}
		}
	}
}

// atBoundary returns the level that the layout claims for a cell.
func (c *checker) atBoundary(cell int) level {
	r := c.roles[cell]
	return level{value: bit(r == roleOne), open: r == roleState || r == roleArriving || r == roleHead}
}

// checkIdle shows that the cells that hold nothing are at their constants when the step ends.
func (c *checker) checkIdle(when string) {
	for cell, got := range c.frames[Period] {
		want := c.atBoundary(cell)
		if !want.open && c.roles[cell] != roleTail && (got.open || got.value.compare(want.value) != 0) {
			c.failf("cell %q may not be %d %s", c.name(cell), want.value.sign(), when)
		}
	}
}

// checkRest makes the frames of a step from any boundary.
func (c *checker) checkRest() {
	first := make(frame, c.hidden)
	for cell := range first {
		first[cell] = c.atBoundary(cell)
	}
	c.runFrames(first, true)
	c.checkIdle("at the end of a step")
}

// frameAt runs the network from its start, visiting only the readers of cells that have changed. It
// keeps no value but 0 and 1, so numbers cannot grow.
func (c *checker) frameAt(tick int) frame {
	f, due, dueAt := make(frame, c.hidden), make([]int, c.hidden), make([]int, c.hidden)
	for cell := range due {
		due[cell] = cell
	}
	type change struct {
		cell int
		to   level
	}
	var changes []change
	for now := 1; now <= tick && !c.stopped(); now++ {
		changes = changes[:0]
		for _, cell := range due {
			next := c.nextLevel(cell, f)
			if next.value.sign() != 0 && !point(next.value).allOn() {
				next = level{open: true}
			}
			if next.open != f[cell].open || next.value.sign() != f[cell].value.sign() {
				changes = append(changes, change{cell, next})
			}
		}
		due = due[:0]
		for _, change := range changes {
			f[change.cell] = change.to
			for _, reader := range c.readers[change.cell] {
				if reader < c.hidden && dueAt[reader] != now {
					due, dueAt[reader] = append(due, reader), now
				}
			}
		}
	}
	return f
}
