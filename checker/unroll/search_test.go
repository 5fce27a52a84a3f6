package unroll_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/unroll"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// bruteForce returns the size of the smallest witness within the bound, or 0, and whether it decided
// every smaller lasso.
func bruteForce(q *query.Query, bound int) (smallest int, decided bool) {
	judge, width := q.NewJudge(), len(q.Inputs)
	for size := 1; size <= bound; size++ {
		for _, bits := range automata.Alphabet(width * size) {
			word := make(automata.Word, size)
			for t := range word {
				word[t] = bits[t*width:][:width]
			}
			for prefix := range size {
				switch judge.Rule(context.Background(), automata.Lasso{Prefix: word[:prefix], Cycle: word[prefix:]}, 1).Outcome {
				case query.Witness:
					return size, true
				case query.Undecided:
					return 0, false
				}
			}
		}
	}
	return 0, true
}

func TestSearchMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		inputs := 1 + r.IntN(2)
		q, bound := randomQuery(t, r, inputs), 7-2*inputs
		smallest, decided := bruteForce(q, bound)
		if !decided {
			t.Skip("no reference")
		}
		for _, solverOnly := range []bool{false, true} {
			got := findings(t, unroll.Counting(new(int), solverOnly), q, bound)
			if smallest == 0 && (got.Witness != nil || got.Covered != bound) ||
				smallest > 0 && (got.Witness == nil || got.Witness.Size() != smallest || got.Covered != smallest-1) {
				t.Fatalf("solver only = %v: %+v, but the smallest witness has size %d", solverOnly, got, smallest)
			}
		}
	})
}

// This checks every lasso that it draws, where a search shows only its first witness.
func TestClosureNeverContradictsTheJudge(t *testing.T) {
	closed, drawn := 0, 0
	for seed := range uint64(150) {
		r := randmodel.Seeded(seed)
		q := randomQuery(t, r, 1+r.IntN(2))
		if randmodel.OneIn(r, 2) {
			q.Goal = automata.Literal(0, randmodel.OneIn(r, 2))
		}
		for range 4 {
			lasso := randmodel.Lasso(r, len(q.Inputs), 6)
			outcome := q.NewJudge().Rule(context.Background(), lasso, 1).Outcome
			sure, candidate := unroll.Foresees(q, lasso, r.IntN(2), r.IntN(24))
			if sure && outcome == query.Harmless || !candidate && outcome == query.Witness {
				t.Fatalf("seed %d, %v: outcome %d, but sure = %v and candidate = %v", seed, lasso, outcome, sure, candidate)
			}
			if drawn++; sure || !candidate {
				closed++
			}
		}
	}
	if 2*closed < drawn {
		t.Errorf("only %d of %d lassos closed", closed, drawn)
	}
}

// The first pair agrees for longer than any unrolling, and the second has equal interval circuits.
// Were either taken for twins, no lasso would be a candidate.
func TestLookalikesAreNoTwins(t *testing.T) {
	for _, pair := range [][2]string{
		{"precision: 8, sigmoid: {x: x + u/256}, outputs: {y: 1 - x + 255/256}", "precision: 8, sigmoid: {x: x + u/256}, outputs: {y: 2 - x}"},
		{"sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x + 1e-30}", "sigmoid: {x: x/2 + u/2}, outputs: {y: 3/2*x}"},
	} {
		model := func(cells string) query.Model {
			return load(t, "{kind: network, inputs: [u], meaningful: Inf(y), "+cells+"}")
		}
		if got := findings(t, unroll.Search, differ(model(pair[0]), model(pair[1])), 2); got.Witness == nil {
			t.Errorf("%s: %+v", pair[0], got)
		}
	}
}

