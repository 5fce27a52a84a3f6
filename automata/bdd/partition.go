package bdd

// Partition is a division of some letters into the fewest classes that no set of a list cuts.
type Partition struct {
	Classes []Node
	// Inside lists, for each set, the classes that lie in it.
	Inside [][]int32
}

// Partition divides the letters of within by the sets. It returns nil if that takes more than limit classes.
func (m *Manager) Partition(within Node, sets []Node, limit int) *Partition {
	// Each leaf of this tree is a class, and a set visits only the branches that it meets.
	type part struct {
		letters Node
		halves  int32 // the first of two adjacent parts; 0 in a leaf
	}
	parts := []part{{letters: within}}
	whole := make([][]int32, len(sets)) // the parts that make up each set
	var cut func(set int, at int32)
	cut = func(set int, at int32) {
		here := parts[at]
		switch shared := m.And(here.letters, sets[set]); {
		case shared == False:
		case shared == here.letters:
			whole[set] = append(whole[set], at)
		case here.halves != 0:
			cut(set, here.halves)
			cut(set, here.halves+1)
		default:
			parts[at].halves = int32(len(parts))
			whole[set] = append(whole[set], int32(len(parts)))
			parts = append(parts, part{letters: shared}, part{letters: m.Without(here.letters, shared)})
		}
	}
	for set := range sets {
		cut(set, 0)
		if len(parts)/2 >= limit {
			return nil
		}
	}
	partition := &Partition{Inside: make([][]int32, len(sets))}
	spans := make([][2]int32, len(parts))
	var number func(at int32)
	number = func(at int32) {
		spans[at][0] = int32(len(partition.Classes))
		if here := parts[at]; here.halves != 0 {
			number(here.halves)
			number(here.halves + 1)
		} else if here.letters != False {
			partition.Classes = append(partition.Classes, here.letters)
		}
		spans[at][1] = int32(len(partition.Classes))
	}
	number(0)
	for set := range sets {
		for _, at := range whole[set] {
			for class := spans[at][0]; class < spans[at][1]; class++ {
				partition.Inside[set] = append(partition.Inside[set], class)
			}
		}
	}
	return partition
}
