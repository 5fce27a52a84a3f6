package orbit

// A network forgets if the sizes of its weights contract. After t steps on the same letters, any two runs are
// then within a distance that depends on t alone, since clamping brings values no further apart. So one run in
// fixed point, from the middle of the box of all states, tells the outputs of every run wherever its sums are
// further than that from their thresholds. Once it has told them for a whole round, that is the attractor,
// whatever the prefix. A step costs one word product for each weight.

import "github.com/omeganet/omeganet/automata"

const (
	// forgettingSteps is how long the distance is followed, and forgotten how small it must be by then.
	forgettingSteps = 128
	forgotten       = shapeUnit >> 10
	// lanes is how many sums share one pass over the state.
	lanes = 4
)

// forgetting is a network as a dense matrix, with bounds on the errors of a run.
type forgetting struct {
	forms []form
	// weights has, for each group of lanes cells, their weights on each sigmoid cell.
	weights [][lanes]int64
	// offsets holds the biases, and what is read from Boolean cells, which are taken to be 1/2.
	offsets          []int64
	sigmoids, hidden int
	// errors[t] bounds how far each output's sum in step t is from that of any true run.
	errors [][]int64
}

// newForgetting returns nil unless the outputs are seen to forget.
func newForgetting(forms []form, outputs int) *forgetting {
	if len(forms) > maxBasinCells || forms == nil {
		return nil
	}
	f := &forgetting{forms: forms, hidden: len(forms) - outputs}
	for f.sigmoids < len(forms) && forms[f.sigmoids].sigmoid {
		f.sigmoids++
	}
	if !f.boundErrors() {
		return nil
	}
	groups := (len(forms) + lanes - 1) / lanes
	f.weights, f.offsets = make([][lanes]int64, groups*f.sigmoids), make([]int64, groups*lanes)
	for i := range forms {
		f.offsets[i] = forms[i].bias << shapeBits
		for _, term := range forms[i].cells {
			if term.from < f.sigmoids {
				f.weights[i/lanes*f.sigmoids+term.from][i%lanes] = term.weight
			} else {
				f.offsets[i] += term.weight * (shapeUnit / 2)
			}
		}
	}
	return f
}

// boundErrors starts from the greatest distance that values can have. The bounds then only fall, so the last
// holds for all later times too.
func (f *forgetting) boundErrors() bool {
	distances := make([]int64, len(f.forms))
	for i := range distances {
		distances[i] = shapeUnit / 2
		if i < f.sigmoids {
			distances[i] = shapeUnit
		}
	}
	for range forgettingSteps {
		errors := make([]int64, len(f.forms))
		for i := range f.forms {
			form := &f.forms[i]
			for _, term := range form.cells {
				errors[i] += abs(term.weight) * distances[term.from]
			}
			errors[i] = errors[i]>>form.places + 2 + form.slack // 1 for this shift, and 1 for the run's
		}
		for i := range f.sigmoids {
			distances[i] = min(errors[i]+f.forms[i].noise, distances[i])
		}
		f.errors = append(f.errors, errors[f.hidden:])
	}
	for _, remaining := range f.errors[forgettingSteps-1] {
		if remaining > forgotten {
			return false
		}
	}
	return true
}

// forgets tries to record the attractor of every run that ends in the cycle. It takes a bounded number of steps
// beyond one round.
func (d *decider) forgets(cycle automata.Word) bool {
	f := d.forgetting()
	if f == nil {
		return false
	}
	var stateSpace, sumSpace [maxBasinCells]int64
	var outputSpace [maxBasinCells]byte
	state, sums, outputs := stateSpace[:f.sigmoids], sumSpace[:len(f.offsets)], outputSpace[:d.outputs]
	for i := range state {
		state[i] = shapeUnit / 2
	}
	d.record.reset()
	time := 0
	for at, known := 0, 0; known < len(cycle); time++ {
		if time-known >= forgettingSteps || !d.budget.Spend(d.weights/2) {
			return false
		}
		f.step(state, sums, cycle[at])
		known++
		if f.tell(outputs, sums, time) {
			d.record.add(outputs)
		} else {
			known = 0
			d.record.reset()
		}
		at++
		if at == len(cycle) {
			at = 0
		}
	}
	d.repeat = repeat{time - len(cycle) + 1, len(cycle)}
	return true
}

// step moves the state on, and leaves each cell's sum in sums.
func (f *forgetting) step(state, sums []int64, letter automata.Letter) {
	for first := 0; first < len(sums); first += lanes {
		offsets, group := f.offsets[first:first+lanes], sums[first:first+lanes]
		a, b, c, d := offsets[0], offsets[1], offsets[2], offsets[3]
		weights := f.weights[first/lanes*len(state):][:len(state)]
		for i, value := range state {
			w := &weights[i]
			a, b, c, d = a+w[0]*value, b+w[1]*value, c+w[2]*value, d+w[3]*value
		}
		group[0], group[1], group[2], group[3] = a, b, c, d
	}
	for i := range f.forms {
		form, sum := &f.forms[i], sums[i]
		for _, term := range form.inputs {
			sum += term.weight * int64(letter[term.from]&1) << shapeBits
		}
		sums[i] = sum >> (form.places & 63)
		if i < len(state) {
			state[i] = clamp(sums[i])
		}
	}
}

// tell sets the outputs that follow from the sums of a step, unless one is in doubt.
func (f *forgetting) tell(outputs []byte, sums []int64, time int) bool {
	for i, bound := range f.errors[min(time, forgettingSteps-1)] {
		excess := sums[f.hidden+i] - shapeUnit
		if abs(excess) <= bound {
			return false
		}
		outputs[i] = '1' - byte(uint64(excess)>>63) // '0' if negative, with no branch to mispredict
	}
	return true
}
