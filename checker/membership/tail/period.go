package tail

// moment is one step of the run: the stage that it went through, and the pattern that it reached.
type moment struct {
	stage   *stage
	reached *pattern
}

// likelyPeriod returns the multiple of cycle with which the longest end of the history repeats, at
// least twice in full, or 0 if there is none. It is the Z algorithm on the reversed history.
//
// The end must be a quarter of the history, so that a chaotic run's chance repeats cost no proofs.
func likelyPeriod(history []moment, cycle int) (period int) {
	back := func(i int) string { return history[len(history)-1-i].reached.regimes }
	matches := make([]int32, len(history)/2+1)
	longest, left, right := 0, 0, 0
	for shift := 1; shift < len(matches); shift++ {
		match := 0
		if shift < right {
			match = min(right-shift, int(matches[shift-left]))
		}
		for shift+match < len(history) && back(match) == back(shift+match) {
			match++
		}
		matches[shift] = int32(match)
		if shift+match > right {
			left, right = shift, shift+match
		}
		if shift%cycle == 0 && match >= shift && shift+match > max(longest, len(history)/4) {
			period, longest = shift, shift+match
		}
	}
	return period
}

// loop is a sequence of steps that ends in the pattern, and at the place in the cycle, where it began.
// On the linear cells it is an affine map, and on points a matrix of whole numbers.
type loop []moment
