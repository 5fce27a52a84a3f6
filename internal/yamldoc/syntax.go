package yamldoc

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

const quoteAdvice = `YAML reads an unquoted leading "!" as a tag and drops it; quote the formula, as in "!u"`

// slips are the usual reasons why a line is not YAML, each with a pattern that such a line matches.
var slips = [][2]string{
	{`(^|[:\[,-])\s*!`, quoteAdvice},
	{`^ *\t`, "YAML indents with spaces, and this line has a tab"},
	{"^\\s*```", "a Markdown fence is not part of the model; remove it"},
	{`\x{A0}`, "this line has a no-break space; type an ordinary one"},
	{`:\s+- `, `YAML reads "- " as the start of a list; write -u with no space, or quote the sum`},
}

func syntaxError(file, text string, err error) error {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Error{file, 1, err}
	}
	line, began := max(failure.Mark.Line, 1), max(failure.ContextMark.Line, 1)
	lines := strings.Split(text, "\n")
	// A slip often shows only on the line after it.
	for _, at := range []int{line, line - 1} {
		for _, slip := range slips {
			if 1 <= at && at <= len(lines) && !strings.HasPrefix(lines[at-1], "#") && regexp.MustCompile(slip[0]).MatchString(lines[at-1]) {
				return &Error{file, at, errors.New(slip[1])}
			}
		}
	}
	cause := "invalid YAML: " + failure.Message
	if failure.ContextMsg != "" {
		cause += fmt.Sprintf(" (%s from line %d)", failure.ContextMsg, began)
	}
	return &Error{file, line, errors.New(cause)}
}
