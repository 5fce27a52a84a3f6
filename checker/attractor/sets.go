package attractor

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
)

// family stands for the sets of colors that have all the required ones and none of the banned. If it
// is strict, they also have some color that is not required.
type family struct {
	required []int32
	banned   *ban
	strict   bool
}

// ban is a list of colors whose tail is shared.
type ban struct {
	color int32
	rest  *ban
}

type setSearch struct {
	*pathfinder
	splitter *automata.Splitter
	whole    []automata.Component
	// families is a queue, so that small sets tend to come first.
	families []family
	// These are by color, and all false between uses.
	banned, flagged []bool
	allowed         []int32
}

// recurringSets yields one closed walk for each set of colors that some closed walk has.
//
// A family has such a set exactly when, without the banned colors, some strongly connected part has
// all the required ones. One member is yielded, and the rest are divided into disjoint families, at
// most two more than the member has colors (Lawler 1972). So k sets cost at most k·(colors+2) splits
// of the graph, however many walks share a set.
func (g *graph) recurringSets(ctx context.Context, yield func(walk []int32) error) error {
	s := &setSearch{pathfinder: g.newPathfinder(), splitter: g.newSplitter(), banned: make([]bool, g.colors), flagged: make([]bool, g.colors)}
	s.whole = s.splitter.Whole()
	for s.families = []family{{strict: true}}; len(s.families) > 0; s.families = s.families[1:] {
		if err := ctx.Err(); err != nil {
			return err
		}
		walk, err := s.takeMember(ctx, s.families[0])
		if walk != nil {
			err = yield(walk)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeMember returns a walk for one set of a family, or nil if it has none, and queues the rest.
func (s *setSearch) takeMember(ctx context.Context, f family) ([]int32, error) {
	part, outsider := s.partFor(f)
	if part == nil {
		return nil, nil
	}
	colors := slices.Clip(f.required)
	if f.strict {
		s.families = append(s.families, family{f.required, &ban{s.color(outsider), f.banned}, true})
		colors = append(colors, s.color(outsider))
	}
	walk, err := s.walkThrough(ctx, part, colors)
	if err != nil {
		return nil, err
	}
	seen := s.flagged
	setAll(seen, colors, true)
	for _, node := range walk {
		if color := s.color(node); !seen[color] {
			s.families = append(s.families, family{colors, &ban{color, f.banned}, false})
			seen[color], colors = true, append(colors, color)
		}
	}
	setAll(seen, colors, false)
	s.families = append(s.families, family{colors, f.banned, true})
	return walk, nil
}

// partFor returns a strongly connected part whose colors are a set of the family, or nil. The outsider
// is its first node with a color that is not required, or -1.
func (s *setSearch) partFor(f family) (part []int32, outsider int32) {
	for b := f.banned; b != nil; b = b.rest {
		s.banned[b.color] = true
		defer func() { s.banned[b.color] = false }()
	}
	// Whole puts the parts that are nearest to the start last.
	for _, component := range slices.Backward(s.whole) {
		if fits, _ := s.fits(component.Nodes, f); !fits {
			continue
		}
		s.allowed = slices.DeleteFunc(append(s.allowed[:0], component.Nodes...), func(node int32) bool { return s.banned[s.color(node)] })
		parts := []automata.Component{component}
		if len(s.allowed) < len(component.Nodes) {
			parts = s.splitter.Split(automata.Component{Nodes: s.allowed}, nil)
		}
		for _, part := range parts {
			if fits, outsider := s.fits(part.Nodes, f); fits {
				return part.Nodes, outsider
			}
		}
	}
	return nil, -1
}

// fits reports whether the nodes have the colors that a family asks for, whatever else they have.
func (s *setSearch) fits(nodes []int32, f family) (fits bool, outsider int32) {
	if len(nodes) < len(f.required) {
		return false, -1
	}
	setAll(s.flagged, f.required, true)
	outsider = -1
	for _, node := range nodes {
		if color := s.color(node); !s.flagged[color] && !s.banned[color] && (outsider < 0 || node < outsider) {
			outsider = node
		}
	}
	for _, node := range nodes {
		s.flagged[s.color(node)] = false
	}
	lacks := slices.ContainsFunc(f.required, func(color int32) bool { return s.flagged[color] })
	setAll(s.flagged, f.required, false)
	return !lacks && (outsider >= 0 || !f.strict), outsider
}

// walkThrough returns a short closed walk within a part that passes all the colors. It goes to the
// nearest missing one each time.
func (s *setSearch) walkThrough(ctx context.Context, part, colors []int32) ([]int32, error) {
	missing, left := s.flagged, len(colors)
	setAll(s.open, part, true)
	defer setAll(s.open, part, false)
	setAll(missing, colors, true)
	isMissing := func(node int32) bool { return s.open[node] && missing[s.color(node)] }
	anchor := int32(s.nodes)
	for _, node := range part {
		if node < anchor && isMissing(node) {
			anchor = node
		}
	}
	for walk := []int32{anchor}; ctx.Err() == nil; walk = s.extend(walk, isMissing) {
		missing[s.color(walk[len(walk)-1])] = false
		if left--; left == 0 {
			return s.closed(walk), nil
		}
	}
	return nil, ctx.Err()
}
