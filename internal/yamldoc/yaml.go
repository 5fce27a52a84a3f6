package yamldoc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

const (
	// maxAliased is how many nodes aliases may add to a document. Every bytesPerNode of text count as one more.
	maxAliased   = 1_000_000
	bytesPerNode = 16
	// maxDocuments is how many documents a file may have, of which all but one are empty.
	maxDocuments = 100
)

var errDocuments = fmt.Errorf("the file has more than the limit of %d YAML documents; remove the lines ---", maxDocuments)

func (b *builder) readYAML(text string, pieceSize int) (item, error) {
	if len(text) > pieceSize {
		if root, err := b.readInPieces(text, pieceSize); err != errUncuttable {
			return root, err
		}
		b.aliased = 0
	}
	roots, err := b.load(text)
	if errors.Is(err, errDocuments) {
		return item{}, err
	}
	if err != nil {
		return item{}, b.syntaxError(text, 0, err)
	}
	if len(roots) == 0 {
		return item{}, b.fault(1, errors.New("the file is empty"))
	}
	if len(roots) > 1 {
		return item{}, b.fault(roots[1].Line, errors.New("a second YAML document starts here; a file holds one model"))
	}
	return b.convert(roots[0], 0, 1)
}

// load returns the roots of the first two documents that are not empty.
func (b *builder) load(text string) (roots []*yaml.Node, err error) {
	limits := loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
		if depth > maxDepth {
			return errDeep
		}
		return nil
	}))
	loader, err := yaml.NewLoader(stoppable{b.ctx, strings.NewReader(text)}, yaml.WithPlugin(limits))
	for documents := 0; err == nil && len(roots) < 2; documents++ {
		var document yaml.Node
		if err = loader.Load(&document); err == nil {
			if documents == maxDocuments {
				return nil, b.fault(document.Line, errDocuments)
			}
			if root := document.Content[0]; root.Tag != "!!null" {
				roots = append(roots, root)
			}
		}
	}
	if err == io.EOF {
		err = nil
	}
	return roots, err
}

type stoppable struct {
	ctx context.Context
	io.Reader
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Reader.Read(buffer)
}

// convert stores a tree that has that many lines of the file above it.
func (b *builder) convert(raw *yaml.Node, above, depth int) (item, error) {
	c := converter{b, above, map[*yaml.Node]expansion{}}
	root, err := c.expand(raw, depth)
	return root.item, err
}

type converter struct {
	*builder
	above   int
	anchors map[*yaml.Node]expansion
}

// expansion is an item with the size and height that it has once aliases are replaced by what they name.
type expansion struct {
	item
	size, height int
}

func (c *converter) expand(raw *yaml.Node, depth int) (e expansion, err error) {
	line := c.above + raw.Line
	switch {
	case raw.Tag == "!" || raw.Style&yaml.TaggedStyle != 0:
		return e, c.fault(line, errors.New(quoteAdvice))
	case raw.Kind == yaml.AliasNode:
		var complete bool
		e, complete = c.anchors[raw.Alias]
		if c.aliased += e.size; !complete || c.aliased > maxAliased {
			return e, c.fault(line, fmt.Errorf("aliases expand to more than the limit of %d nodes", maxAliased))
		}
	case raw.Kind == yaml.ScalarNode:
		e = expansion{item: c.scalar(raw.Value, formOf(raw), line), size: 1 + len(raw.Value)/bytesPerNode}
		if e.form == plain && hasOddSpace(raw.Value) {
			return e, c.fault(line, errors.New(spaceAdvice))
		}
	default:
		if e, err = c.items(raw, depth); err != nil {
			return e, err
		}
	}
	if depth+e.height-1 > maxDepth {
		return e, c.fault(line, errDeep)
	}
	if raw.Anchor != "" {
		c.anchors[raw] = e
	}
	return e, nil
}

func (c *converter) items(raw *yaml.Node, depth int) (expansion, error) {
	if len(raw.Content) > maxChildren {
		return expansion{}, c.fault(c.above+raw.Line, errWide)
	}
	e, children := expansion{size: 1, height: 1}, make([]item, 0, 16)
	var tight, spaced bool
	for i, child := range raw.Content {
		part, err := c.expand(child, depth+1)
		if err != nil {
			return e, err
		}
		children, e.size, e.height = append(children, part.item), e.size+part.size, max(e.height, part.height+1)
		switch isKey := raw.Kind == yaml.MappingNode && i%2 == 0; {
		case isKey && part.form == plain && part.text == "<<":
			return e, c.fault(int(part.line), errors.New("YAML's merge key << is not supported; write the keys out"))
		case i == 0:
		case !isCommaInNumber(raw.Content[i-1], child):
			spaced = spaced || child.Line == raw.Content[i-1].Line && child.Column > endOf(raw.Content[i-1])+1
		case isKey && raw.Content[i+1].Tag == "!!null":
			return e, c.fault(int(part.line), errors.New(commaAdvice))
		default:
			tight = true
		}
	}
	e.item = c.collection(children, formOf(raw), c.above+raw.Line)
	e.mixedCommas = tight && spaced
	return e, nil
}

func formOf(raw *yaml.Node) form {
	switch {
	case raw.Kind == yaml.SequenceNode:
		return list
	case raw.Kind == yaml.MappingNode:
		return mapping
	case raw.Tag == "!!null":
		return null
	case raw.Style == 0:
		return plain
	case raw.Style&yaml.LiteralStyle != 0:
		return literal
	}
	return quoted
}

// isCommaInNumber reports whether just a comma parts the last digit of one unquoted scalar from the first of the next.
func isCommaInNumber(left, right *yaml.Node) bool {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	return left.Style|right.Style == 0 && left.Value != "" && right.Value != "" &&
		isDigit(left.Value[len(left.Value)-1]) && isDigit(right.Value[0]) && left.Line == right.Line && right.Column == endOf(left)+1
}

// endOf returns the column after an unquoted scalar.
func endOf(raw *yaml.Node) int { return raw.Column + utf8.RuneCountInString(raw.Value) }

// hasOddSpace finds a space that YAML has made part of a text, where its author took it for indentation or a separator.
func hasOddSpace(text string) bool {
	isOdd := func(r rune) bool { return r >= utf8.RuneSelf && strings.ContainsRune(oddSpaces, r) }
	return len(strings.TrimFunc(text, isOdd)) < len(text) || strings.Contains(text, ":\u00a0")
}
