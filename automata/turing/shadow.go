package turing

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Shadowed finds the first rule that a single earlier rule covers completely, so that it can never
// be taken. A machine's file may not have one. If there is none, later is −1.
func Shadowed(rules []Rule) (earlier, later int, err error) {
	defer bdd.Catch(&err)
	s := shadows{rules: rules, groups: map[string]*readGroup{}}
	for later = range rules {
		earlier = s.firstCover(later)
		if earlier >= 0 {
			return earlier, later, nil
		}
		s.add(later)
	}
	return -1, -1, nil
}

// shadows files rules under what they read, so that a rule is compared only with those that may cover it.
type shadows struct {
	rules []Rule
	// tapeSets has each set of tapes that some rule reads.
	tapeSets [][]int
	groups   map[string]*readGroup
	// letters and guards are made on demand: most pairs of rules part on what they read.
	letters *bdd.Manager
	guards  map[int]bdd.Node
	key     []byte
}

// readGroup is the rules that read the same symbols on the same tapes.
type readGroup struct {
	rules []int
	// fitting holds the letters of the first few rules, as many as joined counts.
	fitting bdd.Node
	joined  int
}

// keyOf names what a rule reads on some tapes. It is valid until the next call.
func (s *shadows) keyOf(rule int, tapes []int) []byte {
	s.key = s.key[:0]
	for _, tape := range tapes {
		s.key = binary.AppendVarint(binary.AppendUvarint(s.key, uint64(tape)), int64(s.rules[rule].On(tape).Read))
	}
	return s.key
}

func (s *shadows) add(rule int) {
	var tapes []int
	for _, action := range s.rules[rule].Actions {
		if action.Read != Any {
			tapes = append(tapes, action.Tape)
		}
	}
	if !slices.ContainsFunc(s.tapeSets, func(set []int) bool { return slices.Equal(set, tapes) }) {
		s.tapeSets = append(s.tapeSets, tapes)
	}
	group := s.groups[string(s.keyOf(rule, tapes))]
	if group == nil {
		group = &readGroup{fitting: bdd.False}
		s.groups[string(s.key)] = group
	}
	group.rules = append(group.rules, rule)
}

func (s *shadows) guard(rule int) bdd.Node {
	if s.letters == nil {
		s.letters, s.guards = bdd.New(context.Background()), map[int]bdd.Node{}
	}
	if _, known := s.guards[rule]; !known {
		s.guards[rule] = s.rules[rule].When.Diagram(s.letters)
	}
	return s.guards[rule]
}

// firstCover returns the first filed rule that covers this one, or −1.
func (s *shadows) firstCover(later int) int {
	first := -1
	for _, tapes := range s.tapeSets {
		group := s.groups[string(s.keyOf(later, tapes))]
		if group == nil {
			continue
		}
		guard := s.guard(later)
		// The union of a few guards can be far larger than they are, and only pays when there are many.
		const many = 256
		if len(group.rules) > many {
			for ; group.joined < len(group.rules); group.joined++ {
				group.fitting = s.letters.Or(group.fitting, s.guard(group.rules[group.joined]))
			}
			if s.letters.Without(guard, group.fitting) != bdd.False {
				continue
			}
		}
		at := slices.IndexFunc(group.rules, func(earlier int) bool { return s.letters.Without(guard, s.guard(earlier)) == bdd.False })
		if at >= 0 && (first < 0 || group.rules[at] < first) {
			first = group.rules[at]
		}
	}
	return first
}
