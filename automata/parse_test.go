package automata_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestPastedStreams(t *testing.T) {
	inputs := []string{"a", "b"}
	for _, typed := range []string{"10\u00a0(01)^{ω}", `10(01)^\omega`, "10(01);", "a ∧ ¬b; CYCLE{~a & b;}", "a\u00a0(b)"} {
		bits := typed
		if !strings.HasPrefix(typed, "1") {
			bits = modeltest.Must(automata.OneHot(inputs).Decode(typed, inputs))(t)
		}
		if got := modeltest.Lasso(t, bits, inputs).String(); got != "10 (01)" {
			t.Errorf("%q is read as %s", typed, got)
		}
	}
	for typed, cause := range map[string]string{
		"cylce{u}": `did you mean "cycle"?`, "0(l)": `"l" is not a bit`, "01^w": "in brackets", "0（1）": "type a plain (",
	} {
		if _, err := automata.ParseLasso(typed, []string{"u"}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", typed, err, cause)
		}
	}
}

func TestLongStreamsAreRefused(t *testing.T) {
	for _, letter := range []string{"0", "u;"} {
		if _, _, err := automata.ParseStream(strings.Repeat(letter, automata.MaxLetters+1), []string{"u"}); !errors.Is(err, automata.ErrLongStream) {
			t.Errorf("%q gives %v", letter, err)
		}
	}
	alphabet := append(automata.OneHot{"a"}, slices.Repeat([]string{"b"}, automata.MaxAlphabet)...)
	if _, err := alphabet.Streams(t.Context()); err == nil {
		t.Error("a large alphabet is taken")
	}
	if _, err := alphabet.Decode(strings.Repeat("a", 100_000), alphabet); err == nil {
		t.Error("a stream of 100 MB of bits is taken")
	}
}

func TestSlipsInConditions(t *testing.T) {
	for typed, cause := range map[string]string{
		"Imf(a)": `did you mean "Inf"?`, "Inf(a ant a)": `did you mean "and"?`, "Inf(a) → Fin(a)": "!a | b", "Inf(“b c”)": `type a plain "`,
		strings.Repeat("(", 10_001): "nested deeper",
	} {
		if _, err := automata.ParseCondition(typed, resolve); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.30q gives %v, want %q", typed, err, cause)
		}
	}
}

func TestNestedBracketsAreFlattened(t *testing.T) {
	text := strings.Repeat("!!(", 3000) + strings.Repeat("a&", 100_000) + "true" + strings.Repeat("&a|false)", 3000)
	if f := modeltest.Must(automata.ParseFormula(text, resolve))(t); f.Op != automata.OpAnd || len(f.Args) != 103_000 {
		t.Errorf("%d operands", len(f.Args))
	}
}

// anyNames resolves every name, and lists those met.
type anyNames []string

func (n *anyNames) resolve(name string) (int, error) {
	if !slices.Contains(*n, name) {
		*n = append(*n, name)
	}
	return slices.Index(*n, name), nil
}

// parsed reports whether there is no error, and checks that one quotes its place.
func parsed(t *testing.T, err error) bool {
	if err != nil && !strings.HasPrefix(err.Error(), "in ") {
		t.Fatal(err)
	}
	return err == nil
}

// FuzzParseFormula checks that a formula, or a condition, survives writing.
func FuzzParseFormula(f *testing.F) {
	for _, text := range []string{`a & !(b | "c\"d") or not 1`, "¬a ∧ (true ∨ é)", "Inf(y & !z) | Fin(z)", "!(inf(a) and FIN(false))"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 2000 {
			return
		}
		var names anyNames
		if formula, err := automata.ParseFormula(text, names.resolve); parsed(t, err) {
			written := formula.Format(names)
			if back, err := automata.ParseFormula(written, names.resolve); err != nil || !reflect.DeepEqual(back, formula) {
				t.Fatalf("%q is written %q, which comes back otherwise: %v", text, written, err)
			}
		}
		if condition, err := automata.ParseCondition(text, names.resolve); parsed(t, err) {
			written := condition.Format(names)
			if back, err := automata.ParseCondition(written, names.resolve); err != nil || back.Format(names) != written {
				t.Fatalf("%q is written %q, which comes back otherwise: %v", text, written, err)
			}
		}
	})
}

// FuzzParseStream checks that a stream survives writing, in bits and in the letters of an alphabet.
func FuzzParseStream(f *testing.F) {
	for _, row := range modeltest.Rows(f, modeltest.Path("accepts.tsv")) {
		f.Add(row[1], uint8(1))
	}
	for _, text := range []string{"00 01 (10 11)^ω", "a&!b; cycle{!a&b}", "ab(ba)w", "cycle{1}"} {
		f.Add(text, uint8(2))
		f.Add(text, uint8(6))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		inputs := []string{"a", "b", "cycle"}[:choice%4]
		alphabet := automata.OneHot(inputs[:len(inputs)*int(choice/4%2)])
		read := func(text string) (stream automata.Lasso, err error) {
			if text, err = alphabet.Decode(text, inputs); err == nil {
				stream.Prefix, stream.Cycle, err = automata.ParseStream(text, inputs)
			}
			return stream, err
		}
		stream, err := read(text)
		if !parsed(t, err) || len(inputs) == 0 { // without inputs, all streams are written ()
			return
		}
		written := alphabet.Format(stream, inputs)
		if back, err := read(written); err != nil || !slices.Equal(back.Prefix, stream.Prefix) || !slices.Equal(back.Cycle, stream.Cycle) {
			t.Fatalf("%q is written %q, and comes back as %v, %v", text, written, back, err)
		}
		if len(stream.Cycle) > 0 && stream.Check(len(inputs)) != nil {
			t.Fatalf("%q is read as %v", text, stream)
		}
	})
}
