package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/internal/randmodel"
)

func automataWorkloads() []Workload {
	return []Workload{
		{Name: "deterministic HOA", Goal: 3, Cases: deterministicCases},
		{Name: "Muller table", Goal: 50, Cases: mullerCases},
		{Name: "LTL", Goal: 2, Mean: true, Cases: formulaCases},
		{Name: "nondeterministic inclusion", Goal: 2, Mean: true, Cases: inclusionCases},
		{Name: "tiny check", Goal: 2, Cases: tinyCases},
	}
}

// againstSpot is a case for one of Spot's filters, which exit as we do: with 0 for yes and 1 for no.
func (b *Bench) againstSpot(name string, ours []string, program string, theirs ...string) Case {
	answer := ByExit("yes", "no")
	return Case{Name: name, Ours: b.us(answer, ours...), Peers: []Contestant{{program, append([]string{program, "--quiet"}, theirs...), answer}}}
}

// markedCondition is an acceptance condition in HOA, with a way to draw an edge's marks.
type markedCondition struct {
	header string
	draw   func() string
	// A changed edge has the first marks in one automaton and the second in the other.
	changed [2]string
}

func parityCondition(r randmodel.Source) markedCondition {
	return markedCondition{
		"acc-name: parity min even 6\nAcceptance: 6 Inf(0) | (Fin(1) & (Inf(2) | (Fin(3) & (Inf(4) | Fin(5)))))",
		func() string { return fmt.Sprint(r.IntN(6)) }, [2]string{"1", "0"},
	}
}

func rabinCondition(r randmodel.Source) markedCondition {
	return markedCondition{
		"acc-name: Rabin 3\nAcceptance: 6 (Fin(0) & Inf(1)) | (Fin(2) & Inf(3)) | (Fin(4) & Inf(5))",
		func() string {
			marks := slices.DeleteFunc(strings.Fields("0 1 2 3 4 5"), func(string) bool { return !randmodel.OneIn(r, 4) })
			return strings.Join(marks, " ")
		}, [2]string{"0 2 4", "1 3 5"},
	}
}

func mullerCondition(r randmodel.Source, rows, sets int) markedCondition {
	var terms []string
	for _, row := range shuffledNumbers(r, 1<<sets)[:rows] {
		literals := make([]string, sets)
		for mark := range literals {
			literals[mark] = fmt.Sprintf("%s(%d)", []string{"Fin", "Inf"}[row>>mark&1], mark)
		}
		terms = append(terms, "("+strings.Join(literals, "&")+")")
	}
	return markedCondition{
		fmt.Sprintf("Acceptance: %d %s", sets, strings.Join(terms, " | ")),
		func() string { return fmt.Sprint(r.IntN(sets)) }, [2]string{"0", "1"},
	}
}

func shuffledNumbers(r randmodel.Source, count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		j := r.IntN(i + 1)
		numbers[i], numbers[j] = numbers[j], i
	}
	return numbers
}

// markedEdge is an edge of a complete deterministic automaton. Edge 4s+l leaves state s on letter l.
type markedEdge struct {
	to    int
	marks string
}

const lettersPerState = 4

func deterministicText(header string, start int, edges []markedEdge) string {
	labels := [lettersPerState]string{"!0&!1", "0&!1", "!0&1", "0&1"}
	text := fmt.Appendf(nil, "HOA: v1\nStates: %d\nStart: %d\nAP: 2 \"a\" \"b\"\n%s\n", len(edges)/lettersPerState, start, header)
	text = append(text, "properties: trans-labels explicit-labels trans-acc complete deterministic\n--BODY--\n"...)
	for i, edge := range edges {
		if i%lettersPerState == 0 {
			text = fmt.Appendf(text, "State: %d\n", i/lettersPerState)
		}
		text = fmt.Appendf(text, "[%s] %d", labels[i%lettersPerState], edge.to)
		if edge.marks != "" {
			text = fmt.Appendf(text, " {%s}", edge.marks)
		}
		text = append(text, '\n')
	}
	return string(text) + "--END--\n"
}

