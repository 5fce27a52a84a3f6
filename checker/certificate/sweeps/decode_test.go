package sweeps_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// The machine writes two symbols on each tape, lowest first, and then moves x's head as it is told.
const writer = `{kind: machine, tapes: [s, x], start: high, accept: "true", states: {
  high: [{write: {s: "%[2]c", x: "%[4]c"}, move: {s: L, x: L}, goto: low}],
  low: [{write: {s: "%[1]c", x: "%[3]c"}, move: {x: %[5]c}, goto: done}], done: []}}`

func TestValues(t *testing.T) {
	for _, test := range []struct {
		tapes, cell, boundary string
		scaled                bool
		want                  string
	}{
		{"1101S", "x", "done", true, "[2/3]"},
		{"11__S", "x", "done", true, "[0/1]"},
		{"1110S", "x", "done", false, "[1/1]"},
		{"1101S", "x", "done", false, "above 1"},
		{"0111S", "x", "done", true, "above 1"},
		{"0000S", "x", "done", true, "is 0"},
		{"11_1S", "x", "done", true, "in place of a digit"},
		{"11a1S", "x", "done", true, "in place of a digit"},
		{"1101R", "x", "done", true, "not on the lowest digit"},
		{"1101S", "z", "done", true, "no tape"},
		{"1101S", "x", "low", true, "middle of a step"},
		{"1101S", "x", "gone", true, "no state"},
	} {
		m := modeltest.Machine(t, fmt.Sprintf(writer, test.tapes[0], test.tapes[1], test.tapes[2], test.tapes[3], test.tapes[4]))
		run := m.Begin()
		for run.Step("") != nil {
		}
		layout := sweeps.Layout{Scale: "s", Cells: []sweeps.Cell{{Tape: test.cell, Scaled: test.scaled}}, Boundary: test.boundary}
		decoder, err := layout.Decoder(m)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(decoder.Values(run))
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
