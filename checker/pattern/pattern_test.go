package pattern_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/checker/pattern"
	"github.com/omeganet/omeganet/internal/modeltest"
)

var outputs = []string{"y0", "y1", "y2"}

func TestNotation(t *testing.T) {
	const want = "⟨y0, y1, y1, y2; 5, 2, 0⟩"
	for _, text := range []string{want, "y0,y1,y1,y2;5,2,0", " <y0, y1,y1, y2 ; 5,2, 0> "} {
		s := modeltest.Must(pattern.Parse(text))(t)
		if s.String() != want || !slices.Equal(s, pattern.Sequence{{"y0", 0}, {"y1", 5}, {"y1", 7}, {"y2", 7}}) {
			t.Errorf("%q is read as %#v", text, s)
		}
	}
	for text, cause := range map[string]string{
		"": "lacks", "⟨⟩": "lacks", "y0,,y1;1,1": "lacks", "⟨y0": "does not end", "y0,y1": "makes 1, and it has 0", "y0;1": "makes 0",
		"y0,y1;-1": "no interval", "y0,y1;1;2": "no interval", "y0,y1,y2;1000000000,1000000000": "at most",
	} {
		if _, err := pattern.Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", text, err, cause)
		}
	}
	if _, err := (pattern.Sequence{{Cell: "y3"}}).Occurrences(outputs, nil); err == nil || !strings.Contains(err.Error(), "y3") {
		t.Errorf("an unknown cell gives %v", err)
	}
}

func TestAnyOutputCanBeNamed(t *testing.T) {
	want := pattern.Sequence{{"a,b", 0}, {`c;"d"`, 1}, {" e", 1}, {"f g>", 3}}
	for _, text := range []string{want.String(), `〈"a,b", "c;\"d\"" ," e",f g>;1,0,2〉`} {
		if got := modeltest.Must(pattern.Parse(text))(t); !slices.Equal(got, want) {
			t.Errorf("%s is read as %#v", text, got)
		}
	}
}

// FuzzParse checks that a sequence survives writing.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"⟨y0, y1, y1, y2; 5, 2, 0⟩", `<"a,b",c;1>`, "y"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := pattern.Parse(text); err == nil && len(text) < 10_000 {
			if back, err := pattern.Parse(s.String()); err != nil || !slices.Equal(back, s) {
				t.Fatalf("%q is written %q, and comes back as %v, %v", text, s, back, err)
			}
		}
	})
}

func TestOccurrencesAndPeriodsFollowTheirDefinitions(t *testing.T) {
	state := rapid.SampledFrom([]string{"000", "100", "011", "111"})
	rapid.Check(t, func(t *rapid.T) {
		states := rapid.SliceOfN(state, 1, 12).Draw(t, "states")
		least := 1
		for !slices.Equal(states[least:], states[:len(states)-least]) {
			least++
		}
		if got := pattern.LeastPeriod(states); got != least {
			t.Fatalf("the period is %d, want %d", got, least)
		}
		written := pattern.Of(outputs, append(rapid.SliceOfN(state, 0, 4).Draw(t, "sought"), "100"))
		sought := modeltest.Must(pattern.Parse(written.String()))(t)
		among := func(spikes pattern.Sequence) (starts []int) {
			for start := range states {
				if !slices.ContainsFunc(sought, func(s pattern.Spike) bool {
					return !slices.Contains(spikes, pattern.Spike{Cell: s.Cell, Offset: start + s.Offset})
				}) {
					starts = append(starts, start)
				}
			}
			return starts
		}
		if got, want := modeltest.Must(written.Occurrences(outputs, states))(t), among(pattern.Of(outputs, states)); !slices.Equal(got, want) {
			t.Fatalf("%v occurs at %v, want %v", written, got, want)
		}
		if got, want := modeltest.Must(written.Recurrences(outputs, states))(t), among(pattern.Of(outputs, slices.Repeat(states, 6))); !slices.Equal(got, want) {
			t.Fatalf("%v recurs at %v, want %v", written, got, want)
		}
	})
}
