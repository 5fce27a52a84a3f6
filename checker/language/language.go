// Package language holds Boolean combinations of Π₂⁰ sets of streams, and their files.
//
// Every Set is over the inputs of its language, is a pi2.Listed or a pi2.Often, and writes itself
// without reference to any other file. So two sets that are written alike are the same set. Nothing is
// changed once built. Package checker gives the verdicts.
package language

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Spent is the one name, besides those of the inputs, that no set may have. Sets name a recognizer's
// outputs, and a recognizer with cut weights has an output of this name.
const Spent = "spent"

// Language is a Boolean combination of sets.
type Language struct {
	Inputs []string
	// Names[i] is the name of Sets[i].
	Names []string
	Sets  []Set
	// Formula has variable i for "the stream is in Sets[i]".
	Formula automata.Formula
}

// Set is a *Table, a *Regular, a *Recurrence, a *Family or a *Predicate.
type Set interface {
	pi2.Set
	// Inputs names the bits of a letter.
	Inputs() []string
	// Encode writes the keys of the set's mapping.
	Encode(w *yamldoc.Writer)
}

// letters is the part of a Set that names its inputs.
type letters []string

func (l letters) Inputs() []string { return l }

func (l letters) Width() int { return len(l) }

// Key is the same text for two sets just if they have the same inputs and are written alike.
func Key(set Set) string {
	var w yamldoc.Writer
	w.Field("inputs", yamldoc.Strings(set.Inputs()))
	set.Encode(&w)
	return string(w.Bytes())
}

// Same reports whether two sets have the same Key. If so they have the same rows.
func Same(a, b Set) bool { return a == b || Key(a) == Key(b) }

// Encode writes the language's file, which refers to no other.
func (l *Language) Encode(w *yamldoc.Writer) {
	w.Header("language")
	w.Field("inputs", yamldoc.Strings(l.Inputs))
	if len(l.Sets) > 0 {
		w.Nest("sets", func() {
			for i, set := range l.Sets {
				w.Nest(l.Names[i], func() { set.Encode(w) })
			}
		})
	}
	w.Field("language", yamldoc.String(l.Formula.Format(l.Names)))
}

// reserved reports whether no set may have the name.
func (l *Language) reserved(name string) bool {
	return name == Spent || slices.Contains(l.Inputs, name)
}
