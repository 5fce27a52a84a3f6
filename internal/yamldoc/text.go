package yamldoc

import (
	"strings"
	"unicode"
)

// File returns the name of the node's file, as errors give it.
func (n Node) File() string { return n.doc.file }

// Adopt is Fail for an error that may have its own file and line already.
func (n Node) Adopt(err error) {
	if located, ok := err.(*Error); ok && n.doc.err == nil {
		n.doc.err = located
	}
	n.Fail(err)
}

// Text writes "key: text", as a block of lines if the text is made of whole lines that read back unchanged.
func (w *Writer) Text(key, text string) {
	body, whole := strings.CutSuffix(text, "\n")
	unprintable := func(r rune) bool { return r != '\n' && (!unicode.IsPrint(r) || r == unicode.ReplacementChar) }
	if !whole || body == "" || strings.TrimSpace(body) != body || strings.ContainsFunc(body, unprintable) {
		w.Field(key, Quoted(text))
		return
	}
	w.Field(key, "|")
	for line := range strings.SplitSeq(body, "\n") {
		w.line("  " + Value(line))
	}
}
