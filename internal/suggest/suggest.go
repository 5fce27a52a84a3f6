// Package suggest words the error for a name that is not among the known ones.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// listed is how many known names an error spells out.
const listed = 12

// longest is the length of the longest name that gets a suggestion.
const longest = 100

// Unknown reports that name is no known noun, with the nearest known name or else the choices.
func Unknown(noun, name string, known []string) error {
	for _, candidate := range known {
		if len(name) <= longest && candidate != name && norm.NFC.String(candidate) == norm.NFC.String(name) {
			return fmt.Errorf("unknown %s %+q; did you mean %+q? They look alike, but encode their accents differently", noun, name, candidate)
		}
	}
	if near, ok := nearest(name, known); ok {
		return fmt.Errorf("unknown %s %q; did you mean %q?", noun, name, near)
	}
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %.100q; none is declared", noun, name)
	}
	choices := strings.Join(known[:min(len(known), listed)], ", ")
	if len(known) > listed {
		choices += ", ..."
	}
	return fmt.Errorf("unknown %s %.100q; the choices are %.1000s", noun, name, choices)
}

// Alike reports two of the names that differ only in how they encode their accents.
func Alike(noun string, names []string) error {
	spellings := make(map[string]string, len(names))
	for _, name := range names {
		composed := norm.NFC.String(name)
		if other, seen := spellings[composed]; seen && other != name {
			return fmt.Errorf("the %ss %+.100q and %+.100q look alike, but encode their accents differently; use one spelling", noun, other, name)
		}
		spellings[composed] = name
	}
	return nil
}

// IsNear reports whether name may be a misspelling of the known one.
func IsNear(name, known string) bool {
	_, found := nearest(name, []string{known})
	return found
}

// nearest allows one edit in three letters, and at least a swap of two in a word of four.
func nearest(name string, known []string) (best string, found bool) {
	allowed := len(name) / 3
	if len(name) > 3 {
		allowed = max(allowed, 2)
	}
	for _, candidate := range known {
		if len(name) > longest || max(len(name)-len(candidate), len(candidate)-len(name)) > allowed {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance <= allowed {
			best, found, allowed = candidate, true, distance-1
		}
	}
	return best, found
}
