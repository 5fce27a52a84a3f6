package turing

import (
	"context"

	"github.com/omeganet/omeganet/automata/bdd"
)

// Shadowed finds the first rule that a single earlier rule covers completely, so that it can never
// be taken. A machine's file may not have one. If there is none, later is −1.
func Shadowed(rules []Rule) (earlier, later int, err error) {
	defer bdd.Catch(&err)
	var letters *bdd.Manager // made on demand: most pairs of rules part on what they read
	for later = range rules {
		for earlier = range later {
			if !readsCover(&rules[earlier], &rules[later]) {
				continue
			}
			if letters == nil {
				letters = bdd.New(context.Background())
			}
			if letters.Without(rules[later].When.Diagram(letters), rules[earlier].When.Diagram(letters)) == bdd.False {
				return earlier, later, nil
			}
		}
	}
	return -1, -1, nil
}

func readsCover(earlier, later *Rule) bool {
	for _, action := range earlier.Actions {
		if action.Read != Any && action.Read != later.On(action.Tape).Read {
			return false
		}
	}
	return true
}
