package yamldoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

const (
	quoteAdvice = `YAML reads an unquoted leading "!" as a tag and drops it; quote the formula, as in "!u"`
	curlyAdvice = `this line has curly quotes; type straight ones, as in "u"`
	spaceAdvice = "this line has a no-break space or an invisible one; type an ordinary one"
	commaAdvice = "a comma between digits separates two values; write decimals with a point, as in 0.5, and a space after each comma"

	curlyQuotes = "“”„‘’‚«»"
	oddSpaces   = "\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"
)

func inCurlyQuotes(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text[size:])
	return size > 1 && strings.ContainsRune(curlyQuotes, first) && strings.ContainsRune(curlyQuotes, last)
}

// slips are the usual reasons why a line is not YAML, each with a pattern that such a line matches.
var slips = [][2]string{
	{`(^|[:\[,-])\s*!`, quoteAdvice},
	{`^\s*//`, "a comment starts with #"},
	{`^ *\t`, "YAML indents with spaces, and this line has a tab"},
	{"^\\s*```", "a Markdown fence is not part of the model; remove it"},
	{"[" + oddSpaces + "]", spaceAdvice},
	{"[" + curlyQuotes + "]", curlyAdvice},
	{`:\s+- `, `YAML reads "- " as the start of a list; write -u with no space, or quote the sum`},
}

// syntaxError explains the library's error in a text that has that many lines of the file above it.
func (b *builder) syntaxError(text string, above int, err error) error {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return b.fault(above+1, err)
	}
	line, began := max(failure.Mark.Line, 1), max(failure.ContextMark.Line, 1)
	if failure.Stage == yaml.ReaderStage { // it knows only an offset
		line = lineAt(text, min(failure.Mark.Index, len(text)))
	}
	if strings.Contains(failure.Message, errDeep.Error()) {
		return b.fault(above+line, errDeep)
	}
	if regexp.MustCompile(`^\s*\{\s*"`).MatchString(text) {
		if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); ok {
			return b.jsonError(text, fault)
		}
	}
	// A slip often shows only on the line after it.
	for _, at := range []int{line, line - 1} {
		typed := lineOf(text, at)
		for _, slip := range slips {
			if !strings.HasPrefix(typed, "#") && regexp.MustCompile(slip[0]).MatchString(typed) {
				return b.fault(above+at, errors.New(slip[1]))
			}
		}
	}
	cause := "invalid YAML: " + failure.Message
	if failure.ContextMsg != "" {
		cause += fmt.Sprintf(" (%s from line %d)", failure.ContextMsg, above+began)
	}
	return b.fault(above+line, errors.New(cause))
}

func (b *builder) jsonError(text string, fault *json.SyntaxError) error {
	at := max(int(fault.Offset)-1, 0)
	cause := "invalid JSON: " + fault.Error()
	if culprit, _ := utf8.DecodeRuneInString(text[at:]); strings.ContainsRune(curlyQuotes, culprit) {
		cause = curlyAdvice
	} else if strings.ContainsRune(oddSpaces, culprit) {
		cause = spaceAdvice
	}
	return b.fault(lineAt(text, at), errors.New(cause))
}

// lineOf returns the start of a line, counted from 1, or "" if there is none.
func lineOf(text string, number int) string {
	const longest = 10_000
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return line[:min(len(line), longest)]
		}
	}
	return ""
}
