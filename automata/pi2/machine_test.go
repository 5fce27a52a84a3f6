package pi2_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/pi2"
	"github.com/omeganet/omeganet/internal/pi2test"
)

func bitsOf(t rapid.TB, set pi2.Set, n int) []bool {
	t.Helper()
	bits, err := pi2.NewCode(set).Bits(context.Background(), n)
	if err != nil {
		t.Fatal(err)
	}
	return bits
}

// obey runs the machine until it has read all of a code, and returns the step at which it first saw each bit, the
// number of bits that it had read at each pulse, and whether it ended as spent.
func obey(t rapid.TB, width int, code []bool, stream automata.Lasso) (seenAt, pulses []int, spent bool) {
	machine := pi2.Machine(width)
	run := machine.Begin()
	for step := 1; run.Read < pi2.Lag+len(code) && run.State != pi2.Spent; step++ {
		before := run.Read
		rule := run.Step(pi2.Beside(stream.At(before), code, before))
		if rule == nil {
			t.Fatalf("the machine halts in %s", machine.States[run.State].Name)
		}
		if run.Read > before && before >= pi2.Lag {
			seenAt = append(seenAt, step)
		}
		if run.State == pi2.Pulse {
			pulses = append(pulses, run.Read-pi2.Lag)
		}
	}
	return seenAt, pulses, run.State == pi2.Spent
}

// The invariant of Machine, on programs that no search would write as well.
func TestMachinePulsesForEachRowMetInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 3).Draw(t, "width")
		stream, size := pi2test.Stream(t, width), pi2.LetterBits(width)
		var code []bool
		write := func(instruction pi2.Instruction) { code = append(append(code, make([]bool, instruction)...), true) }
		row, depth := 0, 0
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 9), 60, 200).Draw(t, "program") {
			switch instruction := pi2.Instruction(choice); {
			case instruction == pi2.Shorten && depth > 0:
				depth--
				for range size {
					write(instruction)
				}
			case instruction == pi2.ExtendZero || instruction == pi2.ExtendOne:
				for _, bit := range (stream.At(depth) + "0")[:size] {
					wrong := instruction == pi2.ExtendOne && rapid.IntRange(0, 3).Draw(t, "wrong") == 0 && width > 0
					write(map[bool]pi2.Instruction{false: pi2.ExtendZero, true: pi2.ExtendOne}[(bit == '1') != wrong])
				}
				depth++
			case instruction == pi2.PreviousRow && row > 0:
				row--
				write(instruction)
			case instruction == pi2.NextRow || instruction > pi2.Wait:
				row++
				write(pi2.NextRow)
			case instruction == pi2.List || instruction == pi2.ListUpTo || instruction == pi2.Wait:
				write(instruction)
			}
		}
		write(pi2.Wait)
		var want []int
		met := map[int]bool{}
		for entry := range pi2.Decode(width, code) {
			for row := entry.FirstRow; row <= entry.Row; row++ {
				met[row] = met[row] || pi2.Begins(stream, entry.Prefix)
			}
			for met[len(want)] {
				want = append(want, entry.End)
			}
		}
		seenAt, pulses, spent := obey(t, width, code, stream)
		if !slices.Equal(pulses, want) || spent {
			t.Fatalf("pulses after bits %v, spent %v; want %v", pulses, spent, want)
		}
		for bit, step := range seenAt {
			if step <= pi2.StepsWithin(width, bit) {
				t.Fatalf("bit %d is seen at step %d, within the first %d", bit, step, pi2.StepsWithin(width, bit))
			}
		}
		if seenAt[0] != pi2.StepsWithin(width, 0)+1 {
			t.Fatalf("StepsWithin is not tight: the first bit is seen at step %d", seenAt[0])
		}
	})
}

func TestCutCodeIsSpentAndGainsNothing(t *testing.T) {
	code := bitsOf(t, pi2test.Table{Bits: 1, Rows: [][]automata.Word{{{"1"}}, {{"0"}, {"1", "1"}}}}, 120)
	ones := automata.Lasso{Cycle: automata.Word{"1"}}
	_, all, _ := obey(t, 1, code, ones)
	for cut := range 100 {
		want := slices.DeleteFunc(slices.Clone(all), func(end int) bool { return end > cut })
		if _, pulses, spent := obey(t, 1, append(code[:cut:cut], make([]bool, 8)...), ones); !spent || !slices.Equal(pulses, want) {
			t.Errorf("cut at %d: pulses %v, spent %v; want %v", cut, pulses, spent, want)
		}
	}
}

func TestCodeListsJustTheTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(0, 3).Draw(t, "width")
		table := pi2test.RandomTable(t, pi2test.Stream(t, width), width)
		listed := map[int][]automata.Word{}
		for entry := range pi2.Decode(width, bitsOf(t, table, 3000)) {
			if entry.FirstRow != entry.Row || !slices.ContainsFunc(table.Row(entry.Row), func(w automata.Word) bool { return slices.Equal(w, entry.Prefix) }) {
				t.Fatalf("%+v is not in the table", entry)
			}
			listed[entry.Row] = append(listed[entry.Row], entry.Prefix)
		}
		for row := range len(table.Rows) + 2 {
			for _, prefix := range table.Row(row) {
				if !slices.ContainsFunc(listed[row], func(w automata.Word) bool { return slices.Equal(w, prefix) }) {
					t.Fatalf("row %d lacks %q", row, prefix)
				}
			}
		}
	})
}

// family is a Listed of one input. A prefix of "-" is none.
type family func(row, column int) (string, error)

func (family) Width() int      { return 1 }
func (family) Columns(int) int { return -1 }
func (f family) Entry(_ context.Context, row, column int) (word automata.Word, present bool, err error) {
	text, err := f(row, column)
	for _, bit := range text {
		word = append(word, automata.Letter(bit))
	}
	return word, text != "-", err
}

func TestFamiliesAreServedFairly(t *testing.T) {
	for name, c := range map[string]struct {
		p            func(i, j int) string
		row, within  int
		prefixLength int
	}{
		"climbs": {func(i, _ int) string { return strings.Repeat("1", i+1) }, 50, 4000, 51},
		"huge first column": {func(i, j int) string {
			if i == 1 && j == 0 {
				return strings.Repeat("1", 100_000)
			}
			return "0"
		}, 5, 200, 1},
		"exploding rows":    {func(i, _ int) string { return strings.Repeat("1", 1<<i) }, 8, 20_000, 256},
		"exploding columns": {func(_, j int) string { return strings.Repeat("0", 1<<j) }, 3, 20_000, 64},
		"late column": {func(i, j int) string {
			if j == 1000 {
				return "11"
			}
			return "-"
		}, 2, 20_000, 2},
	} {
		bits := bitsOf(t, family(func(i, j int) (string, error) { return c.p(i, j), nil }), c.within)
		if !slices.ContainsFunc(slices.Collect(pi2.Decode(1, bits)), func(e pi2.Entry) bool { return e.Row == c.row && len(e.Prefix) == c.prefixLength }) {
			t.Errorf("%s: %d bits list no prefix of %d letters in row %d", name, c.within, c.prefixLength, c.row)
		}
	}
}

func TestOftenListsEachLevelInLinearSpace(t *testing.T) {
	for width, letters := range map[int]int{0: 30, 1: 9, 2: 5, 3: 3} {
		for name, holds := range map[string]func(string) bool{
			"all": func(string) bool { return true }, "none": func(string) bool { return false },
			"balanced": func(bits string) bool { return 2*strings.Count(bits, "1") == len(bits) },
		} {
			var want, got []string
			for n := range letters + 1 {
				for _, word := range automata.Alphabet(n * width) {
					if holds(string(word)) {
						want = append(want, string(word))
					}
				}
			}
			for entry := range pi2.Decode(width, bitsOf(t, pi2test.Predicate{Bits: width, Test: holds}, 1000+24<<(width*letters))) {
				if entry.FirstRow != 0 || entry.Row != len(entry.Prefix) {
					t.Fatalf("%s: %+v has the wrong rows", name, entry)
				}
				if entry.Row <= letters {
					got = append(got, strings.ReplaceAll(entry.Prefix.String(), " ", ""))
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, width %d: lists %d prefixes, want %d in order", name, width, len(got), len(want))
			}
		}
	}
}

func TestCodeSurvivesFailuresAndSharing(t *testing.T) {
	p := func(i, j int) (string, error) { return strings.Repeat("10", (i+j)%5), nil }
	want, calls, interrupted := bitsOf(t, family(p), 2000), 0, errors.New("interrupted")
	code := pi2.NewCode(family(func(i, j int) (string, error) {
		if calls++; calls%7 == 0 {
			return "", interrupted
		}
		return p(i, j)
	}))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			got, err := code.Bits(t.Context(), len(want))
			for errors.Is(err, interrupted) {
				got, err = code.Bits(t.Context(), len(want))
			}
			if !slices.Equal(got, want) {
				t.Errorf("the code changed: %v", err)
			}
		})
	}
	group.Wait()
	if _, err := code.Bits(t.Context(), pi2.MaxBits+1); err == nil {
		t.Error("no error past MaxBits")
	}
}
