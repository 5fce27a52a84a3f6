package aig

// LoopLatches is how many latches WatchLoop needs for a state and events of these lengths.
func LoopLatches(state, events int) int { return 1 + state + events }

// WatchLoop builds one step of a monitor that turns a question about cycles into one about reachable
// states (Biere, Artho and Schuppan, "Liveness checking as safety checking", 2002). Its latches start
// false. It records the state at the first step in which begin holds, and gathers the events from that
// step on. Closed says that the state is the recorded one again; repeating the steps in between forever
// then makes exactly the events in seen recur. The latches are one for having begun, the record, and seen.
func (g *Graph) WatchLoop(latches []Lit, begin Lit, state, events []Lit) (next []Lit, closed Lit, seen []Lit) {
	begun, recorded, seen := latches[0], latches[1:1+len(state)], latches[1+len(state):]
	inside := g.Or(begun, begin)
	next = append(next, inside)
	for i, latch := range state {
		next = append(next, g.Ite(begun, recorded[i], g.And(begin, latch)))
	}
	for i, event := range events {
		next = append(next, g.And(inside, g.Or(seen[i], event)))
	}
	return next, g.And(begun, g.Equal(state, recorded)), seen
}
