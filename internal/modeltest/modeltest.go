// Package modeltest holds what the tests of several packages share: the models under testdata, and
// a random source that rapid can shrink.
package modeltest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

type rapidSource struct{ t *rapid.T }

func (s rapidSource) IntN(n int) int { return rapid.IntRange(0, n-1).Draw(s.t, "draw") }

// Source draws through rapid. Rapid favours small draws, which shrink well but give dull models, so
// half of the cases draw only a seed.
func Source(t *rapid.T) randmodel.Source {
	if rapid.Bool().Draw(t, "seeded") {
		return randmodel.Seeded(rapid.Uint64().Draw(t, "seed"))
	}
	return rapidSource{t}
}

// Path returns the path of a file under testdata.
func Path(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", "testdata", name)
}

// Must returns a function that yields value, or fails the test if there was an error.
func Must[T any](value T, err error) func(rapid.TB) T {
	return func(t rapid.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// text returns a model given as its text, or as the name of a file under testdata.
func text(t rapid.TB, model string) string {
	t.Helper()
	if strings.Contains(model, "kind") {
		return model
	}
	return string(Must(os.ReadFile(Path(model)))(t))
}

// Network reads a network from its text or from a file under testdata, such as nets/leaky.yaml.
func Network(t rapid.TB, model string) *nets.Network {
	t.Helper()
	return Must(nets.Parse("network", text(t, model)))(t)
}

// Machine reads a machine from its text or from a file under testdata.
func Machine(t rapid.TB, model string) *turing.Machine {
	t.Helper()
	return Must(turing.Parse("machine", text(t, model)))(t)
}

// Lasso reads a stream.
func Lasso(t rapid.TB, stream string, inputs []string) automata.Lasso {
	t.Helper()
	return Must(automata.ParseLasso(stream, inputs))(t)
}

// Rows returns the rows of a tab-separated table, without its header.
func Rows(t testing.TB, path string) [][]string {
	t.Helper()
	var rows [][]string
	for line := range strings.Lines(string(Must(os.ReadFile(path))(t))) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}
