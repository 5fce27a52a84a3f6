// Package report holds the answers that the command, the pictures and the workbench all show. It
// words verdicts and records runs; every verdict itself comes from package checker.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Report is an answer that can be printed for a person, or as JSON through its fields.
type Report interface{ Print(out *display.Printer) }

// Listing is the description of a model, in labelled lines.
type Listing interface {
	Report
	Fields() display.Fields
	form() Form
}

// WriteJSON writes a report as one line.
func WriteJSON(out *bufio.Writer, r Report) error {
	long, isLong := r.(longReport)
	if !isLong {
		return NewEncoder(out).Encode(r)
	}
	rest, err := encodeJSON(r)
	if err != nil {
		return err
	}
	out.WriteByte('{')
	if err := long.writeSeries(out); err != nil {
		return err
	}
	rest = rest[1:]
	if rest[0] != '}' {
		out.WriteByte(',')
	}
	_, err = out.Write(rest)
	return err
}

// NewEncoder returns an encoder that leaves <, > and & as they are, since formulas are full of them.
func NewEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

func encodeJSON(object any) ([]byte, error) {
	var text bytes.Buffer
	err := NewEncoder(&text).Encode(object)
	return text.Bytes(), err
}
