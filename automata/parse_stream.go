package automata

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/internal/suggest"
)

// MaxLetters is the most letters that a stream may be written with.
const MaxLetters = 1 << 24

// ErrLongStream reports a stream past MaxLetters.
var ErrLongStream = errors.New("the stream is longer than the limit of 2^24 letters")

// ParseLasso reads an infinite stream over the inputs: 01(10), 00 01 (10 11), or in Spot's form
// a&!b; cycle{!a&b}.
func ParseLasso(text string, inputs []string) (Lasso, error) {
	prefix, cycle, err := ParseStream(text, inputs)
	if err == nil && len(cycle) == 0 {
		err = fmt.Errorf("the stream %.60q is finite; put the part that repeats forever in brackets, as in %s",
			text, sampleLasso(len(inputs)))
	}
	return Lasso{prefix, cycle}, err
}

// ParseStream is ParseLasso for a text that may also be a finite word, whose cycle is empty.
func ParseStream(text string, inputs []string) (prefix, cycle Word, err error) {
	trimmed := strings.TrimSpace(text)
	if usesNames(trimmed, inputs) {
		return parseSpotWord(trimmed, inputs)
	}
	if width := max(len(inputs), 1); len(text) > MaxLetters && (strings.Count(text, "0")+strings.Count(text, "1"))/width > MaxLetters {
		return nil, nil, ErrLongStream
	}
	if prefix, cycle, err = parseBitStream(trimmed, len(inputs)); err != nil {
		return nil, nil, fmt.Errorf("in the stream %.60q: %w", text, err)
	}
	return prefix, cycle, nil
}

// usesNames tells Spot's form from bits, among which a letter is a slip. Without inputs, Spot's letter is 1.
func usesNames(text string, inputs []string) bool {
	if len(inputs) > 0 && text != "" && strings.IndexByte("01(", text[0]) >= 0 {
		return false
	}
	return strings.ContainsFunc(trimOmega(text), func(r rune) bool { return unicode.IsLetter(r) || r == '"' || r == '_' })
}

func sampleLasso(width int) Lasso {
	return Lasso{Word{NthLetter(width, 0)}, Word{NthLetter(width, 1), NthLetter(width, 0)}}
}

func trimOmega(text string) string {
	for _, ending := range scan.Omegas() {
		if rest, found := strings.CutSuffix(text, ending); found {
			return strings.TrimSpace(strings.TrimSuffix(rest, "^"))
		}
	}
	return text
}

func parseBitStream(text string, width int) (prefix, cycle Word, err error) {
	before, rest, infinite := strings.Cut(text, "(")
	if prefix, err = parseBits(before, width); err != nil || !infinite {
		return prefix, nil, err
	}
	inside, after, closed := strings.Cut(trimOmega(rest), ")")
	if !closed {
		return nil, nil, errors.New("the bracket is never closed")
	}
	after = strings.TrimFunc(after, separatesLetters)
	if after != "" {
		return nil, nil, fmt.Errorf("nothing can follow the cycle, which goes on forever, but %.20q does%s", after, scan.Advice(after))
	}
	if cycle, err = parseBits(inside, width); err != nil {
		return nil, nil, err
	}
	if width == 0 {
		return nil, Word{""}, nil
	}
	if len(cycle) == 0 {
		return nil, nil, errors.New("the cycle needs at least one letter")
	}
	return prefix, cycle, nil
}

func separatesLetters(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

func parseBits(text string, width int) (Word, error) {
	if width == 1 && text != "" && leadingBits(text) == len(text) { // the usual case
		return appendLetters(make(Word, 0, len(text)), text, width), nil
	}
	var word Word
	for group := range strings.FieldsFuncSeq(text, separatesLetters) {
		if width == 0 {
			return nil, errors.New("the model has no inputs, so its only stream is ()")
		}
		if stray := group[leadingBits(group):]; trimOmega(stray) != stray {
			return nil, errors.New("put the part that repeats forever in brackets")
		} else if stray != "" {
			return nil, fmt.Errorf("%.1q is not a bit%s", stray, scan.Advice(stray))
		}
		if len(group)%width != 0 {
			return nil, fmt.Errorf("%.20q is not a whole number of letters; a letter has %d bits, one for each input, with nothing between them", group, width)
		}
		word = appendLetters(word, group, width)
	}
	return word, nil
}

func appendLetters(word Word, bits string, width int) Word {
	for ; bits != ""; bits = bits[width:] {
		word = append(word, Letter(bits[:width]))
	}
	return word
}

func parseSpotWord(text string, inputs []string) (prefix, cycle Word, err error) {
	if strings.Count(text, ";") >= MaxLetters {
		return nil, nil, ErrLongStream
	}
	s, numbers := scan.New(text), make(map[string]int, len(inputs))
	for number, input := range inputs {
		numbers[input] = number
	}
	for s.Kind != scan.End && !startsCycle(*s) {
		prefix = append(prefix, parseSpotLetter(s, inputs, numbers))
		if s.Kind != scan.End {
			s.Expect(";")
		}
	}
	if s.Kind != scan.End {
		if !s.Take("cycle") {
			s.Unexpected(`"cycle" before {`, "cycle")
		}
		s.Expect("{")
		for more := true; more; more = s.Take(";") && (s.Kind != scan.Sign || s.Text != "}") {
			cycle = append(cycle, parseSpotLetter(s, inputs, numbers))
		}
		s.Expect("}")
	}
	return prefix, cycle, s.Finish()
}

// startsCycle looks ahead on a copy of the scanner, since an input may be called "cycle" too.
func startsCycle(s scan.Scanner) bool {
	isWord := s.Kind == scan.Word
	s.Next()
	return isWord && s.Take("{")
}

func parseSpotLetter(s *scan.Scanner, inputs []string, numbers map[string]int) Letter {
	letter := make([]byte, len(inputs))
	for more := len(inputs) > 0 || !s.Take("true") && !takeOne(s); more; more = s.Take("&&", "&", "∧") {
		bit := byte('1')
		if s.Take("!", "~", "¬") {
			bit = '0'
		}
		input, known := numbers[s.Text]
		switch {
		case !s.IsName():
			s.Unexpected("an input's name (or write the stream in bits, as in " + sampleLasso(len(inputs)).String() + ")")
		case !known:
			s.Failf("%w", suggest.Unknown("input", s.Text, inputs))
		case letter[input] != 0 && letter[input] != bit:
			s.Failf("a letter makes %q both 0 and 1", s.Text)
		default:
			letter[input] = bit
		}
		s.Next()
	}
	if open := slices.Index(letter, 0); open >= 0 {
		s.Failf("a letter must fix every input, and this one leaves %q open", inputs[open])
	}
	return Letter(letter)
}

// takeOne passes over Spot's spelling of true.
func takeOne(s *scan.Scanner) bool {
	if s.Kind != scan.Number || s.Text != "1" {
		return false
	}
	s.Next()
	return true
}
