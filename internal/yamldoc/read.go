// Package yamldoc reads YAML and JSON as text with positions, and writes YAML.
//
// No scalar is ever converted: 010 stays three characters and "no" stays a name. A document keeps
// the first error found in it, and accessors that fail return empty values, so a decoder runs to
// its end and asks Err once.
package yamldoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/internal/suggest"
)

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
	raw item
	doc *document
}

// Entry is a key of a mapping with its value.
type Entry struct {
	Name       string
	Key, Value Node
}

func (n Node) child(raw item) Node { return Node{n.raw.placed(raw), n.doc} }

// Err returns the first fault recorded in the node's document.
func (n Node) Err() error { return n.doc.err }

// Apart returns the node with a record of faults of its own, so that they do not spoil the rest.
func (n Node) Apart() Node { return Node{n.raw, &document{file: n.doc.file}} }

// Line returns the line on which the node starts.
func (n Node) Line() int { return int(n.raw.line) }

// Fail records a fault at the node's line, unless cause is nil or there is one already.
func (n Node) Fail(cause error) {
	if cause != nil && n.doc.err == nil {
		n.doc.err = &Error{n.doc.file, n.Line(), cause}
	}
}

// Failf is Fail with a formatted cause.
func (n Node) Failf(format string, args ...any) { n.Fail(fmt.Errorf(format, args...)) }

// Present reports whether the node stands in the file.
func (n Node) Present() bool { return n.raw.form != absent }

// IsEmpty reports whether the node is absent or has nothing after its key.
func (n Node) IsEmpty() bool { return !n.Present() || n.raw.form == null }

// IsList reports whether the node is a list.
func (n Node) IsList() bool { return n.raw.form == list }

// IsMapping reports whether the node is a mapping.
func (n Node) IsMapping() bool { return n.raw.form == mapping }

// Text returns a scalar as it was typed. The noun says what was expected, as in "a state".
func (n Node) Text(noun string) string {
	if n.IsList() || n.IsMapping() || n.IsEmpty() && n.raw.text == "" {
		n.mismatch(noun)
	} else if n.raw.form == plain && inCurlyQuotes(n.raw.text) {
		n.Failf("%s", curlyAdvice)
	}
	return n.raw.text
}

func (n Node) mismatch(noun string) {
	switch {
	case n.IsList():
		n.Failf("expected %s, found a list", noun)
	case n.IsMapping():
		n.Failf("expected %s, found a mapping", noun)
	case n.raw.text == "":
		n.Failf("expected %s, found nothing", noun)
	default:
		n.Failf("expected %s, found %.40q", noun, n.raw.text)
	}
}

// Numeral is Text for a number, whose minus sign may be Unicode's.
func (n Node) Numeral(noun string) string { return strings.ReplaceAll(n.Text(noun), "−", "-") }

// Int returns a whole number in [least, most]; on a fault it returns least.
func (n Node) Int(noun string, least, most int) int {
	value, err := strconv.Atoi(n.Numeral(noun))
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
	if index < 0 && n.Err() == nil {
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
	items := make([]Node, len(n.raw.children))
	for i, raw := range n.raw.children {
		items[i] = n.child(raw)
	}
	return items
}

// Numbers is List for a list of numbers, where [0,5, 1] might be meant as two.
func (n Node) Numbers(noun string) []Node {
	if n.raw.mixedCommas {
		n.Failf("%s", commaAdvice)
	}
	return n.List(noun)
}

// Entries returns a mapping in file order. An empty node has no entries; a repeated key is a fault.
func (n Node) Entries(noun string) []Entry {
	if !n.IsMapping() {
		if !n.IsEmpty() {
			n.mismatch(noun)
		}
		return nil
	}
	entries := make([]Entry, 0, len(n.raw.children)/2)
	lines := map[string]int{}
	for pair := range slices.Chunk(n.raw.children, 2) {
		key := n.child(pair[0])
		name := key.Text("a name")
		if line, repeated := lines[name]; repeated {
			key.Failf("%.100q is repeated; it first stands on line %d", name, line)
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
		if key, value, joined := strings.Cut(entry.Name, ":"); joined && slices.Contains(keys, strings.ToLower(key)) {
			entry.Key.Failf("YAML needs a space after the colon, as in `%s: %.40s`", key, value)
		}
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
		return n.child(n.raw.children[at+1])
	}
	return n.child(item{content: &nothing, line: n.raw.line})
}

// Required is Field for a key whose absence is a fault.
func (n Node) Required(key string) Node {
	value := n.Field(key)
	if !value.Present() {
		n.missing(key)
	}
	return value
}

// missing blames a key that looks like the missing one, if there is any.
func (n Node) missing(key string) {
	for at := 0; n.IsMapping() && n.Err() == nil && at < len(n.raw.children); at += 2 {
		if other := n.child(n.raw.children[at]); suggest.IsNear(other.Text("a key"), key) {
			other.Failf("the key %q is missing; did you mean it by %q?", key, other.raw.text)
		}
	}
	n.Failf("the key %q is missing", key)
}

// Without returns the mapping less one key.
func (n Node) Without(key string) Node {
	at := n.find(key)
	if at < 0 {
		return n
	}
	rest := n.raw
	rest.content = &content{children: slices.Delete(slices.Clone(rest.children), at, at+2)}
	return n.child(rest)
}

func (n Node) find(key string) int {
	for at := 0; n.IsMapping() && at < len(n.raw.children); at += 2 {
		if strings.EqualFold(n.raw.children[at].text, key) {
			return at
		}
	}
	return -1
}
