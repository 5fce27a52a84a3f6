package circuit

import "github.com/omeganet/omeganet/checker/circuit/aig"

// Partition claims that the latches of each class are equal, and that those of class 0 are false. If the
// claim holds at the start and no step splits a class, it always holds (van Eijk, "Sequential equivalence
// checking based on structural similarities", 2000).
type Partition struct {
	// Class is by latch. Classes are numbered by first appearance.
	Class []int
	// First has the first latch of each class but 0.
	First []int
}

// NewPartition returns the strongest claim: all latches are false.
func NewPartition(latches int) Partition { return Partition{Class: make([]int, latches)} }

// Split parts the latches whose keys differ, and reports whether there were any. False has key 0.
func (p *Partition) Split(key func(latch int) uint64) bool {
	type signature struct {
		class int
		key   uint64
	}
	classes, before := map[signature]int{{}: 0}, len(p.First)
	p.First = nil
	for latch, old := range p.Class {
		own := signature{old, key(latch)}
		class, known := classes[own]
		if !known {
			p.First = append(p.First, latch)
			class, classes[own] = len(p.First), len(p.First)
		}
		p.Class[latch] = class
	}
	return len(p.First) > before
}

// Expand returns the state in which the classes from 1 on have these values.
func (p *Partition) Expand(values []aig.Lit) []aig.Lit {
	state := make([]aig.Lit, len(p.Class))
	for latch, class := range p.Class {
		if class > 0 {
			state[latch] = values[class-1]
		}
	}
	return state
}
