// Package yamldoc reads YAML and JSON as text with positions, and writes YAML.
//
// No scalar is ever converted: 010 stays three characters and "no" stays a name. A document keeps
// the first error found in it, and accessors that fail return empty values, so a decoder runs to
// its end and asks Err once.
package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/omeganet/omeganet/internal/suggest"
)

// maxAliased is how many nodes aliases may add to a document.
const maxAliased = 1_000_000

// Error is a fault at a line of a file.
type Error struct {
	File  string
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Cause) }

func (e *Error) Unwrap() error { return e.Cause }

type document struct {
	file string
	err  error
}

// Node is a scalar, a list or a mapping. A field that is absent is a Node too, and is empty.
type Node struct {
	raw *yaml.Node
	doc *document
}

// Entry is a key of a mapping with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

// Parse reads the one document in text. The file name is used in errors.
func Parse(file, text string) (Node, error) {
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		return Node{}, syntaxError(file, text, err)
	}
	doc := &document{file: file}
	var roots []Node
	for _, raw := range documents {
		if root := (Node{raw.Content[0], doc}); !root.IsEmpty() {
			roots = append(roots, root)
		}
	}
	if len(roots) == 0 {
		return Node{}, &Error{file, 1, errors.New("the file is empty")}
	}
	if len(roots) > 1 {
		roots[1].Failf("a second YAML document starts here; a file holds one model")
	}
	budget := maxAliased
	roots[0].prepare(map[*yaml.Node]int{}, &budget)
	return roots[0], doc.err
}

// prepare refuses tags, replaces aliases by what they name, and returns the expanded size.
func (n Node) prepare(anchorSizes map[*yaml.Node]int, budget *int) int {
	if n.raw.Tag == "!" || n.raw.Style&yaml.TaggedStyle != 0 {
		n.Failf("%s", quoteAdvice)
	}
	size := 1
	for i, child := range n.raw.Content {
		if child.Kind != yaml.AliasNode {
			size += n.child(child).prepare(anchorSizes, budget)
			continue
		}
		added, complete := anchorSizes[child.Alias]
		if *budget -= added; !complete || *budget < 0 {
			n.child(child).Failf("aliases expand to more than the limit of %d nodes", maxAliased)
			return 0
		}
		n.raw.Content[i] = child.Alias
		size += added
	}
	if n.raw.Anchor != "" {
		anchorSizes[n.raw] = size
	}
	return size
}

func (n Node) child(raw *yaml.Node) Node { return Node{raw, n.doc} }

// Err returns the first fault recorded in the node's document.
func (n Node) Err() error { return n.doc.err }

// Apart returns the node with a record of faults of its own, so that they do not spoil the rest.
func (n Node) Apart() Node { return Node{n.raw, &document{file: n.doc.file}} }

// Line returns the line on which the node starts.
func (n Node) Line() int { return n.raw.Line }

// Fail records a fault at the node's line, unless cause is nil or there is one already.
func (n Node) Fail(cause error) {
	if cause != nil && n.doc.err == nil {
		n.doc.err = &Error{n.doc.file, n.raw.Line, cause}
	}
}

// Failf is Fail with a formatted cause.
func (n Node) Failf(format string, args ...any) { n.Fail(fmt.Errorf(format, args...)) }

// Present reports whether the node stands in the file.
func (n Node) Present() bool { return n.raw.Kind != 0 }

// IsEmpty reports whether the node is absent or has nothing after its key.
func (n Node) IsEmpty() bool { return !n.Present() || n.raw.Tag == "!!null" }

// IsList reports whether the node is a list.
func (n Node) IsList() bool { return n.raw.Kind == yaml.SequenceNode }

// IsMapping reports whether the node is a mapping.
func (n Node) IsMapping() bool { return n.raw.Kind == yaml.MappingNode }

// Text returns a scalar as it was typed. The noun says what was expected, as in "a state".
func (n Node) Text(noun string) string {
	if n.raw.Kind != yaml.ScalarNode || n.raw.Value == "" && n.raw.Style == 0 {
		n.mismatch(noun)
	}
	return n.raw.Value
}

