package tapes

import (
	"cmp"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
)

// program is a machine's rules as flat arrays. Each state finds its first fitting rule through a
// backtracking automaton (Augustsson, "Compiling pattern matching", 1985). Unlike a decision tree,
// which may be exponential in the number of tapes, it holds each test of each rule at most once.
type program struct {
	entries  []target // by state
	tests    []test
	branches []target
	rules    []rule
	effects  []effect
}

// target is the index of a test if it is not negative, else halt or the complement of a rule's index.
type target int32

const halt target = -1 << 31

// test branches on the symbol under a head, or on a bit of the letter.
type test struct {
	source       int32 // a tape, or the complement of an input
	least, count int32 // the values that have a branch of their own
	first        int32 // where those start in branches
	otherwise    target
}

type rule struct {
	next       int32
	first, end int32 // its range in effects
	advances   bool  // the input head
}

// effect is an action that writes or moves.
type effect struct {
	tape, move int32
	write      turing.Symbol
}

// pattern is a rule with the reads that are still to be tested.
type pattern struct {
	reads []turing.Action
	when  automata.Formula
	taken target
}

func compile(m *turing.Machine) program {
	p := program{entries: make([]target, len(m.States)), rules: make([]rule, 0, m.RuleCount())}
	var patterns []pattern
	var reads []turing.Action
	for state := range m.States {
		patterns, reads = patterns[:0], reads[:0]
		for _, source := range m.States[state].Rules {
			firstRead, firstEffect := len(reads), len(p.effects)
			for _, action := range source.Actions {
				if action.Read != turing.Any {
					reads = append(reads, action)
				}
				if action.Write != turing.Keep || action.Move != turing.Still {
					p.effects = append(p.effects, effect{int32(action.Tape), int32(action.Move), action.Write})
				}
			}
			patterns = append(patterns, pattern{reads[firstRead:], source.When, ^target(len(p.rules))})
			p.rules = append(p.rules, rule{int32(source.Goto), int32(firstEffect), int32(len(p.effects)), !source.Stay})
		}
		p.entries[state] = p.firstOf(patterns, halt)
	}
	return p
}

// firstOf compiles the choice of the first pattern that fits. It consumes the patterns.
func (p *program) firstOf(patterns []pattern, otherwise target) target {
	for end := len(patterns); end > 0; {
		start := end - 1
		if last := patterns[start]; len(last.reads) == 0 {
			otherwise = automata.Branch(last.when, last.taken, otherwise, p.testInput)
		} else {
			for start > 0 && len(patterns[start-1].reads) > 0 && patterns[start-1].reads[0].Tape == last.reads[0].Tape {
				start--
			}
			otherwise = p.switchOnTape(patterns[start:end], otherwise)
		}
		end = start
	}
	return otherwise
}

// widestGap is the most that neighbouring symbols of one test may differ, which keeps branches linear.
const widestGap = 8

// switchOnTape compiles patterns whose next reads are all on one tape. Those that read different
// symbols exclude each other, so only the order among equals matters.
func (p *program) switchOnTape(patterns []pattern, otherwise target) target {
	slices.SortStableFunc(patterns, func(a, b pattern) int { return cmp.Compare(a.reads[0].Read, b.reads[0].Read) })
	tape, entry := int32(patterns[0].reads[0].Tape), otherwise
	for len(patterns) > 0 {
		least := patterns[0].reads[0].Read
		var branches []target
		for len(patterns) > 0 && int(patterns[0].reads[0].Read-least) < len(branches)+widestGap {
			symbol, equal := least+turing.Symbol(len(branches)), 0
			for ; equal < len(patterns) && patterns[equal].reads[0].Read == symbol; equal++ {
				patterns[equal].reads = patterns[equal].reads[1:]
			}
			branches = append(branches, p.firstOf(patterns[:equal], otherwise))
			patterns = patterns[equal:]
		}
		entry = p.addTest(tape, int32(least), entry, branches...)
	}
	return entry
}

func (p *program) testInput(input int, then, otherwise target) target {
	return p.addTest(^int32(input), 0, halt, otherwise, then)
}

func (p *program) addTest(source, least int32, otherwise target, branches ...target) target {
	p.tests = append(p.tests, test{source, least, int32(len(branches)), int32(len(p.branches)), otherwise})
	p.branches = append(p.branches, branches...)
	return target(len(p.tests) - 1)
}

// follow returns where a test leads on a value.
func (p *program) follow(t *test, value int32) target {
	if offset := value - t.least; uint32(offset) < uint32(t.count) {
		return p.branches[t.first+offset]
	}
	return t.otherwise
}

// bit returns the value of a test whose source is an input.
func (t *test) bit(letter automata.Letter) int32 { return int32(letter[^t.source] & 1) }

// choose returns the first rule that fits, or halt, and the number of tests that it made.
func (p *program) choose(state int32, letter automata.Letter, tapes []tape) (at target, tests int64) {
	for at = p.entries[state]; at >= 0; tests++ {
		if t := &p.tests[at]; t.source < 0 {
			at = p.follow(t, t.bit(letter))
		} else {
			at = p.follow(t, int32(*tapes[t.source].scanned()))
		}
	}
	return at, tests
}
