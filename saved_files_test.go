package omeganet_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/scan"
	"github.com/omeganet/omeganet/internal/textfile"
)

func openSaved(t *testing.T, text string) (omeganet.Model, error) {
	path := filepath.Join(t.TempDir(), "f")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return omeganet.Open(t.Context(), path)
}

func TestEveryKindReadsTheSameHoweverItIsSaved(t *testing.T) {
	for _, name := range []string{"automaton", "language", "language-script", "machine", "machine-certified", "network-certified", "network-coins", "network-weights"} {
		text := modeltest.Must(textfile.Read(modeltest.Path("format1/" + name + ".yaml")))(t)
		want := modeltest.Must(openSaved(t, text))(t).String()
		windows := strings.ReplaceAll("# µ\n"+text, "\n", "\r\n")
		for how, saved := range map[string]string{
			"CRLF": windows, "CR": strings.ReplaceAll(text, "\n", "\r"), "BOM": "\ufeff" + text,
			"blank lines": text + "\n  \n\n", "markers": "---\n" + text + "...\n", "minus": strings.ReplaceAll(text, " - 1", " − 1"),
			"UTF-16LE": modeltest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))(t),
			"UTF-16BE": modeltest.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text))(t),
		} {
			if model, err := openSaved(t, saved); err != nil || model.String() != want {
				t.Errorf("%s with %s: %v", name, how, err)
			}
		}
	}
}

func TestJSONFromPythonReadsAsYAML(t *testing.T) {
	want := modeltest.Must(openSaved(t, `{kind: network, inputs: [é, 😀], sigmoid: {x: '"😀"/2 + é', c: 1/100000}, outputs: {y: x}}`))(t)
	got := modeltest.Must(openSaved(t, "{\n\t\"kind\": \"network\",\n\t"+`"inputs": ["\u00e9", "\ud83d\ude00"], "note": null, "initial": {},
	"sigmoid": {"x": "\"\ud83d\ude00\"\/2 + \u00e9", "c": 1e-05}, "outputs": {"y": "x"}}`))(t)
	if got.String() != want.String() {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// networkWith returns a network that has the given lines from line 3 on.
func networkWith(lines string) string {
	return "kind: network\ninputs: [u]\n" + lines + "\noutputs: {y: u}\n"
}

func wantRefusals(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		line, cause, _ := strings.Cut(c[1], " ")
		_, err := openSaved(t, c[0])
		if err == nil || !strings.Contains(err.Error(), "f:"+line) || !strings.Contains(err.Error(), cause) || len(err.Error()) > 2000 {
			t.Errorf("%.80q: got %.300v, want %s", c[0], err, c[1])
		}
	}
}

func TestASlipGetsItsLineAndCause(t *testing.T) {
	const machine = "kind: machine\ntapes: [tape]\nstart: even\naccept: Inf(even)\nstates:\n  even:\n    - "
	wantRefusals(t, [][2]string{
		{"k\x00i\x00n\x00d\x00", " UTF-16 without a byte order mark"},
		{networkWith("# caf\xe9"), "3: Latin-1"},
		{networkWith("note: \x1b"), "3: control character"},
		{networkWith("sigmoid:\n\tx: u"), "4: has a tab"},
		{networkWith("sigmoid:\n\u00a0\u00a0x: u"), "4: no-break space"},
		{machine + "{write: {tape: a\u00a0}, goto: even}", "7: no-break space"},
		{machine + "{read: {tape: “_”}, goto: even}", "7: curly quotes"},
		{"{\n\t\"kind\": \"network\"\n\t\"inputs\": []}", "3: invalid JSON"},
		{"{\n\t\"kind\": \"network\",\n\t\"inputs\": [\"u\"],\n\t\"outputs\": {\"y\": \"v\"}}", "4: unknown input"},
		{networkWith("sigmoid:\n  x: 0,5*u"), "4: decimals with a point"},
		{networkWith("sigmoid: {x: 0,5*u}"), "3: decimals with a point"},
		{networkWith("evolving: {w: {cycle: [0,5, 0,25]}}"), "3: decimals with a point"},
		{networkWith("sigmoid: {\u00e9: e\u0301}"), "3: encode their accents differently"},
		{networkWith("sigmoid: &s {x: u}\nthreshold: {<<: *s}"), "4: merge key"},
		{"inputs: [u]\nknid: network", "2: did you mean"},
		{"kind: netwrok", `1: did you mean "network"`},
		{networkWith("treshold: {}"), `3: did you mean "threshold"`},
		{networkWith("sigmoid: {leak: u}\ninitial: {laek: 1}"), `4: did you mean "leak"`},
		{networkWith("reals: {r: sqr(2)}"), "3: did you mean sqrt"},
		{machine + "{got: even}", `7: did you mean "goto"`},
		{machine + "{goto: evn}", `7: did you mean "even"`},
		{machine + "{move: {tap: L}, goto: even}", `7: did you mean "tape"`},
		{"kind: language\nsets: {ones: {modle: x}}\nlanguage: ones", `2: did you mean "model"`},
	})
}

func repeated(count int, line func(i int) string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(line(i))
	}
	return text.String()
}

