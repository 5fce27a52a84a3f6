package language_test

import (
	"context"
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
)

// A stream passes row 0 if it begins with 0 or 11, and row 1 if it begins with 010.
func ExampleRowsPassed() {
	set := language.NewTable([]string{"u"}, [][]automata.Word{{{"0"}, {"1", "1"}}, {{"0", "1", "0"}}})
	passed, err := language.RowsPassed(context.Background(), set, automata.Word{"0", "1", "0", "1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(passed)
	// Output: [0 1 1 2 2]
}
