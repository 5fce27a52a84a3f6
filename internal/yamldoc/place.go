package yamldoc

// ErrorIn returns a fault at a line of the node's text, counted from 1. Only a literal block keeps its
// lines, so in any other scalar, and for line 0, the fault is at the node.
func (n Node) ErrorIn(line int, cause error) error {
	if n.raw.form != literal {
		line = 0
	}
	return &Error{n.doc.file, n.Line() + line, cause}
}
