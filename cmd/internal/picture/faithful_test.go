package picture

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// These tests read pictures back, and compare them with the exact traces of package report.

const brisk = 20 * time.Millisecond

func traceOf[R report.Report](t rapid.TB, side Side, steps int) R {
	return modeltest.Must(report.Run(context.Background(), side.Model, side.Stream, report.RunOptions{Steps: steps, Trace: true}))(t).(R)
}

func plotOf(t rapid.TB, f *Figure, label string) plot {
	i := slices.IndexFunc(f.panels[0].rows, func(r row) bool { return r.label == label || r.label == "" && r.group == label })
	if i < 0 {
		t.Fatalf("no row %q in\n%s", label, f.Text(100))
	}
	return f.panels[0].rows[i].plot
}

// drawnSpikes returns a 1 for each time at which the SVG has a spike level with a label.
func drawnSpikes(f *Figure, svg []element, label string) string {
	columns := f.Columns()
	_, baseline := svg[slices.IndexFunc(svg, func(e element) bool { return e.XMLName.Local == "text" && e.Text == label })].points()
	bits := []byte(strings.Repeat("0", f.Steps()+1))
	for _, e := range svg {
		if xs, ys := e.points(); e.XMLName.Local == "polygon" && xs[1]-xs[0] < 4.1 && ys[2]-ys[0] < 14 && ys[0] < baseline[0] && baseline[0] < ys[2] {
			bits[int((xs[0]-columns.Left)/columns.Pitch)] = '1'
		}
	}
	return string(bits)
}

// typedSpikes is drawnSpikes for the terminal, where a row may go on in further blocks.
func typedSpikes(f *Figure, label string) (bits string) {
	for line := range strings.Lines(f.Text(70)) {
		if body, found := strings.CutPrefix(strings.TrimSpace(line), label+"  "); found {
			bits += strings.NewReplacer(" ", "", "·", "0", "|", "1").Replace(body)
		}
	}
	return bits
}

func TestRasterIsTheRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		net := randmodel.Network(r, randmodel.AnyNetworkShape(r, randmodel.Between(r, 0, 2), 7))
		side := Side{"net", &omeganet.Network{Net: net}, randmodel.Lasso(r, len(net.Inputs), 5)}
		steps := randmodel.Between(r, 1, 90)
		f, run := figureOf(t, side, Options{Steps: steps, Patience: brisk}), traceOf[report.NetworkRun](t, side, steps)
		svg := parsed(t, f)
		wantSpikes := func(label string, bit func(time int) string) {
			want := ""
			for time := range steps + 1 {
				want += bit(time)
			}
			if drawn, typed := drawnSpikes(f, svg, label), typedSpikes(f, label); drawn != want || typed != want {
				t.Fatalf("%s fires %s, but is drawn as %s and typed as %s", label, want, drawn, typed)
			}
		}
		for i, name := range net.Inputs {
			wantSpikes(name, func(time int) string { return string(side.Stream.At(time)[i]) })
		}
		for i, name := range net.CellNames() {
			var values []float64
			switch p := plotOf(t, f, name).(type) {
			case spikes:
				wantSpikes(name, func(time int) string { return run.Trace[time].Cells.Values[i] })
			case curve:
				values = p.values
			case shades:
				values = p
			}
			for time, value := range values {
				if exact, _ := new(big.Rat).SetString(run.Trace[time].Cells.Values[i]); math.Abs(value-float(exact)) > roundingNoise {
					t.Fatalf("%s is %v at %d, but is drawn as %v", name, exact, time, value)
				}
			}
		}
		checkCloseUps(t, f)
		checkPattern(t, f, func(time int) string { return string(run.Outputs.At(time)) })
	})
}

func checkCloseUps(t rapid.TB, f *Figure) {
	for _, r := range f.panels[0].rows {
		for time := 0; time <= f.Steps(); time++ {
			if c, ok := r.plot.(*closeUp); ok && math.Abs(c.gaps[time]) > 1e-9 && c.reaches[time] != (c.gaps[time] > 0) {
				t.Fatalf("at %d, %s is %v, and on the wrong side", time, r.label, c.gaps[time])
			}
		}
	}
}

// checkPattern checks that the same states stand over every bar, and that the transient is no longer than it must be.
func checkPattern(t rapid.TB, f *Figure, state func(time int) string) {
	for _, r := range f.panels[0].rows {
		if bars, ok := r.plot.(brackets); ok && r.label == "pattern" && len(bars.starts) > 1 {
			onset, period := bars.starts[0], bars.starts[1]-bars.starts[0]
			for time := max(onset-1, 0); time+period <= f.Steps(); time++ {
				if repeats := state(time) == state(time+period); time >= onset && !repeats || time < onset && repeats && r.transient > 0 {
					t.Fatalf("the bars are wrong at %d in\n%s", time, f.Text(200))
				}
			}
		}
	}
}

// statesAt returns the labels of the lanes that are occupied at a time.
func statesAt(f *Figure, time int) (names []string) {
	for _, r := range f.panels[0].rows {
		if l, ok := r.plot.(lane); ok && time < len(l.in) && l.in[time] {
			names = append(names, r.label)
		}
	}
	return names
}

