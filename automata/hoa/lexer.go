package hoa

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/omeganet/omeganet/internal/scan"
)

// kind is the class of a token. A sign such as & or [ is its own kind.
type kind byte

const (
	endOfText kind = iota
	number
	quoted
	identifier
	aliasName
	headerName // with its colon
	bodyMarker
	endMarker
	abortMarker
)

// fault is an error at an offset of the text.
type fault struct {
	offset int
	cause  error
}

// lexer holds the current token, text[start:end]. It keeps its first fault and then shows only
// endOfText, so that a parser unwinds by itself.
type lexer struct {
	text       string
	kind       kind
	start, end int
	value      int32 // of a number
	fault      *fault
}

// newLexer returns a lexer on the first token at or after an offset.
func newLexer(text string, offset int) lexer {
	l := lexer{text: text, end: offset}
	l.next()
	return l
}

func (l *lexer) spelling() string { return l.text[l.start:l.end] }

func (l *lexer) isHeader(name string) bool { return l.kind == headerName && l.spelling() == name }

func (l *lexer) failAt(offset int, format string, args ...any) {
	if l.fault == nil {
		l.fault = &fault{offset, fmt.Errorf(format, args...)}
	}
	l.kind, l.start, l.end = endOfText, len(l.text), len(l.text)
}

func (l *lexer) fail(format string, args ...any) { l.failAt(l.start, format, args...) }

func (l *lexer) unexpected(wanted string, keywords ...string) {
	if l.kind == endOfText {
		l.failAt(len(strings.TrimRight(l.text, " \t\r\n")), "expected %s, but the file ends", wanted)
		return
	}
	l.fail("expected %s, but found %.40q%s", wanted, l.spelling(), scan.DidYouMean(l.spelling(), keywords...))
}

// take passes over the token if it is of that kind.
func (l *lexer) take(wanted kind) bool {
	if l.kind != wanted {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(wanted kind, description string) {
	if !l.take(wanted) {
		l.unexpected(description)
	}
}

// count passes over a number and returns it.
func (l *lexer) count(description string) int {
	value := int(l.value)
	l.expect(number, description)
	return value
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }

func (l *lexer) next() {
	text, at := l.text, l.end
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case c == ' ' || c == '\n' || c == '\r' || c == '\t':
		case isDigit(c):
			end, value := at+1, int64(c-'0')
			for ; end < len(text) && isDigit(text[end]); end++ {
				value = 10*value + int64(text[end]-'0')
			}
			l.kind, l.start, l.end, l.value = number, at, end, int32(value)
			if end-at > 10 || value > math.MaxInt32 || c == '0' && end-at > 1 {
				l.fail("%.40s is not a number of the format, which are below 2^31 and have no leading zero", l.spelling())
			}
			return
		case c == '[' || c == '{' || c == '&' || c == '!' || c == '|' || c == ']' || c == '}' || c == '(' || c == ')':
			l.kind, l.start, l.end = kind(c), at, at+1
			return
		case c == '/' && strings.HasPrefix(text[at:], "/*"):
			at = l.commentEnd(at) - 1
		default:
			if c >= utf8.RuneSelf {
				if r, size := utf8.DecodeRuneInString(text[at:]); unicode.IsSpace(r) { // as pasted from a page
					at += size - 1
					continue
				}
			}
			l.start = at
			l.word()
			return
		}
	}
	l.kind, l.start, l.end = endOfText, len(text), len(text)
}

func (l *lexer) commentEnd(start int) int {
	for at, depth := start+2, 1; at+1 < len(l.text); at++ {
		switch l.text[at : at+2] {
		case "/*":
			at, depth = at+1, depth+1
		case "*/":
			at, depth = at+1, depth-1
			if depth == 0 {
				return at + 1
			}
		}
	}
	l.failAt(start, "this comment is never closed")
	return len(l.text)
}

// word reads the name, string or marker at start. The dot in names comes from version 1.1.
func (l *lexer) word() {
	rest, length := l.text[l.start:], 1
	switch c := rest[0]; {
	case isLetter(c) || c == '@':
		for length < len(rest) && (isLetter(rest[length]) || isDigit(rest[length]) || rest[length] == '-' || rest[length] == '.') {
			length++
		}
		l.kind = identifier
		if c == '@' && length > 1 {
			l.kind = aliasName
		} else if c == '@' {
			l.fail("@ must be followed by the name of an alias")
			return
		} else if length < len(rest) && rest[length] == ':' {
			l.kind, length = headerName, length+1
		}
	case c == '"':
		for ; length < len(rest) && rest[length] != '"'; length++ {
			if rest[length] == '\\' {
				length++
			}
		}
		l.kind, length = quoted, length+1
		if length > len(rest) {
			l.fail("this string is never closed")
			return
		}
	case strings.HasPrefix(rest, "--BODY--"):
		l.kind, length = bodyMarker, len("--BODY--")
	case strings.HasPrefix(rest, "--END--"):
		l.kind, length = endMarker, len("--END--")
	case strings.HasPrefix(rest, "--ABORT--"):
		l.kind, length = abortMarker, len("--ABORT--")
	case c == '-':
		l.fail("expected --BODY--, --END-- or --ABORT--, but found %.12q", strings.Fields(rest[:min(len(rest), 48)])[0])
		return
	default:
		_, size := utf8.DecodeRuneInString(rest)
		l.fail("the character %q has no meaning here%s", rest[:size], scan.Advice(rest))
		return
	}
	l.end = l.start + length
}

// appendUnquoted appends what the current token, a string, stands for.
func (l *lexer) appendUnquoted(to []byte) []byte {
	for at := l.start + 1; at < l.end-1; at++ {
		if l.text[at] == '\\' {
			at++
		}
		to = append(to, l.text[at])
	}
	return to
}
