package scan

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Cursor reads a syntax whose tokens may run together, as in GFa or 01*, where only the parser can
// tell how far each reaches. Like a Scanner, it keeps its first error and then shows only the end.
type Cursor struct {
	// Rest is the text still to be read. It never begins with a space.
	Rest   string
	source string
	depth  int
	err    error
}

// NewCursor returns a cursor at the start of text.
func NewCursor(text string) *Cursor {
	c := &Cursor{Rest: text, source: text}
	c.Skip(0)
	if len(text) > MaxLength {
		c.Failf("the text is longer than the limit of %d MiB", MaxLength>>20)
	}
	return c
}

// Skip passes over that many bytes and any spaces after them.
func (c *Cursor) Skip(bytes int) { c.Rest = strings.TrimLeftFunc(c.Rest[bytes:], unicode.IsSpace) }

// Take passes over the first of the spellings that comes next, and reports whether one did.
func (c *Cursor) Take(spellings ...string) bool {
	for _, spelling := range spellings {
		if strings.HasPrefix(c.Rest, spelling) {
			c.Skip(len(spelling))
			return true
		}
	}
	return false
}

// Expect passes over the spelling, or fails.
func (c *Cursor) Expect(spelling string) {
	if !c.Take(spelling) {
		c.Unexpected(strconv.Quote(spelling))
	}
}

// Word returns the identifier that comes next, if any, without passing over it. It may also hold
// the extra characters anywhere.
func (c *Cursor) Word(extra string) string {
	for i, r := range c.Rest {
		if !startsWord(r) && !strings.ContainsRune(extra, r) && (i == 0 || !continuesWord(r)) {
			return c.Rest[:i]
		}
	}
	return c.Rest
}

// Quoted passes over a name in double quotes, if one comes next.
func (c *Cursor) Quoted() (name string, found bool) {
	if !strings.HasPrefix(c.Rest, `"`) {
		return "", false
	}
	s := New(c.Rest)
	if s.Kind != Quoted {
		c.Failf("a double quote is never closed")
		return "", false
	}
	c.Skip(s.rest)
	return s.Text, true
}

// Count passes over a whole number, if one comes next, and fails if that is above the limit.
func (c *Cursor) Count(limit int) (count int, found bool) {
	length := digits(c.Rest)
	if length == 0 {
		return 0, false
	}
	count, err := strconv.Atoi(c.Rest[:length])
	if err != nil || count > limit {
		c.Failf("the number is above the limit of %d", limit)
		return 0, true
	}
	c.Skip(length)
	return count, true
}

// Enter counts a level of nesting and fails past MaxDepth.
func (c *Cursor) Enter() {
	c.depth++
	if c.depth > MaxDepth {
		c.Failf("nested deeper than the limit of %d", MaxDepth)
	}
}

// Leave undoes an Enter.
func (c *Cursor) Leave() { c.depth-- }

// Unexpected fails because what comes next is not what the parser wanted.
func (c *Cursor) Unexpected(wanted string) {
	switch word := c.Word("0123456789"); {
	case c.Rest == "":
		c.Failf("expected %s, but the text ends", wanted)
	case word != "":
		c.Failf("expected %s, found %.30q%s", wanted, word, Advice(word))
	default:
		c.Failf("expected %s, found %.1q%s", wanted, c.Rest, Advice(c.Rest))
	}
}

// Failf records an error at the current place, unless there is one already.
func (c *Cursor) Failf(format string, args ...any) { c.FailAt(c.Rest, format, args...) }

// FailAt is Failf at an earlier value of Rest.
func (c *Cursor) FailAt(rest, format string, args ...any) {
	if c.err == nil {
		offset := len(c.source) - len(rest)
		c.err = fmt.Errorf("in %s, at %s: %w", excerpt(c.source, offset), placeAfter(c.source[:offset]), fmt.Errorf(format, args...))
	}
	c.Rest = ""
}

func placeAfter(text string) string {
	start := strings.LastIndexByte(text, '\n') + 1
	place := fmt.Sprint("character ", utf8.RuneCountInString(text[start:])+1)
	if start > 0 {
		place += fmt.Sprint(" of its line ", strings.Count(text, "\n")+1)
	}
	return place
}

// Finish returns the first error. Text that is left over is one.
func (c *Cursor) Finish() error {
	if c.Rest != "" {
		c.Unexpected("an operator or the end")
	}
	return c.err
}
