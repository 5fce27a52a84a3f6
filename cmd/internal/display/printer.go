// Package display words and lays out text for a terminal. A user's text passes through Printable or
// ShellWord, so that it stays text.
package display

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"
)

// Printer writes text for a person. A failed write shows when it is flushed.
type Printer struct{ *bufio.Writer }

// NewPrinter returns a Printer that buffers for w.
func NewPrinter(w io.Writer) *Printer { return &Printer{bufio.NewWriter(w)} }

// Printf is fmt.Fprintf.
func (out *Printer) Printf(format string, args ...any) { fmt.Fprintf(out, format, args...) }

// Field prints a line with a label.
func (out *Printer) Field(name, format string, args ...any) {
	out.Printf("%-14s %s\n", name+":", fmt.Sprintf(format, args...))
}

// Table prints rows in columns. It asks for each row twice, so that a long run is never held as text.
func (out *Printer) Table(header []string, rows int, row func(i int) []string) {
	const widest = 40 // a longer entry pushes the rest of its own row aside
	widths := make([]int, len(header))
	each := func(visit func([]string)) {
		visit(header)
		for i := range rows {
			visit(row(i))
		}
	}
	each(func(entries []string) {
		for i, entry := range entries {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(entry), widest))
		}
	})
	each(func(entries []string) {
		line := out.AvailableBuffer()
		for i, entry := range entries {
			line = append(line, entry...)
			for range 2 + max(widths[i]-utf8.RuneCountInString(entry), 0) {
				line = append(line, ' ')
			}
		}
		out.Write(append(bytes.TrimRight(line, " "), '\n'))
	})
}
