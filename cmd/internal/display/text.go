package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// IsPlain reports whether a text is all visible ASCII and spaces.
func IsPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Printable spells out the control characters in a user's text, so that it cannot drive the terminal.
func Printable(text string) string {
	if IsPlain(text) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// ShellWord quotes text as one argument of a POSIX shell.
func ShellWord(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:,", r)
	}
	if text != "" && !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + strings.ReplaceAll(Printable(text), "'", `'\''`) + "'"
}

// Count writes a number with its noun, as in "1 cell" or "3 cells".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Listed writes names for a person, and only the first few of many.
func Listed(names []string) string {
	const most = 16
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// OrEmpty keeps a list from being null in JSON.
func OrEmpty(list []string) []string { return append([]string{}, list...) }

// Abridged cuts a long text for a person.
func Abridged(text string) string {
	if short := fmt.Sprintf("%.200s", text); short != text {
		return short + "..."
	}
	return text
}

// Either chooses between two words.
func Either(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// YesOrNo words a truth value.
func YesOrNo(yes bool) string { return Either(yes, "yes", "no") }
