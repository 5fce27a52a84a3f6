package report

import (
	"bufio"
	"bytes"
	"iter"
	"strings"

	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Series is a text for each time of a run. There may be a hundred million, so they are made on demand.
type Series[Text ~string] struct {
	Length int
	At     func(t int) Text
}

// All yields the texts in order of time.
func (s Series[Text]) All() iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for t := 0; t < s.Length && yield(s.At(t)); t++ {
		}
	}
}

// longReport is a report whose JSON starts with a series, which its fields leave out.
type longReport interface {
	writeSeries(out *bufio.Writer) error
}

// writeField writes the series as a field of a JSON object.
func (s Series[Text]) writeField(out *bufio.Writer, key string) error {
	out.WriteString(`"` + key + `":[`)
	for t := range s.Length {
		piece, text := out.AvailableBuffer(), string(s.At(t))
		if t > 0 {
			piece = append(piece, ',')
		}
		if display.IsPlain(text) && !strings.ContainsAny(text, `"\`) {
			piece = append(append(append(piece, '"'), text...), '"')
		} else if quoted, err := encodeJSON(text); err != nil {
			return err
		} else {
			piece = append(piece, bytes.TrimSpace(quoted)...)
		}
		out.Write(piece)
	}
	return out.WriteByte(']')
}