func stops(f *Figure) bool {
	return slices.ContainsFunc(f.panels[0].rows, func(r row) bool { l, _ := r.plot.(lane); return l.stops })
}

func TestDiagramIsTheMachinesRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := modeltest.Source(t)
		machine := randmodel.Machine(r, randmodel.AnyMachineShape(r, randmodel.Between(r, 0, 2)))
		side := Side{"machine", &omeganet.Machine{Table: machine}, randmodel.Lasso(r, len(machine.Inputs), 5)}
		steps := randmodel.Between(r, 1, 60)
		f, run := figureOf(t, side, Options{Steps: steps, Patience: brisk}), traceOf[report.MachineRun](t, side, steps)
		parsed(t, f)
		checkText(t, f, 60)
		if stops(f) != run.Halted || statesAt(f, len(run.Trace)) != nil {
			t.Fatalf("the run has %d times, and halts: %v\n%s", len(run.Trace), run.Halted, f.Text(200))
		}
		for time, moment := range run.Trace {
			if got := statesAt(f, time); !slices.Equal(got, []string{moment.State}) {
				t.Fatalf("at %d the state is %s, and not %v", time, moment.State, got)
			}
			for i, name := range machine.Inputs {
				if plotOf(t, f, name).(spikes).fires[time] != side.Stream.At(moment.Read).Has(i) {
					t.Fatalf("at %d input %s is wrong", time, name)
				}
			}
			for _, content := range moment.Tapes {
				if got := tapeAt(plotOf(t, f, "tape "+content.Name).(*tape), steps, time); got != content.String() {
					t.Fatalf("at %d tape %s is %v, and not %s", time, content.Name, content, got)
				}
			}
		}
		checkPattern(t, f, run.States.At)
	})
}

// tapeAt reads one column of a diagram as a trace writes it.
func tapeAt(p *tape, steps, time int) string {
	bands, _ := p.squares(timeline{steps, 1}, steps+1)
	var symbols []string
	for _, band := range slices.Backward(bands) {
		if symbols = append(symbols, p.Symbols[band[time].symbol]); band[time].head {
			symbols[len(symbols)-1] = "[" + symbols[len(symbols)-1] + "]"
		}
	}
	return strings.Trim(strings.Join(symbols, " "), " "+turing.BlankName)
}

func TestLanesAreTheAutomatonsRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom([]string{"example:few-ones-buchi", "example:few-ones-muller", "ltl:G(u -> X !u)", "ltl:F G u | G F (u & X u)", "ltl:u & !u"}).Draw(t, "model")
		side := sideOf(t, source, "")
		side.Stream = randmodel.Lasso(modeltest.Source(t), len(side.Model.Inputs()), 6)
		f := figureOf(t, side, Options{})
		parsed(t, f)
		run := traceOf[report.AutomatonRun](t, side, f.Steps())
		for time, want := range append(run.States, "") {
			if got := strings.Join(statesAt(f, time), ", "); got != strings.Trim(want, "{}") {
				t.Fatalf("at %d the states are %s, and not %s", time, want, got)
			}
		}
		if stops(f) != (run.Halted && len(run.States) > 0) {
			t.Fatalf("the run ends: %v\n%s", run.Halted, f.Text(200))
		}
	})
}

func TestCoinsAndRealsGiveTheSameRunAsTheTrace(t *testing.T) {
	for _, source := range []string{"example:unreliable", "example:irrational", "example:blinking"} {
		side := sideOf(t, source, "0(1)")
		f := figureOf(t, side, Options{Seed: 7})
		run := modeltest.Must(report.Run(t.Context(), side.Model, side.Stream, report.RunOptions{Steps: f.Steps(), Seed: 7}))(t).(report.NetworkRun)
		want := ""
		for state := range run.Outputs.All() {
			want += string(state)
		}
		if got := drawnSpikes(f, parsed(t, f), "y"); got != want || !strings.Contains(want, "1") {
			t.Errorf("%s fires %s, but is drawn as %s", source, want, got)
		}
	}
}

func TestChosenStepsShowThreePeriods(t *testing.T) {
	net := "kind: network\ninputs: [u]\nsigmoid:\n  x: x + u/50\noutputs:\n  y: x + u - 1\n"
	f := figureOf(t, sideOf(t, net, "(10)"), Options{})
	if bars := plotOf(t, f, "pattern").(brackets); fmt.Sprint(bars.starts, f.Steps()) != "[100 102 104 106] 105" {
		t.Errorf("the bars start at %v, in %d steps", bars.starts, f.Steps())
	}
}

func TestStreamBarsFollowTheInputHead(t *testing.T) {
	var p panel
	p.addStream([]string{"u"}, automata.Lasso{Prefix: automata.Word{"1"}, Cycle: automata.Word{"0", "1"}}, []int{0, 0, 1, 2, 2, 3, 3, 4})
	if got := p.rows[1].plot.lines(terminal{timeline{7, 1}, 1})[0].body; got != "~~└─┘└──" {
		t.Errorf("got %s", got)
	}
}
