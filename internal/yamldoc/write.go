package yamldoc

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Value is YAML text that is safe on one line, as a key or value, inside brackets or outside.
type Value string

// String quotes text unless it reads back unchanged without quotes.
func String(text string) Value {
	if isPlain(text) {
		return Value(text)
	}
	return Quoted(text)
}

// isPlain is also false of what other YAML readers would take for a Boolean, null, or another number.
func isPlain(text string) bool {
	if strings.HasSuffix(text, " ") || strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_ ()*/+&|!.-", r)
	}) {
		return false
	}
	unsigned := strings.TrimPrefix(text, "-")
	first, _ := utf8.DecodeRuneInString(unsigned)
	if unicode.IsDigit(first) {
		return strings.ContainsAny(text, "*/ ") || text == "0" || first != '0' && strings.Trim(unsigned, "0123456789") == ""
	}
	converted := []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
	return (unicode.IsLetter(first) || first == '_' || first == '(') && (len(text) > 5 || !slices.Contains(converted, strings.ToLower(text)))
}

// Quoted always quotes text. Go's escapes are a subset of YAML's.
func Quoted(text string) Value { return Value(strconv.Quote(text)) }

// Int writes a number.
func Int(n int) Value { return Value(strconv.Itoa(n)) }

// List writes items in square brackets.
func List(items ...Value) Value { return join("[", items, "]") }

// Strings writes a list of texts.
func Strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return List(items...)
}

// Pair writes one entry of a Map.
func Pair(key string, value Value) Value {
	name := String(key)
	if len(name) > longestKey {
		name = "? " + name
	}
	return name + ": " + value
}

// longestKey is the longest key that YAML reads without a "?" before it.
const longestKey = 1000

// Map writes pairs in braces.
func Map(pairs ...Value) Value { return join("{", pairs, "}") }

func join(opening string, items []Value, closing string) Value {
	var text strings.Builder
	text.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(string(item))
	}
	text.WriteString(closing)
	return Value(text.String())
}

// Writer builds an indented document. It writes text directly because the YAML library's
// emitter needs seconds for the rule table of a compiled machine.
type Writer struct {
	text   bytes.Buffer
	indent string
}

// Field writes "key: value".
func (w *Writer) Field(key string, value Value) { w.entry(key, ": "+value) }

func (w *Writer) entry(key string, rest Value) {
	name := String(key)
	if len(name) > longestKey {
		w.line("? " + name)
		name = ""
	}
	w.line(name + rest)
}

// Item writes "- value".
func (w *Writer) Item(value Value) { w.line("- " + value) }

// Nest writes a key, and beneath it whatever body writes.
func (w *Writer) Nest(key string, body func()) {
	w.entry(key, ":")
	w.indent += "  "
	body()
	w.indent = w.indent[2:]
}

func (w *Writer) line(text Value) {
	w.text.WriteString(w.indent)
	w.text.WriteString(string(text))
	w.text.WriteByte('\n')
}

// Bytes returns the document.
func (w *Writer) Bytes() []byte { return w.text.Bytes() }