// The two machines have one transition circuit, but only the second sees every letter.
func TestMachinesThatReadAtTheirOwnPaceAreNoTwins(t *testing.T) {
	machine := func(stay bool) query.Model {
		return load(t, fmt.Sprintf(`{kind: machine, inputs: [u], start: look, accept: Inf(hit), states: {
			look: [{when: u, goto: hit}, {goto: miss}], hit: [{stay: %v, goto: look}], miss: [{stay: %[1]v, goto: look}]}}`, stay))
	}
	if got := findings(t, unroll.Search, differ(machine(false), machine(true)), 2); fmt.Sprint(got.Witness) != "(01)" {
		t.Errorf("%+v", got)
	}
}

// Each machine accepts, but first repeats its state with another tape or input position.
func TestARepeatedStateAloneDoesNotClose(t *testing.T) {
	for stream, states := range map[string]string{
		"(0)": `a: [{write: {t: o}, move: {t: R}, goto: b}], b: [{move: {t: R}, goto: c}], c: [{move: {t: R}, goto: back}],
			back: [{read: {t: o}, goto: end}, {move: {t: L}, goto: back}], end: [{goto: end}]`,
		"(00001)": `a: [{when: u, stay: true, goto: end}, {goto: a}], end: [{goto: a}]`,
	} {
		model := load(t, "{kind: machine, inputs: [u], tapes: [t], start: a, accept: Inf(end), states: {"+states+"}}")
		q := differ(model, load(t, silent))
		for horizon := range 12 {
			if _, candidate := unroll.Foresees(q, modeltest.Lasso(t, stream, q.Inputs), 1, horizon); !candidate {
				t.Errorf("%s is ruled out at horizon %d", stream, horizon)
			}
		}
	}
}

const silent = "{kind: network, inputs: [u], outputs: {y: 0*u}, meaningful: Inf(y)}"

// counter fires once it has seen 200 ones, which its eight bits count exactly.
const counter = "{kind: network, inputs: [u], precision: 8, sigmoid: {x: x + u/256}, outputs: {y: 256/200*x}, meaningful: Inf(y)}"

func TestSmallestWitnesses(t *testing.T) {
	for _, known := range []struct {
		left, right string
		size        int
	}{
		{"nets/near-a.yaml", "nets/near-b.yaml", 10},
		{"machines/balance.yaml", "machines/balance-capped.yaml", 10},
		{"nets/leaky.yaml", "nets/leaky-8bit.yaml", 2},
		// These agree for as long as any unrolling lasts, so a vacuous UNSAT would miss them.
		{"nets/drift.yaml", silent, 1},
		{counter, silent, 1},
	} {
		q := differ(load(t, known.left), load(t, known.right))
		// The solver alone is slow on a machine whose input head moves at its own pace.
		for _, solverOnly := range []bool{false, !strings.HasPrefix(known.left, "machines")} {
			got := findings(t, unroll.Counting(new(int), solverOnly), q, 12)
			if got.Witness == nil || got.Witness.Size() != known.size || got.Covered != known.size-1 {
				t.Fatalf("%s, solver only = %v: %+v", known.left, solverOnly, got)
			}
			if again := findings(t, unroll.Counting(new(int), solverOnly), q, 12); again.Witness.String() != got.Witness.String() {
				t.Errorf("%s: %v, and then %v", known.left, got.Witness, again.Witness)
			}
		}
	}
}

// wideSigmoid returns a network of eight inputs whose output cannot tell the given biases apart for long.
func wideSigmoid(bias string) string {
	return `{kind: network, inputs: [a, b, c, d, e, f, g, h], meaningful: Inf(y),
		sigmoid: {x: x/8 + a/4 + b/4 + c/4, z: z/8 + x/16 + d/2 - e/2 + f/2 - g/2 + h/2}, outputs: {y: z + ` + bias + `}}`
}

func TestWideLettersAreCoveredWithoutEnumeration(t *testing.T) {
	for _, pair := range []struct {
		left, right string
		bound       int
	}{
		{"nets/wide.yaml", "nets/wide-locked.yaml", 6},
		{"nets/boolean-60.yaml", "nets/boolean-60-disguised.yaml", 6},
		{wideSigmoid("5/8"), wideSigmoid("11/16"), 5},
	} {
		judged := 0
		got := findings(t, unroll.Counting(&judged, false), differ(load(t, pair.left), load(t, pair.right)), pair.bound)
		if got.Covered != pair.bound || judged > 1000 {
			t.Errorf("%s: %+v after judging %d lassos", pair.left, got, judged)
		}
	}
}

