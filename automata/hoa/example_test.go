package hoa_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata/hoa"
)

func ExampleParse() {
	a, err := hoa.Parse(context.Background(), "often.hoa", `HOA: v1
Start: 0
AP: 1 "u"
Acceptance: 1 Inf(0)
--BODY--
State: 0 "waiting" [0] 0 {0} [!0] 0
--END--`, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Inputs, a.Name(a.Start[0]), a.Accept)
	// Output: [u] waiting Inf(0)
}
