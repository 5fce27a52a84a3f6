package theorem1

import (
	"strconv"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
)

// queue keeps the letters that arrive, one a tick, until the machine reads them, at most one a step.
// It has a track for each distinct conjunct of the rules' guards, so that a guard of any depth is a
// conjunction of bits by the time that it is needed.
type queue struct {
	inputs []string
	bits   []automata.Formula // by track
	tracks map[string]int     // by the text of the bit
	// latency is the age of the newest letter in a window.
	latency int
	current []signal // by track
}

// planQueue finds the tracks. The clock, which the queue's cells need, depends on their depth.
func planQueue(m *turing.Machine) *queue {
	q := &queue{inputs: m.Inputs, tracks: map[string]int{}, latency: 1}
	for _, state := range m.States {
		for _, rule := range state.Rules {
			for bit := range conjuncts(rule.When) {
				text := bit.Format(m.Inputs)
				if _, known := q.tracks[text]; !known {
					q.tracks[text] = len(q.bits)
					q.bits = append(q.bits, bit)
					q.latency = max(q.latency, depth(bit))
				}
			}
		}
	}
	return q
}

// firstFullWindow returns the tick at which the windows hold the first letters of the stream.
func (q *queue) firstFullWindow() int { return q.latency + stacks.Period - 1 }

// guard returns literals that all hold, in phase 0, just if the current letter satisfies when.
func (q *queue) guard(when automata.Formula) []literal {
	var literals []literal
	for bit, negated := range conjuncts(when) {
		literals = append(literals, literal{q.current[q.tracks[bit.Format(q.inputs)]], negated})
	}
	return literals
}

// build adds the queue's cells. Each step appends a window to every track, and then drops the
// current letter if the rule advances.
func (q *queue) build(b *builder, c *clock, advance signal) stacks.Queue {
	// A window shrinks the place value of the queue's end by this factor.
	const windowScale = stacks.QueueBase * stacks.QueueBase * stacks.QueueBase * stacks.QueueBase
	var end carried
	end[1] = b.cell("queue_end_phase1", 0)
	end[2] = b.cell("queue_end_phase2", 0, fraction(1, windowScale, end[1]))
	end[3] = b.cell("queue_end_phase3", 0, plus(end[2]))
	layout := stacks.Queue{End: b.settle(&end,
		b.cell("queue_end_kept", 0, plus(end[3]), minus(advance), plus(c.beforeBoot)),
		b.cell("queue_end_advanced", -1, times(stacks.QueueBase, end[3]), plus(advance)))}

	first, arriving := len(b.network.Cells), newLetters(b)
	windows := make([][stacks.Period]signal, len(q.bits))
	for i, bit := range q.bits {
		windows[i] = q.window(arriving, bit, q.trackName(i))
	}
	layout.Arriving = b.network.CellNames()[first:]

	for i, bit := range q.bits {
		name := q.trackName(i)
		track := stacks.Track{Bit: bit}
		waiting, current := b.carry(name+"_waiting"), b.carry(name+"_current")
		place := 1
		for position, cell := range windows[i] {
			track.Window[position] = b.name(cell)
			place *= stacks.QueueBase
			// σ(end + bit − 1) is end·bit.
			product := b.cell(name+"_joins"+strconv.Itoa(position+1), -1, plus(end[0]), plus(cell))
			b.feed(waiting[2], fraction(2, place, product))
		}
		next := b.cell(name+"_next", -1, times(stacks.QueueBase, waiting[2]))
		track.Waiting = b.settle(waiting,
			b.cell(name+"_waiting_kept", 0, plus(waiting[3]), minus(advance)),
			b.cell(name+"_waiting_advanced", -1, times(stacks.QueueBase, waiting[3]), times(-2, next), plus(advance)))
		track.Current = b.settle(current,
			b.cell(name+"_current_kept", 0, plus(current[3]), minus(advance)),
			b.cell(name+"_current_advanced", -1, plus(next), plus(advance)))
		q.current = append(q.current, current[0])
		layout.Tracks = append(layout.Tracks, track)
	}
	return layout
}

func (q *queue) trackName(track int) string {
	if bit := q.bits[track]; bit.Op == automata.OpVar {
		return "queue_" + q.inputs[bit.Var]
	}
	return "queue_guard" + strconv.Itoa(track+1)
}

// window returns the cells that hold a bit of the latest letters, the earliest first.
func (q *queue) window(arriving *letters, bit automata.Formula, name string) (window [stacks.Period]signal) {
	const newest = stacks.Period - 1
	window[newest] = arriving.evaluate(bit, q.latency, name).signal
	for position := newest - 1; position >= 0; position-- {
		age := q.latency + newest - position
		if bit.Op == automata.OpVar {
			window[position] = arriving.input(bit.Var, age)
		} else {
			window[position] = arriving.cell(name+"_age"+strconv.Itoa(age), 0, plus(window[position+1]))
		}
	}
	return window
}
