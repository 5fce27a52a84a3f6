package automata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/internal/scan"
)

// OneHot is an alphabet in the textbook's sense: names of inputs, of which exactly one is 1 at each step.
type OneHot []string

// MaxAlphabet is the most letters that an alphabet may have. Each is a formula over them all.
const MaxAlphabet = 1000

// Check refuses an alphabet past MaxAlphabet.
func (h OneHot) Check() error {
	if len(h) > MaxAlphabet {
		return fmt.Errorf("the alphabet has more than the limit of %d letters", MaxAlphabet)
	}
	return nil
}

// letter returns the formula over the alphabet's own inputs for one of its letters.
func (h OneHot) letter(index int) Formula {
	return Minterm(MakeBits(len(h), func(i int) bool { return i == index }))
}

// Streams returns the automaton, over the alphabet's own inputs, that accepts its streams.
func (h OneHot) Streams(ctx context.Context) (*Automaton, error) {
	if err := h.Check(); err != nil {
		return nil, err
	}
	letters := make([]Formula, len(h))
	for i := range h {
		letters[i] = h.letter(i)
	}
	return Universal(ctx, h, Or(letters...))
}

// Decode replaces the bare letters of a stream such as ab(ba) by their bits over the inputs. A stream
// that is typed in another form comes back as it is.
func (h OneHot) Decode(text string, inputs []string) (string, error) {
	if len(h) == 0 || strings.ContainsAny(trimOmega(strings.TrimSpace(text)), "{&!∧¬~") || !slices.ContainsFunc(h, func(name string) bool { return strings.Contains(text, name) }) {
		return text, nil
	}
	for _, input := range inputs {
		if !slices.Contains(h, input) {
			return "", fmt.Errorf("the letters of the alphabet leave the input %q open; write the stream in bits", input)
		}
	}
	const maxBits = 1 << 26
	var bits strings.Builder
	spelt := map[string]string{}
	for rest := strings.TrimSpace(text); rest != ""; {
		if bits.Len() > maxBits {
			return "", errors.New("in bits, the stream is longer than the limit of 64 MiB")
		}
		first, size := utf8.DecodeRuneInString(rest)
		longest := ""
		for _, name := range h {
			if len(name) > len(longest) && strings.HasPrefix(rest, name) {
				longest = name
			}
		}
		switch {
		case rest[0] == ')':
			return bits.String() + rest, nil
		case longest != "":
			if spelt[longest] == "" {
				spelt[longest] = string(MakeBits(len(inputs), func(i int) bool { return inputs[i] == longest })) + " "
			}
			bits.WriteString(spelt[longest])
			rest = rest[len(longest):]
		case first == '(' || separatesLetters(first):
			bits.WriteRune(first)
			rest = rest[size:]
		default:
			return "", fmt.Errorf("in the stream %.60q: %.1q is not in the alphabet %s%s", text, rest, strings.Join(h, ","),
				cmp.Or(scan.Advice(rest), scan.DidYouMean(string(first), h...)))
		}
	}
	return bits.String(), nil
}

// Format writes a stream over the inputs in bare letters, or in bits if they do not spell it.
func (h OneHot) Format(stream Lasso, inputs []string) string {
	separator := ""
	if slices.ContainsFunc(h, func(name string) bool { return utf8.RuneCountInString(name) > 1 }) {
		separator = " "
	}
	spelt := len(h) > 0 && len(h) == len(inputs)
	spell := func(word Word) string {
		names := make([]string, len(word))
		for t, letter := range word {
			spelt = spelt && strings.Count(string(letter), "1") == 1
			if spelt {
				names[t] = inputs[strings.IndexByte(string(letter), '1')]
			}
		}
		return strings.Join(names, separator)
	}
	prefix, cycle := spell(stream.Prefix), spell(stream.Cycle)
	switch {
	case len(stream.Cycle) == 0 && spelt:
		return prefix
	case len(stream.Cycle) == 0:
		return stream.Prefix.String()
	case spelt:
		return strings.TrimSpace(prefix + separator + "(" + cycle + ")")
	}
	return stream.String()
}

// Retract returns the automaton that reads any letter outside the alphabet as the alphabet's first.
// Its language is as complex, among all streams, as a's is among those of the alphabet. The automaton's
// inputs must begin with the alphabet, and it must have no edge on other letters.
func (h OneHot) Retract(ctx context.Context, a *Automaton) (retracted *Automaton, err error) {
	defer bdd.Catch(&err)
	retracted = a.AsFactor().over(a.Inputs, bdd.New(ctx))
	letters, others := retracted.Letters, bdd.False
	for i := 1; i < len(h); i++ {
		others = letters.Or(others, h.letter(i).Diagram(letters))
	}
	for edge, label := range retracted.Labels {
		onFirst := label
		for input := range h {
			if top, low, high := letters.Branches(onFirst); top == input {
				onFirst = low
				if input == 0 {
					onFirst = high
				}
			}
		}
		retracted.Labels[edge] = letters.Ite(others, label, onFirst)
	}
	return retracted, nil
}

// Retracted replaces each letter that is outside the alphabet by the alphabet's first, as Retract reads
// it. The word's inputs must begin with the alphabet.
func (h OneHot) Retracted(word Word) Word {
	word = slices.Clone(word)
	for t, letter := range word {
		if strings.Count(string(letter[:len(h)]), "1") != 1 {
			word[t] = MakeBits(len(h), func(i int) bool { return i == 0 }) + letter[len(h):]
		}
	}
	return word
}
