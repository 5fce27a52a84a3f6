package hoa

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/bdd"
)

// Write writes an automaton as HOA v1. Marks that the condition does not use are left out.
func Write(ctx context.Context, w io.Writer, a *automata.Automaton) error {
	labels, aliases, err := labelTexts(ctx, a)
	if err != nil {
		return err
	}
	condition, used := a.Acceptance.AsFormula().NegationsInward().Compacted()
	signatures := signatureTexts(a.MarkSets, used)
	onStates := marksOnStates(a, signatures)
	properties, err := propertiesOf(ctx, a, signatures, onStates)
	if err != nil {
		return err
	}

	out := bufio.NewWriterSize(w, 1<<16) // it keeps the first error for Flush
	fmt.Fprintf(out, "HOA: v1\ntool: \"omeganet\"\nStates: %d\n", a.Nodes())
	for _, start := range a.Start {
		fmt.Fprintf(out, "Start: %d\n", start)
	}
	fmt.Fprintf(out, "AP: %d", len(a.Inputs))
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, input := range a.Inputs {
		fmt.Fprintf(out, ` "%s"`, escape.Replace(input))
	}
	if name := conditionName(condition, len(used)); name != "" {
		fmt.Fprintf(out, "\nacc-name: %s", name)
	}
	fmt.Fprintf(out, "\nAcceptance: %d %s\nproperties: %s\n%s--BODY--\n", len(used), conditionText(condition), properties, aliases)
	var lines []byte
	for state := range a.Nodes() {
		first, end := a.First[state], a.First[state+1]
		lines = strconv.AppendInt(append(lines[:0], "State: "...), int64(state), 10)
		if onStates && first < end {
			lines = append(lines, signatures[a.Marks[first]]...)
		}
		for edge := first; edge < end; edge++ {
			lines = append(append(append(lines, "\n["...), labels[a.Labels[edge]]...), "] "...)
			lines = strconv.AppendInt(lines, int64(a.To[edge]), 10)
			if !onStates {
				lines = append(lines, signatures[a.Marks[edge]]...)
			}
		}
		lines = append(lines, '\n')
		if _, err := out.Write(lines); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "--END--")
	return out.Flush()
}

// labelTexts spells each label as a sum of products. If some label has no short one, every node of
// the diagrams gets an `Alias:` line instead.
func labelTexts(ctx context.Context, a *automata.Automaton) (labels map[bdd.Node]string, aliases []byte, err error) {
	labels = map[bdd.Node]string{bdd.False: "f", bdd.True: "t"}
	formulas, err := a.LabelFormulas(ctx)
	if !errors.Is(err, automata.ErrLongLabel) && !errors.Is(err, bdd.ErrTooLarge) {
		for label, formula := range formulas {
			labels[label] = string(appendFormula(nil, formula, labelSyntax))
		}
		return labels, nil, err
	}
	var name func(bdd.Node) string
	name = func(node bdd.Node) string {
		if _, known := labels[node]; !known && ctx.Err() == nil {
			input, low, high := a.Letters.Branches(node)
			otherwise, then := name(low), name(high)
			labels[node] = "@n" + strconv.Itoa(len(labels)-2)
			aliases = fmt.Appendf(aliases, "Alias: %s %d&%s | !%[2]d&%[4]s\n", labels[node], input, then, otherwise)
		}
		return labels[node]
	}
	for _, label := range a.Labels {
		name(label)
	}
	return labels, aliases, ctx.Err()
}

// signatureTexts spells each set of marks, with a space in front. A mark is called by its place in used.
func signatureTexts(sets []automata.Marks, used []int) []string {
	texts := make([]string, len(sets))
	for i, set := range sets {
		var places []string
		for mark := range set.All() {
			if place, found := slices.BinarySearch(used, mark); found {
				places = append(places, strconv.Itoa(place))
			}
		}
		if places != nil {
			texts[i] = " {" + strings.Join(places, " ") + "}"
		}
	}
	return texts
}

// marksOnStates reports whether the edges of each state agree in their marks.
func marksOnStates(a *automata.Automaton, signatures []string) bool {
	for state := range a.Nodes() {
		for edge := a.First[state] + 1; edge < a.First[state+1]; edge++ {
			if signatures[a.Marks[edge]] != signatures[a.Marks[edge-1]] {
				return false
			}
		}
	}
	return true
}

func propertiesOf(ctx context.Context, a *automata.Automaton, signatures []string, onStates bool) (properties string, err error) {
	defer bdd.Catch(&err)
	letters := bdd.New(ctx)
	carry := a.LabelCopier(letters)
	complete, colored := len(a.Start) > 0, len(a.Start) > 0
	for state := range a.Nodes() {
		covered := bdd.False
		for edge := a.First[state]; edge < a.First[state+1]; edge++ {
			if complete {
				covered = letters.Or(covered, carry(a.Labels[edge]))
			}
			colored = colored && strings.Count(signatures[a.Marks[edge]], " ") == 1
		}
		complete, colored = complete && covered == bdd.True, colored && a.First[state] < a.First[state+1]
	}
	deterministic, err := a.Deterministic(ctx)
	properties = "trans-labels explicit-labels trans-acc"
	if onStates {
		properties = "trans-labels explicit-labels state-acc"
	}
	if colored {
		properties += " colored"
	}
	if complete {
		properties += " complete"
	}
	if deterministic {
		properties += " deterministic"
	}
	return properties, err
}
