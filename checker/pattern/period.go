package pattern

// LeastPeriod returns the least p > 0 for which each state equals the one p later, if there is one that late.
// The states are not empty. It takes linear time, by the borders of Knuth, Morris and Pratt (1977).
func LeastPeriod(states []string) int {
	borders := make([]int, len(states))
	for i, border := 1, 0; i < len(states); i++ {
		for border > 0 && states[i] != states[border] {
			border = borders[border-1]
		}
		if states[i] == states[border] {
			border++
		}
		borders[i] = border
	}
	return len(states) - borders[len(states)-1]
}
