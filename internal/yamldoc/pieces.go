package yamldoc

import (
	"cmp"
	"errors"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// pieceSize is about how much of a large file the YAML library sees at once, since its tree is 40 times the text.
const pieceSize = 64 << 10

// errUncuttable says that the file must be read whole.
var errUncuttable = errors.New("the file cannot be read in pieces")

// readInPieces cuts indented mappings between their entries, and has the library read each run of entries.
//
// A cut is made before a line that has the mapping's own indentation. Such a line starts an entry unless
// it lies within quotes or brackets, and then the piece before it ends too early to be read. So if every
// piece is a mapping, their entries are those of the whole.
func (b *builder) readInPieces(text string, size int) (item, error) {
	for _, mark := range []string{"\n---", "\n...", "\u0085", "\u2028", "\u2029", "\ufeff"} {
		if strings.Contains(text, mark) { // the ends of documents, and what moves the library's lines or columns
			return item{}, errUncuttable
		}
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " -:"), "?") { // such a key's empty value takes its place from what follows
			return item{}, errUncuttable
		}
	}
	c := cutter{builder: b, size: size}
	return c.mapping(text, 1)
}

type cutter struct {
	*builder
	size int
	// above counts the lines that have been read.
	above int
}

func (c *cutter) mapping(text string, depth int) (whole item, err error) {
	whole = item{content: &content{}, form: mapping}
	add := func(piece string) {
		if piece != "" && err == nil {
			var part item
			if part, err = c.piece(piece, depth); err == nil {
				whole.line = cmp.Or(whole.line, part.line)
				for _, child := range part.children {
					whole.children = append(whole.children, part.placed(child))
				}
			}
			if len(whole.children) > maxChildren {
				err = c.fault(int(whole.line), errWide)
			}
		}
	}
	start, end := 0, 0 // of the entries that wait
	for next := range entryEnds(text) {
		if key, body, _ := strings.Cut(text[end:next], "\n"); len(body) > c.size && depth < maxDepth && opensMapping(key, body) {
			if add(text[start : next-len(body)]); err == nil {
				if last := &whole.children[len(whole.children)-1]; last.form == null && last.text == "" {
					*last, err = c.mapping(body, depth+1)
				} else {
					err = errUncuttable
				}
			}
			start = next
		} else if next-start > c.size {
			add(text[start:next])
			start = next
		}
		if end = next; err != nil {
			return whole, err
		}
	}
	add(text[start:])
	return whole, err
}

func (c *cutter) piece(text string, depth int) (item, error) {
	above := c.above
	c.above += strings.Count(text, "\n")
	roots, err := c.load(text)
	// An alias may name what another piece holds, and a fault at the very end may be the cut's.
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok && failure.Stage != yaml.ComposerStage &&
		(above+failure.Mark.Line <= c.above || !strings.HasSuffix(text, "\n")) {
		return item{}, c.syntaxError(text, above, err)
	}
	if err != nil || len(roots) != 1 || roots[0].Kind != yaml.MappingNode || roots[0].Style != 0 {
		return item{}, errUncuttable
	}
	return c.convert(roots[0], above, depth)
}

// entryEnds yields where a mapping may be cut, and then its end.
func entryEnds(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		offset, begun := 0, false
		indent, _ := firstLine(text)
		for line := range strings.Lines(text) {
			if own, rest := indentation(line); own == indent && startsKey(rest) {
				if begun && !yield(offset) {
					return
				}
				begun = true
			}
			offset += len(line)
		}
		yield(len(text))
	}
}

// opensMapping reports whether a line is a key alone, and the body just a mapping indented beneath it.
func opensMapping(line, body string) bool {
	outer, key := indentation(line)
	inner, first := firstLine(body)
	if !startsKey(key) || !strings.HasSuffix(key, ":") || strings.Contains(key, "#") || inner <= outer || !startsKey(first) {
		return false
	}
	for line := range strings.Lines(body) {
		if own, rest := indentation(line); own < inner && !isBlank(rest) {
			return false
		}
	}
	return true
}

// firstLine splits the first line that is neither blank nor a comment.
func firstLine(text string) (indent int, rest string) {
	for line := range strings.Lines(text) {
		if indent, rest = indentation(line); !isBlank(rest) {
			break
		}
	}
	return indent, rest
}

func isBlank(rest string) bool { return rest == "\n" || strings.HasPrefix(rest, "#") }

func indentation(line string) (indent int, rest string) {
	rest = strings.TrimLeft(line, " ")
	return len(line) - len(rest), rest
}

func startsKey(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || unicode.IsDigit(first) || first == '_' || first == '"' || first == '\''
}