// fussy has no circuit. It accepts one stream, cannot decide another, and rejects the rest.
type fussy struct{ accepted, undecided string }

func (fussy) Inputs() []string                 { return []string{"u"} }
func (f fussy) NewDecider() membership.Decider { return f }

func (f fussy) Decide(_ context.Context, lasso automata.Lasso, _ membership.Effort) membership.Decision {
	if lasso.String() == f.undecided {
		return membership.Decision{}
	}
	return membership.Decision{Verdict: membership.VerdictOf(lasso.String() == f.accepted)}
}

func TestAnUndecidedLassoEndsTheCoverButNotTheSearch(t *testing.T) {
	got := findings(t, unroll.Search, differ(fussy{undecided: "0(01)"}, load(t, silent)), 8)
	if got.Covered != 2 || got.Stuck == nil || got.Witness != nil {
		t.Errorf("%+v", got)
	}
	got = findings(t, unroll.Search, differ(fussy{"1100(001)", "0(01)"}, load(t, silent)), 8)
	if got.Covered != 2 || fmt.Sprint(got.Witness) != "1100(001)" {
		t.Errorf("%+v", got)
	}
}

func TestSearchSkipsWhatIsCovered(t *testing.T) {
	search := &query.Search{Query: differ(fussy{undecided: "(01)"}, load(t, silent)), Bound: 4}
	search.Cover("another", 3)
	if err := unroll.Search(context.Background(), search); err != nil || search.Findings().Covered != 4 {
		t.Errorf("%+v, %v", search.Findings(), err)
	}
}

func TestTheOnlyStreamSettlesAQueryWithNoInputs(t *testing.T) {
	model := load(t, "{kind: network, inputs: [], outputs: {y: 1 - y}, meaningful: Inf(y)}")
	if got := findings(t, unroll.Search, differ(model, model), 0); !got.Proved {
		t.Errorf("%+v", got)
	}
}

func TestSearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
	defer cancel()
	search := &query.Search{Query: differ(load(t, "nets/sigmoid-12.yaml"), load(t, "nets/sigmoid-12-disguised.yaml"))}
	if err := unroll.Search(ctx, search); !errors.Is(err, context.DeadlineExceeded) || search.Findings().Stuck != nil {
		t.Errorf("%+v, %v", search.Findings(), err)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, pair := range []struct {
		name, left, right string
		bound             int
	}{
		{"near", "nets/near-a.yaml", "nets/near-b.yaml", 10},
		{"balance", "machines/balance.yaml", "machines/balance-capped.yaml", 10},
		{"stack", "machines/balance.yaml", "machines/balance-stack.yaml", 12},
		{"leaky", "nets/leaky.yaml", "nets/leaky-halved.yaml", 16},
		{"pair", "nets/pair-sigmoid.yaml", "nets/pair-boolean.yaml", 32},
		{"wide", "nets/wide.yaml", "nets/wide-locked.yaml", 17},
		{"boolean-60", "nets/boolean-60.yaml", "nets/boolean-60-disguised.yaml", 16},
		{"sigmoid-12", "nets/sigmoid-12.yaml", "nets/sigmoid-12-disguised.yaml", 6},
		{"wide-sigmoid", wideSigmoid("5/8"), wideSigmoid("11/16"), 8},
	} {
		b.Run(pair.name, func(b *testing.B) {
			q, judged := differ(load(b, pair.left), load(b, pair.right)), 0
			for b.Loop() {
				b.ReportMetric(float64(findings(b, unroll.Counting(&judged, false), q, pair.bound).Covered), "covered")
			}
			b.ReportMetric(float64(judged), "judged")
		})
	}
}
