package unroll_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/unroll"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const eightInputs = "inputs: [u0, u1, u2, u3, u4, u5, u6, u7]"

// miss returns a sum that is 0 on one letter and at most −1 on the others.
func miss(letter automata.Letter) string {
	sum := fmt.Sprint(-strings.Count(string(letter), "1"))
	for input := range len(letter) {
		sum += fmt.Sprintf(" %c u%d", "-+"[letter[input]-'0'], input)
	}
	return sum
}

func secret(length int) automata.Word { return randmodel.Word(randmodel.Seeded(7), 8, length) }

// lock returns a network with cells of some kind, of which the last is near 1 just after the secret.
func lock(length int, kind, gain, rest string) string {
	cells, before := "", "1"
	for i, letter := range secret(length) {
		name := fmt.Sprint("k", i)
		if i == length-1 {
			name = "last"
		}
		cells, before = cells+fmt.Sprintf("%s: %s*%s + (%s), ", name, gain, before, miss(letter)), name
	}
	return fmt.Sprintf("{kind: network, %s, %s: {%s}, %s}", eightInputs, kind, cells, rest)
}

// lockedMachine accepts after the secret. Between letters it takes a step that does not read.
func lockedMachine(length int) string {
	states := ""
	for i, letter := range secret(length) {
		states += fmt.Sprintf(`q%d: [{when: "%s", write: {t: a}, move: {t: R}, goto: p%d}, {goto: q0}], p%[1]d: [{read: {t: _}, stay: true, goto: q%[4]d}], `,
			i, automata.Minterm(letter).Format(randmodel.Names("u", 8)), i, i+1)
	}
	return fmt.Sprintf("{kind: machine, %s, tapes: [t], start: q0, states: {%s q%d: [{goto: q%[3]d}]}, accept: Inf(q%[3]d)}", eightInputs, states, length)
}

type lockCase struct {
	name, left, right string
	most              int // letters in the shrunk witness
}

func locks() []lockCase {
	never := "{kind: network, " + eightInputs + ", outputs: {y: 0*u0}, meaningful: Inf(y)}"
	const held = "outputs: {y: y + 2*last}, meaningful: Inf(y)"
	const often = "u0 + u1 + u2 + u3 + u4 + u5 - 5"
	rare := secret(18)[16:]
	return []lockCase{
		{"wide", "nets/wide.yaml", "nets/wide-locked.yaml", 17},
		{"long", lock(70, "threshold", "1", held), never, 71},
		{"sigmoid", lock(16, "sigmoid", "0.98", held), never, 17},
		{"precision", lock(16, "sigmoid", "0.98", "precision: 8, "+held), never, 17},
		{"machine", lockedMachine(24), never, 25},
		{"recurring", lock(16, "threshold", "1", "outputs: {y: last}, meaningful: Inf(y)"), never, 16},
		// Random words give every output both values here, but never make the two part.
		{"parting", lock(12, "threshold", "1", "outputs: {y: "+often+" + 6*last}, meaningful: Inf(y)"),
			"{kind: network, " + eightInputs + ", outputs: {y: " + often + "}, meaningful: Inf(y)}", 12},
		{"rare cycle", lock(12, "threshold", "1", fmt.Sprintf(
			`outputs: {y: y + last, a: 1 + (%s), b: 1 + (%s)}, meaningful: "Inf(y) & Inf(a) & Inf(b) & Fin(!a & !b)"`, miss(rare[0]), miss(rare[1]))), never, 14},
	}
}

func (c lockCase) query(t testing.TB) *query.Query { return differ(load(t, c.left), load(t, c.right)) }

func TestHuntOpensLocks(t *testing.T) {
	for _, c := range locks() {
		t.Run(c.name, func(t *testing.T) {
			if got := findings(t, unroll.Hunt, c.query(t), 4); got.Witness == nil || got.Witness.Size() > c.most || got.Covered != 0 {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestHuntSamplesWithinTheBoundAndReturns(t *testing.T) {
	q := differ(fussy{accepted: "(001)"}, load(t, silent))
	if got := findings(t, unroll.Hunt, q, 2); got.Settled() || got.Covered != 0 {
		t.Errorf("bound 2: %+v", got)
	}
	if got := findings(t, unroll.Hunt, q, 3); got.Witness == nil {
		t.Errorf("bound 3: %+v", got)
	}
}

func BenchmarkHunt(b *testing.B) {
	for _, c := range append(locks(),
		lockCase{name: "equal boolean-60", left: "nets/boolean-60.yaml", right: "nets/boolean-60-disguised.yaml"},
		lockCase{name: "equal sigmoid-12", left: "nets/sigmoid-12.yaml", right: "nets/sigmoid-12-disguised.yaml"},
		lockCase{name: "equal balance", left: "machines/balance.yaml", right: "machines/balance-stack.yaml"},
	) {
		b.Run(c.name, func(b *testing.B) {
			for q := c.query(b); b.Loop(); {
				findings(b, unroll.Hunt, q, 0)
			}
		})
	}
}
