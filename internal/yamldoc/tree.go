package yamldoc

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/omeganet/omeganet/internal/textfile"
)

// maxDepth is how deeply lists and mappings may lie within each other.
const maxDepth = 200

var errDeep = fmt.Errorf("lists and mappings are nested deeper than the limit of %d", maxDepth)

// maxChildren is how many items a list may have, or keys and values a mapping.
const maxChildren = 1_000_000

var errWide = fmt.Errorf("a list has more than the limit of %d items, or a mapping more than %d keys", maxChildren, maxChildren/2)

type form uint8

const (
	absent form = iota
	null        // nothing, or a spelling of null
	plain
	quoted
	literal // a block that keeps its lines
	list
	mapping
)

// item is a node as it is stored: 16 bytes, where the YAML library's has 160.
type item struct {
	*content
	// line is 0 in a child that stands on its parent's line, so that equal collections on different lines are equal.
	line int32
	form form
	// mixedCommas marks a list such as [0,5, 1].
	mixedCommas bool
}

// content never changes, so equal items and aliases share it.
type content struct {
	text     string
	children []item // of a mapping: key, value, key, value
}

var nothing content

// placed returns one of the item's children with its line.
func (parent item) placed(child item) item {
	child.line = cmp.Or(child.line, parent.line)
	return child
}

// mostShared bounds the tables of contents that are looked up for sharing.
const mostShared = 1 << 15

// builder makes the items of one file.
type builder struct {
	ctx     context.Context
	file    string
	scalars map[string]*content
	// collections are found by a hash of their children.
	collections map[uint64]*content
	seed        maphash.Seed
	// aliased is what aliases have added so far.
	aliased int
}

func (b *builder) scalar(text string, form form, line int) item {
	shared := b.scalars[text]
	if shared == nil {
		const longest = 32
		if len(b.scalars) == mostShared {
			clear(b.scalars)
		}
		if shared = (&content{text: text}); len(text) <= longest {
			b.scalars[text] = shared
		}
	}
	return item{content: shared, line: int32(line), form: form}
}

// collection makes a list or a mapping. It changes the slice, and does not keep it.
func (b *builder) collection(children []item, form form, line int) item {
	var hash uint64
	for i := range children {
		if int(children[i].line) == line {
			children[i].line = 0
		}
		hash = 31*hash + maphash.Comparable(b.seed, children[i].content)
	}
	shared := b.collections[hash]
	if shared == nil || !slices.Equal(shared.children, children) {
		if len(b.collections) == mostShared {
			clear(b.collections)
		}
		shared = &content{children: slices.Clone(children)}
		b.collections[hash] = shared
	}
	return item{content: shared, line: int32(line), form: form}
}

func (b *builder) fault(line int, cause error) error { return &Error{b.file, line, cause} }

// Parse reads the one document in text. The file name is used in errors.
func Parse(file, text string) (Node, error) { return ParseWithin(context.Background(), file, text) }

// ParseWithin is Parse, but stops at the end of the context.
func ParseWithin(ctx context.Context, file, text string) (Node, error) {
	b := &builder{ctx: ctx, file: file, scalars: map[string]*content{}, collections: map[uint64]*content{}, seed: maphash.MakeSeed()}
	root, err := b.read(textfile.Clean(text))
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return Node{root, &document{file: file}}, err
}

func (b *builder) read(text string) (item, error) {
	if at, cause := unreadable(text); cause != nil {
		return item{}, b.fault(lineAt(text, at), cause)
	}
	if strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text)) {
		return b.readJSON(text)
	}
	if start := overfullStart(text); start != "" {
		if _, err := b.readYAML(start, pieceSize); errors.Is(err, errWide) {
			return item{}, err
		}
		b.aliased = 0
	}
	return b.readYAML(text, pieceSize)
}

// unreadable finds the first character that neither YAML nor JSON allows.
func unreadable(text string) (offset int, cause error) {
	for at, r := range text {
		if r < ' ' && r != '\n' && r != '\t' {
			return at, fmt.Errorf("this line has the control character %U; remove it", r)
		} else if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return at, errors.New("this line is not UTF-8, perhaps Latin-1; save the file as UTF-8")
		}
	}
	return 0, nil
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
