package wagner_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/omeganet/omeganet/automata/determinise"
	"github.com/omeganet/omeganet/automata/ltl"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestDocumentedExamples(t *testing.T) {
	page := modeltest.Must(os.ReadFile("../../docs/hierarchy.md"))(t)
	rows := regexp.MustCompile("(?m)^\\| `(.*)` \\| (`.*` \\| \\d+ \\| .*) \\|$").FindAllStringSubmatch(string(page), -1)
	if len(rows) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, row := range rows {
		a := modeltest.Must(modeltest.Must(ltl.Parse(row[1]))(t).Automaton(t.Context(), 1<<24))(t)
		r := classified(t, modeltest.Must(determinise.Automaton(t.Context(), a, 1<<24))(t))
		if got := fmt.Sprintf("`%s` | %d | `%v` | `%s`", r.Class, r.Chain, r.Degree, r.Side); got != row[2] {
			t.Errorf("%s: got %s, want %s", row[1], got, row[2])
		}
	}
}
