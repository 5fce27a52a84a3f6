package tapes_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/membership/tapes"
)

// The machine leaves a mark for each 1 and takes one back for each 0. It halts if there is none.
func Example() {
	m, err := turing.Parse("credit", `
kind: machine
inputs: [u]
tapes: [t]
start: counting
states:
  counting:
    - {when: u, write: {t: x}, move: {t: R}, goto: counting}
    - {move: {t: L}, goto: paying}
  paying:
    - {read: {t: x}, write: {t: _}, stay: true, goto: counting}
accept: Inf(counting)`)
	if err != nil {
		log.Fatal(err)
	}
	decider := tapes.New(m).NewDecider()
	for _, stream := range []string{"(10)", "(1)", "11(0)"} {
		lasso, err := automata.ParseLasso(stream, m.Inputs)
		if err != nil {
			log.Fatal(err)
		}
		decision := decider.Decide(context.Background(), lasso, 0)
		fmt.Println(stream, decision.Verdict, "by", decision.Method)
	}
	// Output:
	// (10) accepted by exact repeat
	// (1) accepted by translated repeat
	// 11(0) rejected by halting
}
