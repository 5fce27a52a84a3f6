package yamldoc

import (
	"slices"
	"strings"
)

// overfullStart returns the text up to where a collection seems to pass maxChildren, with its brackets closed, or "".
// The library builds a whole collection before its size shows, and may run out of memory first. This count knows
// nothing of quotes or comments, so it is only a hint of how much to read.
func overfullStart(text string) string {
	if len(text) <= maxChildren {
		return ""
	}
	if start := overfullBrackets(text); start != "" {
		return start
	}
	offset, dashes := 0, 0
	for line := range strings.Lines(text) {
		offset, dashes = offset+len(line), dashes+1
		if _, rest := indentation(line); !strings.HasPrefix(rest, "-") {
			dashes = 0
		}
		if dashes > maxChildren {
			return text[:offset]
		}
	}
	return ""
}

func overfullBrackets(text string) string {
	var closers []byte
	var children [maxDepth + 1]int // by depth
	for at := 0; at < len(text) && len(closers) < maxDepth; at++ {
		switch depth := len(closers); text[at] {
		case '[':
			closers, children[depth+1] = append(closers, ']'), 0
		case '{':
			closers, children[depth+1] = append(closers, '}'), 0
		case ']', '}':
			closers = closers[:max(depth-1, 0)]
		case ',':
			if depth == 0 {
				continue
			}
			children[depth]++
			if closers[depth-1] == '}' {
				children[depth]++ // a key and its value
			}
			if children[depth] > maxChildren {
				slices.Reverse(closers)
				return text[:at] + string(closers)
			}
		}
	}
	return ""
}
