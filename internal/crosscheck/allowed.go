package crosscheck

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const confinedOutputs = "outputs, with an assumption or alphabet"

// allowedWords is the words with which the assumed streams begin. Its zero value has all words.
type allowedWords struct {
	follows func(earlier, later automata.Letter) bool
	// live has the letters with which some assumed stream begins.
	live []automata.Letter
}

// newAllowedWords is for the streams of those letters in which each follows the last, and a recurring one recurs.
func newAllowedWords(letters []automata.Letter, follows func(earlier, later automata.Letter) bool, recurring automata.Formula) allowedWords {
	reaches := func(from, to automata.Letter) bool { // in one step or more
		for reached, i := []automata.Letter{from}, 0; i < len(reached); i++ {
			if follows(reached[i], to) {
				return true
			}
			for _, letter := range letters {
				if follows(reached[i], letter) && !slices.Contains(reached, letter) {
					reached = append(reached, letter)
				}
			}
		}
		return false
	}
	allowed := allowedWords{follows: follows}
	for _, first := range letters {
		if slices.ContainsFunc(letters, func(l automata.Letter) bool { return recurring.Holds(l) && reaches(first, l) && reaches(l, l) }) {
			allowed.live = append(allowed.live, first)
		}
	}
	return allowed
}

func (a allowedWords) has(word automata.Word) bool {
	if a.follows == nil {
		return true
	}
	for t, letter := range word {
		if !slices.Contains(a.live, letter) || t > 0 && !a.follows(word[t-1], letter) {
			return false
		}
	}
	return len(a.live) > 0
}

// confine draws an assumption, an alphabet or both, and returns their flags. The assumption has one shape,
// for which it is easy to tell whether a word can be continued.
func (p *parting) confine(options *checker.Options) (flags string) {
	letters, now, next, recurring := automata.Alphabet(p.width), automata.True(), automata.True(), automata.True()
	if p.width >= 2 && randmodel.OneIn(p.r, 2) {
		options.Alphabet, flags = p.inputs()[:2], alphabetFlag
		letters = slices.DeleteFunc(slices.Clone(letters), func(letter automata.Letter) bool { return letter.Has(0) == letter.Has(1) })
	}
	if flags == "" || randmodel.OneIn(p.r, 2) {
		draw := func() automata.Formula { return randmodel.Formula(p.r, p.width, 1) }
		now, next, recurring = draw(), draw(), draw()
		text := fmt.Sprintf("ltl:G((%s) | X(%s)) & G F(%s)", now.Format(p.inputs()), next.Format(p.inputs()), recurring.Format(p.inputs()))
		assumed := p.open("assumed", &specimen.Specimen{Text: text})
		if assumed == nil {
			options.Alphabet = nil
			return ""
		}
		options.Assume, flags = assumed.language, flags+" --assume "+assumed.file
	}
	p.allowed = newAllowedWords(letters, func(earlier, later automata.Letter) bool { return now.Holds(earlier) || next.Holds(later) }, recurring)
	return flags
}
