package main

import (
	"bufio"
	"bytes"
	"iter"
	"strings"
)

// series is a text for each time of a run. There may be a hundred million, so they are made on demand.
type series[Text ~string] struct {
	length int
	at     func(t int) Text
}

func (s series[Text]) all() iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for t := 0; t < s.length && yield(s.at(t)); t++ {
		}
	}
}

// longReport is a report whose JSON starts with a series, which its fields leave out.
type longReport interface {
	writeSeries(out *bufio.Writer) error
}

// writeField writes the series as a field of a JSON object.
func (s series[Text]) writeField(out *bufio.Writer, key string) error {
	out.WriteString(`"` + key + `":[`)
	for t := range s.length {
		piece, text := out.AvailableBuffer(), string(s.at(t))
		if t > 0 {
			piece = append(piece, ',')
		}
		if isPlain(text) && !strings.ContainsAny(text, `"\`) {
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

func (a *app) writeLongJSON(r longReport) error {
	rest, err := encodeJSON(r)
	if err != nil {
		return err
	}
	a.out.WriteByte('{')
	if err := r.writeSeries(a.out); err != nil {
		return err
	}
	if rest = rest[1:]; rest[0] != '}' {
		a.out.WriteByte(',')
	}
	_, err = a.out.Write(rest)
	return err
}

func encodeJSON(object any) ([]byte, error) {
	var text bytes.Buffer
	err := newEncoder(&text).Encode(object)
	return text.Bytes(), err
}
