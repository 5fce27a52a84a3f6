package omeganet_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/hoa"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// spot runs one of Spot's programs. Its filters exit with 1 when nothing passes.
func spot(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("Spot is not installed")
	}
	if program == "autfilt" {
		args = append(args, "--trust-hoa=no")
	}
	command := exec.Command(program, args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != 1 {
		t.Fatalf("%s %q: %s", program, args, exit.Stderr)
	}
	return string(output)
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func languageOf(t *testing.T, text string) checker.Model {
	t.Helper()
	return modeltest.Must(modeltest.Must(omeganet.Parse(t.Context(), "model", text))(t).Language(t.Context()))(t)
}

// spotWord writes a witness in Spot's syntax.
func spotWord(result *checker.Result) string {
	spell := func(word automata.Word) (letters []string) {
		for _, letter := range word {
			letters = append(letters, automata.Minterm(letter).Format(result.Inputs))
		}
		return letters
	}
	return strings.Join(append(spell(result.Witness.Prefix), "cycle{"+strings.Join(spell(result.Witness.Cycle), ";")+"}"), ";")
}

// specimen is a language that both tools are given.
type specimen struct {
	text string // ours
	hoa  string // Spot's
}

func randomFormulas(t *testing.T, count int) []string {
	return lines(spot(t, "", "randltl", "--seed=7", "-n", strconv.Itoa(count), "--tree-size=8..22", "a", "b", "c"))
}

func splitHOA(stream string) []string {
	automata := strings.SplitAfter(stream, "--END--\n")
	return automata[:len(automata)-1]
}

// specimens returns seeded formulas, and automata with random conditions, deterministic or not.
func specimens(t *testing.T) (all []specimen) {
	formulas := randomFormulas(t, 20)
	for i, automaton := range splitHOA(spot(t, strings.Join(formulas, "\n"), "ltl2tgba")) {
		all = append(all, specimen{"ltl:" + formulas[i], automaton})
	}
	for _, kind := range [][]string{{"-D", "-Q1..6"}, {"-Q1..4", "-e0.4"}} {
		for _, automaton := range splitHOA(spot(t, "", "randaut", append(kind, "--seed=7", "-n10", "-A", "random 0..4", "a", "b")...)) {
			all = append(all, specimen{automaton, automaton})
		}
	}
	return all
}

func TestSpotAgreesOnInclusionsAndWitnesses(t *testing.T) {
	all := specimens(t)
	var stream string
	starts := make([]string, len(all)) // the line on which each automaton starts, as Spot reports it
	languages := make([]checker.Model, len(all))
	for i, one := range all {
		starts[i], languages[i] = strconv.Itoa(strings.Count(stream, "\n")+1), languageOf(t, one.text)
		stream += one.hoa
	}
	matching := func(filter string) (indices []int) {
		for _, location := range lines(spot(t, stream, "autfilt", filter, "--stats=%L")) {
			start, _, _ := strings.Cut(location, ".")
			indices = append(indices, slices.Index(starts, start))
		}
		return indices
	}
	held, checked := 0, 0
	for j, right := range all {
		included := matching("--included-in=" + saved(t, right.hoa))
		for i, left := range all {
			result := modeltest.Must(checker.Implies(t.Context(), languages[i], languages[j], checker.Options{}))(t)
			if want := map[bool]checker.Verdict{true: checker.Proved, false: checker.Refuted}[slices.Contains(included, i)]; result.Verdict != want {
				t.Fatalf("Spot disagrees with %+v on whether\n%s\nimplies\n%s", result, left.text, right.text)
			}
			if result.Witness == nil {
				held++
			} else if (i+7*j)%13 == 0 {
				checked++
				if accepting := matching("--accept-word=" + spotWord(result)); !slices.Contains(accepting, i) || slices.Contains(accepting, j) {
					t.Fatalf("Spot refuses the witness %v for\n%s\nagainst\n%s", result.Witness, left.text, right.text)
				}
			}
		}
	}
	if t.Logf("%d of %d inclusions hold; %d witnesses were checked", held, len(all)*len(all), checked); held < 2*len(all) || checked < 20 {
		t.Error("the specimens are too dull")
	}
}

func TestSpotReadsWhatWeWrite(t *testing.T) {
	for _, one := range specimens(t) {
		language := languageOf(t, one.text)
		var written strings.Builder
		for _, a := range []*automata.Automaton{
			modeltest.Must(checker.SmallAutomaton(t.Context(), language))(t),
			modeltest.Must(checker.Deterministic(t.Context(), language))(t),
		} {
			if err := hoa.Write(t.Context(), &written, a); err != nil {
				t.Fatal(err)
			}
		}
		if equal := spot(t, written.String(), "autfilt", "--count", "--equivalent-to="+saved(t, one.hoa)); equal != "2\n" {
			t.Fatalf("Spot finds another language in\n%s\nfor\n%s", &written, one.text)
		}
	}
}

func TestSpotAgreesOnClasses(t *testing.T) {
	classes := map[string]string{"B": "clopen", "G": "open", "S": "closed", "O": "delta2", "R": "pi2", "P": "sigma2", "T": "bc-pi2"}
	formulas := randomFormulas(t, 300)
	for i, letter := range lines(spot(t, strings.Join(formulas, "\n"), "ltlfilt", "--format=%h")) {
		got := modeltest.Must(checker.Classify(t.Context(), languageOf(t, "ltl:"+formulas[i]), nil))(t)
		if string(got.Class) != classes[letter] || !got.Exact {
			t.Errorf("%s is %v, and for Spot %s", formulas[i], got.Class, classes[letter])
		}
	}
}
