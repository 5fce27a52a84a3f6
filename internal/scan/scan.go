// Package scan reads the tokens of formulas, sums and expressions. A Scanner splits a text into names,
// numbers and signs; a Cursor leaves the splitting to its parser.
//
// Both keep their first error and then show only the end, so a recursive-descent parser built on
// either unwinds by itself and checks for an error once, with Finish.
package scan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is how deeply brackets and prefix operators may nest.
const MaxDepth = 10_000

// MaxLength is the most bytes that a Cursor reads.
const MaxLength = 1 << 20

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	End    Kind = iota
	Word        // an identifier
	Quoted      // any text in double quotes; Text is what stands between them
	Number      // digits, with an optional point and exponent
	Sign        // any other single character
)

// Token is one piece of the text.
type Token struct {
	Kind   Kind
	Text   string
	Offset int
}

// IsName reports whether the token is an identifier or a quoted name.
func (t Token) IsName() bool { return t.Kind == Word || t.Kind == Quoted }

// Scanner holds the current token of a text.
type Scanner struct {
	Token
	source string
	rest   int
	depth  int
	err    error
}

// New returns a scanner on the first token of text.
func New(text string) *Scanner {
	s := &Scanner{source: text}
	s.Next()
	return s
}

// Next moves to the following token.
func (s *Scanner) Next() {
	rest := strings.TrimLeftFunc(s.source[s.rest:], unicode.IsSpace)
	offset := len(s.source) - len(rest)
	first, length := utf8.DecodeRuneInString(rest)
	kind := Sign
	switch {
	case rest == "":
		kind = End
	case first == '"':
		s.quoted(offset)
		return
	case startsWord(first):
		kind, length = Word, len(rest)-len(strings.TrimLeftFunc(rest, continuesWord))
	case digits(strings.TrimPrefix(rest, ".")) > 0:
		kind, length = Number, numberLength(rest)
	}
	s.Token, s.rest = Token{kind, rest[:length], offset}, offset+length
}

func (s *Scanner) quoted(offset int) {
	var text strings.Builder
	for i := offset + 1; i < len(s.source); i++ {
		switch s.source[i] {
		case '"':
			s.Token, s.rest = Token{Quoted, text.String(), offset}, i+1
			return
		case '\\':
			if i+1 < len(s.source) && strings.IndexByte(`"\`, s.source[i+1]) >= 0 {
				i++
			}
		}
		text.WriteByte(s.source[i])
	}
	s.Offset = offset
	s.Failf("a double quote is never closed")
}

// Take passes over the first of the spellings that comes next, and reports whether one did. A
// spelling is a run of signs, or a keyword in any letter case.
func (s *Scanner) Take(spellings ...string) bool {
	for _, spelling := range spellings {
		if s.Kind == Sign && strings.HasPrefix(s.source[s.Offset:], spelling) {
			s.rest = s.Offset + len(spelling)
		} else if s.Kind != Word || !strings.EqualFold(s.Text, spelling) {
			continue
		}
		s.Next()
		return true
	}
	return false
}

// Expect passes over the spelling, or fails.
func (s *Scanner) Expect(spelling string) {
	if !s.Take(spelling) {
		s.Unexpected(fmt.Sprintf("%q", spelling))
	}
}

// Unexpected fails because the current token is not what the parser wanted. It suggests the keyword
// that the token is nearest to, if any.
func (s *Scanner) Unexpected(wanted string, keywords ...string) {
	if s.Kind == End {
		s.Failf("expected %s, but the text ends", wanted)
	} else if meant := DidYouMean(s.Text, keywords...); meant != "" {
		s.Failf("expected %s, found %q%s", wanted, s.Text, meant)
	} else {
		s.Failf("expected %s, found %.30q%s", wanted, s.Text, Advice(s.source[s.Offset:]))
	}
}

// Enter counts a level of nesting and fails past MaxDepth.
func (s *Scanner) Enter() {
	s.depth++
	if s.depth > MaxDepth {
		s.Failf("nested deeper than the limit of %d", MaxDepth)
	}
}

// Leave undoes an Enter.
func (s *Scanner) Leave() { s.depth-- }

// Failf records an error at the current token, unless there is one already.
func (s *Scanner) Failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("in %s: %w", excerpt(s.source, s.Offset), fmt.Errorf(format, args...))
	}
	s.Token, s.rest = Token{Kind: End, Offset: len(s.source)}, len(s.source)
}

// Finish returns the first error. Text that is left over is one.
func (s *Scanner) Finish() error {
	if s.Kind != End {
		s.Unexpected("an operator or the end")
	}
	return s.err
}

// excerpt quotes the text, or if it is long, the part around offset.
func excerpt(text string, offset int) string {
	const reach = 30
	const bytes = (reach + 2) * utf8.UTFMax
	before, after := []rune(text[max(offset-bytes, 0):offset]), []rune(text[offset:min(offset+bytes, len(text))])
	if len(before) > reach {
		before = append([]rune("..."), before[len(before)-reach:]...)
	}
	if len(after) > reach {
		after = append(after[:reach], []rune("...")...)
	}
	return "`" + strings.Join(strings.Fields(string(before)+string(after)), " ") + "`"
}

func isKeyword(word string) bool {
	return slices.Contains([]string{"true", "false", "not", "and", "or"}, strings.ToLower(word))
}

// Name writes a name so that it scans as that name: bare if it can be, or else in double quotes.
func Name(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	if startsWord(first) && strings.TrimLeftFunc(name, continuesWord) == "" && !isKeyword(name) {
		return name
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
}

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func continuesWord(r rune) bool { return startsWord(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

func digits(text string) (count int) {
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return count
}

func numberLength(text string) int {
	length := digits(text)
	if strings.HasPrefix(text[length:], ".") {
		length += 1 + digits(text[length+1:])
	}
	if length < len(text) && (text[length] == 'e' || text[length] == 'E') {
		exponent := length + 1
		if exponent < len(text) && (text[exponent] == '-' || text[exponent] == '+') {
			exponent++
		}
		if count := digits(text[exponent:]); count > 0 {
			length = exponent + count
		}
	}
	return length
}
