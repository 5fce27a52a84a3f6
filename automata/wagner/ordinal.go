package wagner

import (
	"strconv"
	"strings"
)

// Ordinal is an ordinal below ω^ω in Cantor normal form: a sum of terms with falling exponents.
type Ordinal []Term

// Term is ω^Exponent·Coefficient. The coefficient is positive.
type Term struct{ Exponent, Coefficient int }

// String writes the ordinal like w^2*3+w+1.
func (o Ordinal) String() string {
	if len(o) == 0 {
		return "0"
	}
	terms := make([]string, len(o))
	for i, term := range o {
		terms[i] = term.String()
	}
	return strings.Join(terms, "+")
}

// String writes the term like w^2*3.
func (t Term) String() string {
	if t.Exponent == 0 {
		return strconv.Itoa(t.Coefficient)
	}
	text := "w"
	if t.Exponent > 1 {
		text += "^" + strconv.Itoa(t.Exponent)
	}
	if t.Coefficient > 1 {
		text += "*" + strconv.Itoa(t.Coefficient)
	}
	return text
}
