package wagner_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// classified classifies an automaton and verifies the evidence.
func classified(t rapid.TB, a *automata.Automaton) *wagner.Result {
	result := modeltest.Must(wagner.Classify(context.Background(), a))(t)
	if err := verify(a, result); err != nil {
		t.Fatal(err)
	}
	return result
}

func verify(a *automata.Automaton, result *wagner.Result) error {
	if len(result.Longest) != result.Chain || result.Chain != result.Degree[0].Exponent+1 {
		return errors.New("the longest chain has the wrong length")
	}
	signs := map[wagner.Side][]bool{wagner.Accepting: {true}, wagner.Rejecting: {false}, wagner.Both: {true, false}}[result.Side]
	return errors.Join(verifyChain(a, result.Longest), verifyTrees(a, result.Trees, signs, result.Degree, nil))
}

// verifyTrees checks trees that must be reachable from a cycle, or from the start if that is nil.
func verifyTrees(a *automata.Automaton, trees []*wagner.Tree, signs []bool, length wagner.Ordinal, from *wagner.Cycle) error {
	if len(length) == 0 {
		signs = nil
	}
	if len(trees) != len(signs) {
		return fmt.Errorf("%d trees, want %d", len(trees), len(signs))
	}
	for i, tree := range trees {
		term, at := length[len(length)-1], from
		if tree.Term() != term {
			return fmt.Errorf("a tree counts %v, want %v", tree.Term(), term)
		}
		for place, chain := range tree.Chains {
			if len(chain) != term.Exponent+1 || chain[0].Accepts != (signs[i] == (place%2 == 0)) {
				return errors.New("a chain has the wrong length or sign")
			}
			if to := chain[0].States[0]; at != nil && (at.States[0] == wagner.Sink || to != wagner.Sink && !a.Reaching([]int32{to})[at.States[0]]) {
				return errors.New("a chain cannot reach the next")
			} else if at != nil && to == wagner.Sink && !canFallOff(a, at.States[0]) {
				return errors.New("a chain cannot reach the sink")
			}
			if err := verifyChain(a, chain); err != nil {
				return err
			}
			at = &chain[0]
		}
		if err := verifyTrees(a, tree.Branches, []bool{true, false}, length[:len(length)-1], at); err != nil {
			return err
		}
	}
	return nil
}

func canFallOff(a *automata.Automaton, from int32) bool {
	var incomplete []int32
	for state := range int32(a.Nodes()) {
		if slices.ContainsFunc(automata.Alphabet(len(a.Inputs)), func(letter automata.Letter) bool { return a.Successors([]int32{state}, letter) == nil }) {
			incomplete = append(incomplete, state)
		}
	}
	return a.Reaching(incomplete)[from]
}

func verifyChain(a *automata.Automaton, chain wagner.Chain) error {
	var inner automata.Marks
	for i, cycle := range chain {
		edges, _, err := a.Recurring(context.Background(), cycle.Lasso)
		if err != nil {
			return err
		}
		var repeated, marks automata.Marks
		var states []int32
		for _, edge := range edges {
			repeated.Add(int(edge))
			marks.AddAll(a.MarkSets[a.Marks[edge]])
			states = append(states, a.To[edge])
		}
		if slices.Sort(states); edges == nil {
			states = []int32{wagner.Sink}
		}
		switch {
		case !slices.Equal(slices.Compact(states), cycle.States):
			return fmt.Errorf("%v does not repeat %v", cycle.Lasso, cycle.States)
		case cycle.Accepts != (edges != nil && a.Acceptance.Accepts(marks)):
			return fmt.Errorf("%v has the other verdict", cycle.Lasso)
		case i > 0 && (chain[i-1].Accepts == cycle.Accepts || inner == nil || !inner.SubsetOf(repeated)):
			return fmt.Errorf("%v does not alternate around the cycle before it", cycle.Lasso)
		}
		inner = repeated
	}
	return nil
}

func TestFalseEvidenceIsCaught(t *testing.T) {
	a := canonical(wagner.Ordinal{{Exponent: 2, Coefficient: 1}, {Exponent: 0, Coefficient: 3}}, wagner.Accepting)
	for name, spoil := range map[string]func(*wagner.Result){
		"side":    func(r *wagner.Result) { r.Side = wagner.Rejecting },
		"degree":  func(r *wagner.Result) { r.Degree[1].Coefficient++ },
		"states":  func(r *wagner.Result) { r.Longest[0].States[0]++ },
		"lasso":   func(r *wagner.Result) { r.Longest[0].Lasso = r.Longest[1].Lasso },
		"nesting": func(r *wagner.Result) { slices.Reverse(r.Longest) },
		"order":   func(r *wagner.Result) { slices.Reverse(r.Trees[0].Chains) },
		"branch":  func(r *wagner.Result) { r.Trees[0].Branches[1] = r.Trees[0].Branches[0] },
	} {
		result := classified(t, a)
		if spoil(result); verify(a, result) == nil {
			t.Errorf("a wrong %s passed", name)
		}
	}
}
