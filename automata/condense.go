package automata

// Condensation numbers the strongly connected parts of a graph, lone nodes included, so that no edge
// leads to a higher number.
type Condensation struct {
	Part  []int32 // by node
	Order []int32 // the nodes, by increasing part
	Parts int
}

// Condense finds the strongly connected parts. It does not read the marks.
func (g *Graph) Condense() Condensation {
	// With a loop on every node, every part is a component.
	looped := Graph{First: make([]int32, 1, g.Nodes()+1), To: make([]int32, 0, len(g.To)+g.Nodes()), MarkSets: []Marks{nil}}
	for node := range int32(g.Nodes()) {
		looped.To = append(append(looped.To, g.To[g.First[node]:g.First[node+1]]...), node)
		looped.First = append(looped.First, int32(len(looped.To)))
	}
	looped.Marks = make([]int32, len(looped.To))
	c := Condensation{Part: make([]int32, g.Nodes())}
	for _, component := range looped.NewSplitter().Whole() {
		for _, node := range component.Nodes {
			c.Part[node] = int32(c.Parts)
		}
		c.Order, c.Parts = append(c.Order, component.Nodes...), c.Parts+1
	}
	return c
}
