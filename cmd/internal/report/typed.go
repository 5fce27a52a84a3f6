package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
)

// ParseAlphabet reads letters such as a,b,c.
func ParseAlphabet(text string) (automata.OneHot, error) {
	letters := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || r == ' ' })
	if distinct := slices.Compact(slices.Sorted(slices.Values(letters))); len(distinct) != len(letters) || len(distinct) == 0 {
		return nil, errors.New("expected names of inputs, each once, with commas between them")
	}
	return letters, nil
}

// ParseStream reads a lasso or a finite word, and reports whether it was typed in the letters of the alphabet.
func ParseStream(text string, inputs []string, alphabet automata.OneHot) (stream automata.Lasso, inLetters bool, err error) {
	bits, err := alphabet.Decode(text, inputs)
	if err == nil {
		stream.Prefix, stream.Cycle, err = automata.ParseStream(bits, inputs)
	}
	return stream, bits != text, err
}

// ParseLasso is ParseStream for a stream that must be infinite.
func ParseLasso(text string, inputs []string, alphabet automata.OneHot) (lasso automata.Lasso, inLetters bool, err error) {
	bits, err := alphabet.Decode(text, inputs)
	if err == nil {
		lasso, err = automata.ParseLasso(bits, inputs)
	}
	return lasso, bits != text, err
}
