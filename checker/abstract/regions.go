package abstract

import (
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// patience is how often a region is stepped before its bounds begin to leap. Until then they stay
// the least possible, and so stop at a limit that lies on the scale.
const patience = 160

// layout is a way to abstract a system.
type layout struct {
	// bands tells keepers apart by that many equal ranges, besides 0 and 1; with none, not at all.
	bands int64
	// opening is how many first steps are kept apart from each other and from all later ones, so that
	// a start far from where the network settles does not swell the boxes that recur.
	opening int32
	// tied makes histories keep the ties between cells, which costs more for each and saves many.
	tied bool
}

// region is a state of the coarsest abstraction: a box around all reachable states that agree on the
// finite automaton's state, the switches, and roughly on the keepers.
type region struct {
	box     box
	finite  int32
	time    int32  // at most the opening
	exits   []exit // in order of class
	visits  int
	waiting bool
}

// exit is a step between regions. Each state of a region has, on each letter, an exit whose target
// holds its successor.
type exit struct {
	class, finiteEdge, to int32
	label                 bdd.Node
}

// findRegions grows regions until they are closed under steps. The first ones are the starts, which no
// exit enters.
func (s *system) findRegions(l layout, spent *budget) ([]*region, error) {
	var regions, queue []*region
	add := func(b box, finite, time int32) {
		r := &region{box: slices.Clone(b), finite: finite, time: time, waiting: true}
		regions, queue = append(regions, r), append(queue, r)
		spent.memory += 200 + 24*len(b)
	}
	for _, start := range s.finite.Start {
		add(s.start, start, 0)
	}
	ids, next := map[string]int32{}, make(box, len(s.start))
	var key []byte
	enter := func(finite, time int32) int32 {
		key = s.appendKey(binary.LittleEndian.AppendUint32(key[:0], uint32(time)), next, finite, l.bands)
		id, known := ids[string(key)]
		if !known {
			id = int32(len(regions))
			ids[string(key)] = id
			add(next, finite, time)
		} else if r := regions[id]; r.box.join(next, max(r.visits-patience, 0)) && !r.waiting {
			r.waiting, queue = true, append(queue, r)
		}
		return id
	}
	for ; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		spent.memory -= 32 * len(r.exits)
		r.waiting, r.visits, r.exits = false, r.visits+1, r.exits[:0]
		for class, letters := range s.classes {
			s.step(next, r.box, s.samples[class])
			first, end := s.finite.First[r.finite], s.finite.First[r.finite+1]
			spent.work += s.stepCost + 10*int(end-first)
			for edge := first; edge < end; edge++ {
				label := s.shared.Letters.And(letters, s.finiteLabels[edge])
				if label == bdd.False {
					continue
				}
				err := eachCase(next, s.switches, func() error {
					r.exits = append(r.exits, exit{int32(class), edge, enter(s.finite.To[edge], min(r.time+1, l.opening)), label})
					return spent.add(60+4*len(next), 32)
				})
				if err != nil {
					return nil, err
				}
			}
		}
	}
	return regions, nil
}

func (s *system) appendKey(key []byte, b box, finite int32, bands int64) []byte {
	key = binary.LittleEndian.AppendUint32(key, uint32(finite))
	for _, cell := range s.switches {
		key = append(key, byte(b[cell].low/one))
	}
	if bands > 0 {
		band := func(place int64) uint64 { return uint64(min(place, 1) + place/(one/bands)) }
		for _, cell := range s.keepers {
			key = binary.AppendUvarint(binary.AppendUvarint(key, band(b[cell].low)), band(b[cell].high))
		}
	}
	return key
}
