package yamldoc

import "go.yaml.in/yaml/v4"

// ErrorIn returns a fault at a line of the node's text, counted from 1. Only a literal block keeps its
// lines, so in any other scalar, and for line 0, the fault is at the node.
func (n Node) ErrorIn(line int, cause error) error {
	if n.raw.Style&yaml.LiteralStyle == 0 {
		line = 0
	}
	return &Error{n.doc.file, n.raw.Line + line, cause}
}