// doubling is how a copy with one more bit of state differs from its original.
type doubling string

const (
	sameMarks   doubling = "same marks"       // the bit is useless
	lateMark    doubling = "one mark late"    // the bit puts mark 0 off by a step, which keeps the language
	changedEdge doubling = "one edge changed" // as sameMarks, but for the marks of one edge
)

// postponed returns the marks of an edge that pays a mark 0 that is owed, and whether it owes its own.
func postponed(marks string, owed int) (late string, owes int) {
	if rest, found := strings.CutPrefix(marks+" ", "0 "); found {
		marks, owes = rest, 1
	}
	return strings.TrimSpace(strings.Repeat("0 ", owed) + marks), owes
}

// doubledCase compares a strongly connected random automaton with a copy that has twice the states,
// in another order.
func (b *Bench) doubledCase(kind string, condition markedCondition, states int, how doubling) (Case, error) {
	edges, tour := make([]markedEdge, lettersPerState*states), shuffledNumbers(b.Random, states)
	for i := range edges {
		edges[i] = markedEdge{b.Random.IntN(states), condition.draw()}
	}
	for i, state := range tour {
		edges[lettersPerState*state+b.Random.IntN(lettersPerState)].to = tour[(i+1)%states]
	}
	chosen := b.Random.IntN(len(edges))
	edges[chosen].marks = condition.changed[0]
	doubled, number := make([]markedEdge, 2*len(edges)), shuffledNumbers(b.Random, 2*states)
	for i, edge := range edges {
		flip := b.Random.IntN(2)
		for bit := range 2 {
			marks, next := edge.marks, bit^flip
			if how == lateMark {
				marks, next = postponed(marks, bit)
			} else if how == changedEdge && i == chosen && bit == 1 {
				marks = condition.changed[1]
			}
			from := number[2*(i/lettersPerState)+bit]
			doubled[lettersPerState*from+i%lettersPerState] = markedEdge{number[2*edge.to+next], marks}
		}
	}
	name, stem := fmt.Sprintf("%s, %d against %d states, %s", kind, states, 2*states, how), fmt.Sprint(kind, states, "-", strings.ReplaceAll(string(how), " ", "-"))
	left, right := stem+"-a.hoa", stem+"-b.hoa"
	if err := b.write(left, deterministicText(condition.header, 0, edges)); err != nil {
		return Case{}, err
	}
	return b.againstSpot(name, []string{"equiv", left, right}, "autfilt", "--equivalent-to="+left, right),
		b.write(right, deterministicText(condition.header, number[0], doubled))
}

func (b *Bench) doubledCases(kind string, condition markedCondition, states int, ways ...doubling) (cases []Case, err error) {
	for _, how := range ways {
		c, err := b.doubledCase(kind, condition, states, how)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func deterministicCases(b *Bench) ([]Case, error) {
	parity, err := b.doubledCases("parity", parityCondition(b.Random), b.size(60_000, 30), sameMarks, lateMark, changedEdge)
	if err != nil {
		return nil, err
	}
	rabin, err := b.doubledCases("Rabin", rabinCondition(b.Random), b.size(60_000, 30), sameMarks, lateMark, changedEdge)
	if err != nil {
		return nil, err
	}
	large, err := b.doubledCase("parity", parityCondition(b.Random), b.size(500_000, 100), lateMark)
	large.Peers = nil
	return slices.Concat(parity, rabin, []Case{large}), err
}

func mullerCases(b *Bench) ([]Case, error) {
	return b.doubledCases("Muller", mullerCondition(b.Random, b.size(150, 5), b.size(14, 4)), b.size(1000, 10), lateMark, changedEdge)
}

func tinyCases(b *Bench) ([]Case, error) {
	return b.doubledCases("parity", parityCondition(b.Random), 3, sameMarks, changedEdge)
}