func TestAFilePastALimitIsRefused(t *testing.T) {
	sum := func(text string) string { return networkWith("sigmoid:\n  x: " + text) }
	reals := func(text string) string { return networkWith("reals:\n  r: " + text) }
	script := func(text string) string {
		return networkWith("evolving:\n  w:\n    script: |\n      " + strings.ReplaceAll(text, "\n", "\n      "))
	}
	nested := func(depth int, opening, middle, closing string) string {
		return strings.Repeat(opening, depth) + middle + strings.Repeat(closing, depth)
	}
	wantRefusals(t, [][2]string{
		{"kind: " + nested(100_000, "[", "", "]"), "1: limit of 200"},
		{`{"kind": ` + nested(300, "[", "", "]") + "}", "1: limit of 200"},
		{repeated(300, func(i int) string { return strings.Repeat(" ", i) + "a:\n" }), "201: limit of 200"},
		{"a: &a " + nested(150, "[", "", "]") + "\nb: " + nested(150, "[", "*a", "]"), "2: limit of 200"},
		{`{"kind": [` + strings.Repeat("1,", 1_000_000) + "1]}", "1: limit of 1000000 items"},
		{"a0: &a0 [x]\n" + repeated(60, func(i int) string { return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i) }), " aliases expand"},
		{"a: &a " + strings.Repeat("u+", 50_000) + "\nb: [" + strings.Repeat("*a, ", 200) + "]", "2: aliases expand"},
		{"a: &a [*a]", "1: aliases expand"},
		{networkWith("precision: 99999999999"), "3: from 0 to 4096"},
		{sum(nested(20_000, "(", "u", ")")), "4: limit of 10000"},
		{sum(strings.Repeat("u+", 500_000) + "u"), "4: limit of 500000 terms"},
		{sum("1e999999999"), "4: exponent"},
		{sum(strings.Repeat("7", 300_001)), "4: limit of 300000 digits"},
		{sum(strings.Repeat("1e9999*", 31) + "u"), "4: limit of 300000 digits"},
		{sum(strings.Repeat("1e9999*u + ", 100_000) + "u"), "4: limit on arithmetic"},
		{sum(repeated(5000, func(i int) string { return fmt.Sprintf("u/%d + ", 1_000_000_000_000_000+i) }) + "u"), "4: limit on arithmetic"},
		{reals("1e999999999"), "4: exponent"},
		{reals(strings.Repeat("1e9999*", 1000) + "pi"), "4: limit on arithmetic"},
		{reals(nested(100, "sqrt(", "2", ")")), "4: limit of 32"},
		{reals(nested(100, "1/(e + pi + ", "2", ")")), "4: limit of 32"},
		{networkWith("reals:\n  r0: pi\n" + repeated(60, func(i int) string { return fmt.Sprintf("  r%d: r%d*r%[2]d\n", i+1, i) })), " limit on its size"},
		{script(`def weight(t): return "1e999999999"`), "6: exponent"},
		{script(`def weight(t): return "1+" * 7000000`), "6: limit of 1 MiB"},
		{script(`def weight(t): return int("9" * 15000000)`), "6: limit on a script's memory"},
		{script("x = (1,)\nfor i in range(100): x = (x, x)"), "5: limit on a script's memory"},
		{script("x = " + strings.Repeat("1+", 200_000)), "5: limit of 256 KiB"},
	})
}

func TestOnlyARegularFileOfLimitedSizeIsIncluded(t *testing.T) {
	huge := filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(os.WriteFile(huge, nil, 0o666), os.Truncate(huge, textfile.MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	including := func(path string) string { return "kind: language\nlanguage: s\nsets: {s: {model: '" + path + "'}}" }
	wantRefusals(t, [][2]string{{including("."), "3: only a file"}, {including(huge), "3: limit of 128 MiB"}})
}

func TestAnyNameSurvivesTranslationAndWriting(t *testing.T) {
	for _, name := range []string{"é", "e\u0301", "😀", "no", "null", "010", "<<", "a: b, c #", `"\`, "“u”", "\u00a0", "- x", "true", strings.Repeat("n", 1100)} {
		key, inFormula := strconv.Quote(name), scan.Name(name)
		text := fmt.Sprintf(`{"kind": "machine", "tapes": [%[1]s], "inputs": [%[1]s], "start": %[1]s, "accept": %[2]q,
			"states": {%[1]s: [{"when": %[3]q, "write": {%[1]s: %[1]s}, "goto": %[1]s}]}}`, key, "Inf("+inFormula+")", inFormula)
		machine := modeltest.Must(omeganet.Parse(t.Context(), "f", text))(t)
		written := modeltest.Must(machine.ToNetwork(t.Context()))(t).String()
		again := modeltest.Must(omeganet.Parse(t.Context(), "f", written))(t)
		if _, fault, err := omeganet.Certified(t.Context(), again); fault != nil || err != nil || again.String() != written || again.Inputs()[0] != name {
			t.Errorf("%.20q: %.300v, %v", name, fault, err)
		}
	}
}
