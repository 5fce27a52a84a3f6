package examples_test

import (
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestAutomataHaveTheLanguageAndClassThatTheyState(t *testing.T) {
	language := func(source string) checker.Model {
		model := modeltest.Must(omeganet.Open(t.Context(), source))(t)
		return modeltest.Must(model.Language(t.Context()))(t)
	}
	for _, c := range []struct{ name, formula, class string }{
		{"borel-clopen", "u & X !u", "clopen"},
		{"borel-open", "F u", "open"},
		{"borel-closed", "G !(u & X u)", "closed"},
		{"borel-delta2", "!u U (u & X G !u)", "delta2"},
		{"borel-pi2", "G F u", "pi2"},
		{"borel-sigma2", "F G !(u & X u)", "sigma2"},
		{"borel-bc-pi2", "G F u & F G !(u & X u)", "bc-pi2"},
		{"few-ones-buchi", "F G !u", "sigma2"},
		{"few-ones-muller", "F G !u", "sigma2"},
	} {
		example := language("example:" + c.name)
		comparison := modeltest.Must(checker.Equivalent(t.Context(), example, language("ltl:"+c.formula), checker.Options{}))(t)
		if comparison.Verdict != checker.Proved {
			t.Errorf("%s against %s: %v", c.name, c.formula, comparison.Verdict)
		}
		if place := modeltest.Must(checker.Classify(t.Context(), example, nil))(t); string(place.Class) != c.class {
			t.Errorf("%s is %s, want %s", c.name, place.Class, c.class)
		}
	}
}
