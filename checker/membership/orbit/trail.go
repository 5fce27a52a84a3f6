package orbit

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

// maxTrail is the most intervals that a trail keeps: a megabyte.
const maxTrail = 1 << 16

// trail remembers the boxes along the first letters of the last lasso, since a search over lassos
// mostly changes the last few. There is one box more than there are letters.
type trail struct {
	letters automata.Word
	boxes   nets.Box
}

// reach takes now from one time to a later one, both within the lasso's size. From time 0 it needs
// no earlier box.
func (d *decider) reach(from, to int) bool {
	t, cells := &d.trail, len(d.now)
	shared := min(from, len(t.letters))
	for shared < min(to, len(t.letters)) && t.letters[shared] == d.lasso.At(shared) {
		shared++
	}
	if shared >= from {
		if !d.budget.Spend((shared - from) * d.boxStepWork()) {
			return false
		}
		copy(d.now, t.boxes[shared*cells:])
		from = shared
	}
	if shared < to {
		t.letters, t.boxes = t.letters[:shared], t.boxes[:(shared+1)*cells]
	}
	for time := from; time < to; time++ {
		if !d.step(d.now, d.lasso.At(time)) {
			return false
		}
		if len(t.letters) == time && len(t.boxes)+len(t.letters) < maxTrail {
			t.letters, t.boxes = append(t.letters, d.lasso.At(time)), append(t.boxes, d.now...)
		}
	}
	return true
}