func (n Node) mismatch(noun string) {
	switch {
	case n.IsList():
		n.Failf("expected %s, found a list", noun)
	case n.IsMapping():
		n.Failf("expected %s, found a mapping", noun)
	case n.raw.Value == "":
		n.Failf("expected %s, found nothing", noun)
	default:
		n.Failf("expected %s, found %.40q", noun, n.raw.Value)
	}
}

// Int returns a whole number in [least, most]; on a fault it returns least.
func (n Node) Int(noun string, least, most int) int {
	value, err := strconv.Atoi(n.Text(noun))
	if err != nil || value < least || value > most {
		n.mismatch(fmt.Sprintf("%s, a whole number from %d to %d", noun, least, most))
		return least
	}
	return value
}

// Bool returns a flag, which is false when absent.
func (n Node) Bool() bool {
	if !n.Present() {
		return false
	}
	switch strings.ToLower(n.Text("true or false")) {
	case "true", "yes", "on", "1":
		return true
	case "false", "no", "off", "0":
	default:
		n.mismatch("true or false")
	}
	return false
}

// Choice returns the index of the node's text among the choices, in any letter case; 0 on a fault.
func (n Node) Choice(noun string, choices ...string) int {
	text := n.Text("a " + noun)
	index := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if index < 0 {
		n.Fail(suggest.Unknown(noun, text, choices))
	}
	return max(index, 0)
}

// List returns the items of a list. An empty node has none.
func (n Node) List(noun string) []Node {
	if !n.IsList() {
		if !n.IsEmpty() {
			n.mismatch(noun)
		}
		return nil
	}
	items := make([]Node, len(n.raw.Content))
	for i, raw := range n.raw.Content {
		items[i] = n.child(raw)
	}
	return items
}

// Entries returns a mapping in file order. An empty node has no entries; a repeated key is a fault.
func (n Node) Entries(noun string) []Entry {
	if !n.IsMapping() {
		if !n.IsEmpty() {
			n.mismatch(noun)
		}
		return nil
	}
	entries := make([]Entry, 0, len(n.raw.Content)/2)
	lines := map[string]int{}
	for pair := range slices.Chunk(n.raw.Content, 2) {
		key := n.child(pair[0])
		name := key.Text("a name")
		if line, repeated := lines[name]; repeated {
			key.Failf("%q is repeated; it first stands on line %d", name, line)
			continue
		}
		lines[name] = key.Line()
		entries = append(entries, Entry{name, key, n.child(pair[1])})
	}
	return entries
}

// Only checks that the node is a mapping whose keys are among the given ones, in any letter case.
func (n Node) Only(noun string, keys ...string) {
	seen := make([]bool, len(keys))
	for _, entry := range n.Entries(noun) {
		index := entry.Key.Choice("key", keys...)
		if seen[index] {
			entry.Key.Failf("%q is repeated", entry.Name)
		}
		seen[index] = true
	}
}

// Field returns the value of a key, in any letter case, or an absent node.
func (n Node) Field(key string) Node {
	if at := n.find(key); at >= 0 {
		return n.child(n.raw.Content[at+1])
	}
	return n.child(&yaml.Node{Line: n.raw.Line})
}

// Required is Field for a key whose absence is a fault.
func (n Node) Required(key string) Node {
	value := n.Field(key)
	if !value.Present() {
		n.Failf("the key %q is missing", key)
	}
	return value
}

// Without returns the mapping less one key.
func (n Node) Without(key string) Node {
	at := n.find(key)
	if at < 0 {
		return n
	}
	rest := *n.raw
	rest.Content = slices.Delete(slices.Clone(rest.Content), at, at+2)
	return n.child(&rest)
}

func (n Node) find(key string) int {
	for at := 0; n.IsMapping() && at < len(n.raw.Content); at += 2 {
		if strings.EqualFold(n.raw.Content[at].Value, key) {
			return at
		}
	}
	return -1
}
