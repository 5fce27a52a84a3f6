package yamldoc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// jsonReader reads valid JSON. YAML is not quite a superset of it: it has no surrogate pairs, and no long keys.
type jsonReader struct {
	*builder
	tokens *json.Decoder
	text   string
	// line is that of the offset.
	offset, line int
}

func (b *builder) readJSON(text string) (item, error) {
	r := jsonReader{builder: b, tokens: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	r.tokens.UseNumber()
	return r.value(1)
}

func (r *jsonReader) value(depth int) (item, error) {
	token, err := r.tokens.Token()
	if err != nil {
		return item{}, r.fault(r.line, err)
	}
	end := int(r.tokens.InputOffset())
	r.line, r.offset = r.line+strings.Count(r.text[r.offset:end], "\n"), end
	switch token := token.(type) {
	case json.Delim:
		if token == '[' {
			return r.items(list, depth)
		}
		return r.items(mapping, depth)
	case string:
		return r.scalar(token, quoted, r.line), nil
	case nil:
		return r.scalar("null", null, r.line), nil
	}
	return r.scalar(fmt.Sprint(token), plain, r.line), nil
}

func (r *jsonReader) items(form form, depth int) (item, error) {
	line, children := r.line, make([]item, 0, 16)
	if depth > maxDepth {
		return item{}, r.fault(line, errDeep)
	}
	for r.tokens.More() {
		if len(children) == maxChildren {
			return item{}, r.fault(line, errWide)
		}
		child, err := r.value(depth + 1)
		if err != nil || r.ctx.Err() != nil {
			return item{}, cmp.Or(err, r.ctx.Err())
		}
		children = append(children, child)
	}
	_, err := r.tokens.Token() // the closing bracket
	return r.collection(children, form, line), err
}
