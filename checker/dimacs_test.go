package checker_test

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/modeltest/pairs"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestCaDiCaLAgreesOnTheBoundedQuery(t *testing.T) {
	if _, err := exec.LookPath("cadical"); err != nil {
		t.Skip("cadical is not installed")
	}
	check := func(name string, left, right checker.Model, bound int) {
		options := checker.Options{Bound: bound, Engine: checker.Explicit}
		want, decided := map[checker.Verdict]string{checker.Refuted: "s SATISFIABLE", checker.Bounded: "s UNSATISFIABLE"}[modeltest.Must(checker.Equivalent(t.Context(), left, right, options))(t).Verdict]
		var query bytes.Buffer
		if err := checker.WriteDIMACS(t.Context(), &query, left, right, options); err != nil {
			t.Fatal(err)
		}
		solver := exec.Command("cadical", "-q", "-n", "--strict")
		solver.Stdin = &query
		if got, _ := solver.CombinedOutput(); decided && strings.TrimSpace(string(got)) != want { // it exits with 10 or 20
			t.Errorf("%s at bound %d: cadical says %q, want %q", name, bound, got, want)
		}
	}
	for bound := 9; bound <= 10; bound++ {
		check("near", open(t, "nets/near-a.yaml"), open(t, "nets/near-b.yaml"), bound)
	}
	check("leaky", open(t, "nets/leaky.yaml"), open(t, "nets/leaky-halved.yaml"), 5)
	check("balance", open(t, "machines/balance.yaml"), open(t, "machines/balance-stack.yaml"), 4)
	for seed := range uint64(40) {
		left, right := pairs.Draw(randmodel.Seeded(seed), 2)
		check("a random pair", left, right, 2)
	}
}
