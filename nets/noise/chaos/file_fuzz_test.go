package chaos

import (
	"regexp"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/textfile"
)

func frozenPredictor(t testing.TB) string {
	return modeltest.Must(textfile.Read(modeltest.Path("format1/predictor.yaml")))(t)
}

func TestAFormat1PredictorOpensAsPeopleSaveIt(t *testing.T) {
	text := frozenPredictor(t)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "[-", "[−"), strings.Replace(text, "predictor", "Predictor", 1)} {
		if n, err := Parse("f", saved); err != nil || n.String() != text {
			t.Errorf("got %v, %v", n, err)
		}
	}
	if _, err := Parse("f", regexp.MustCompile(`starts: .*`).ReplaceAllString(text, "starts: [0,5, 0,25]")); err == nil || !strings.Contains(err.Error(), "decimals with a point") {
		t.Errorf("decimal commas: got %v", err)
	}
	if _, err := Parse("f", strings.Replace(text, "predictor", "predicter", 1)); err == nil || !strings.Contains(err.Error(), "did you mean") {
		t.Errorf("a misspelt kind: got %v", err)
	}
}

func FuzzPredictor(f *testing.F) {
	f.Add(frozenPredictor(f))
	f.Add(`{"kind": "predictor", "inputs": 1, "activation": "tanh", "precision": 8, "clamp": true, "range": [0, 1], "hidden": [[1e-05, 0, -1]], "bias": 0, "starts": [0.5]}`)
	located := regexp.MustCompile(`^f:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse("f", text)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Fatalf("no line in %v", err)
			}
			return
		}
		if again, err := Parse("f", n.String()); err != nil || again.String() != n.String() {
			t.Fatalf("%v; this does not read back:\n%s", err, n)
		}
		if orbit, err := n.Run(t.Context(), n.Starts, make([]float64, 4), 0); err != nil || !orbit.Escaped && len(orbit.Values) != 4 {
			t.Fatalf("the run gave %v, %v", orbit, err)
		}
	})
}
