package orbit

import (
	"maps"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/nets"
)

// maxCases bounds the states and sets of marks that are tried for one verdict.
const maxCases = 1 << 12

// outputsRead returns the outputs that the condition mentions, in increasing order.
func outputsRead(condition *automata.Condition) []int {
	return automata.Formula{Args: condition.Atoms}.Variables()
}

// verdictDespiteDoubt judges a run in which each recurring state fits one of the patterns, and each
// pattern fits a recurring state. It is Unknown if such runs differ, or there are too many to try.
func verdictDespiteDoubt(condition *automata.Condition, patterns []string) membership.Verdict {
	if condition.Table == nil {
		if verdict := threeValuedVerdict(condition, patterns); verdict != membership.Unknown {
			return verdict
		}
	}
	cases, read := 0, outputsRead(condition)
	possible := map[string]automata.Marks{"": nil} // the sets of marks that the patterns so far allow
	for _, pattern := range patterns {
		choices := marksOfPattern(condition, pattern, read, &cases)
		next := map[string]automata.Marks{}
		for _, choice := range choices {
			// This choice is the pattern's first, or it joins earlier ones.
			for _, earlier := range slices.AppendSeq(slices.Collect(maps.Values(possible)), maps.Values(next)) {
				union := slices.Clone(earlier)
				union.AddAll(choice)
				next[union.Key()] = union
				cases++
			}
			if cases > maxCases {
				break
			}
		}
		possible = next
		if cases > maxCases {
			return membership.Unknown
		}
	}
	verdict := membership.Unknown
	for _, marks := range possible {
		this := membership.VerdictOf(condition.Accepts(marks))
		if verdict != membership.Unknown && verdict != this {
			return membership.Unknown
		}
		verdict = this
	}
	return verdict
}

// marksOfPattern returns the distinct marks of the states that fit a pattern, unless that takes
// cases past maxCases.
func marksOfPattern(condition *automata.Condition, pattern string, read []int, cases *int) []automata.Marks {
	free := slices.DeleteFunc(slices.Clone(read), func(output int) bool { return pattern[output] != nets.Doubt })
	*cases += 1 << min(len(free), 16)
	if *cases > maxCases {
		return nil
	}
	var choices []automata.Marks
	filled := []byte(strings.ReplaceAll(pattern, string(nets.Doubt), "0"))
	for _, filling := range automata.Alphabet(len(free)) {
		for i, output := range free {
			filled[output] = filling[i]
		}
		if marks := condition.Marks(automata.Bits(filled)); !slices.ContainsFunc(choices, marks.Equal) {
			choices = append(choices, marks)
		}
	}
	return choices
}

// truth is a value of Kleene's logic, in which "and" is the least and "or" the greatest.
type truth int8

const (
	no truth = iota - 1
	maybe
	yes
)

// truthOf reads one output of a pattern.
func truthOf(output byte) truth {
	switch output {
	case '0':
		return no
	case '1':
		return yes
	}
	return maybe
}

func evaluate(f automata.Formula, variable func(int) truth) truth {
	return automata.Fold(f, automata.Algebra[truth]{
		Var: variable,
		Not: func(t truth) truth { return -t },
		And: func(args ...truth) truth { return slices.Min(append(args, yes)) },
		Or:  func(args ...truth) truth { return slices.Max(append(args, no)) },
	})
}

// threeValuedVerdict takes linear time however many outputs are in doubt, but it misses a verdict
// that rests on two atoms being related.
func threeValuedVerdict(condition *automata.Condition, patterns []string) membership.Verdict {
	recurs := func(atom int) truth {
		most := no
		for _, pattern := range patterns {
			most = max(most, evaluate(condition.Atoms[atom], func(output int) truth { return truthOf(pattern[output]) }))
		}
		return most
	}
	if value := evaluate(condition.Formula, recurs); value != maybe {
		return membership.VerdictOf(value == yes)
	}
	return membership.Unknown
}
