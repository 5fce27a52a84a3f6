package report

import (
	"bufio"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// MachineRun is the first steps of a machine.
type MachineRun struct {
	// States ends early if the machine halts.
	States  Series[string]  `json:"-"`
	Halted  bool            `json:"halted"`
	Tapes   []TapeContent   `json:"tapes,omitempty"`
	Trace   []MachineMoment `json:"trace,omitempty"`
	machine *turing.Machine
	stream  automata.Lasso
	read    []int32 // at each step, the letters that the input head has passed
}

// MachineMoment is a machine's configuration. Read counts the letters that its input head has passed.
type MachineMoment struct {
	Time  int           `json:"t"`
	State string        `json:"state"`
	Read  int           `json:"read"`
	Tapes []TapeContent `json:"tapes"`
	// Source is set at the steps at which a compiled machine is between two steps of its network.
	Source *CellValues `json:"source,omitempty"`
}

func (m *MachineMoment) String() string {
	if m == nil {
		return ""
	}
	text := "step " + strconv.Itoa(m.Time) + ": " + cmp.Or(m.State, "(halted)")
	for _, tape := range m.Tapes {
		text += "; " + tape.Name + ": " + tape.String()
	}
	return text
}

// TapeContent is the stretch of a tape that holds the head and all that is not blank.
type TapeContent struct {
	Name    string   `json:"name"`
	Symbols []string `json:"symbols"`
	Head    int      `json:"head"` // an index into Symbols
}

func (c TapeContent) String() string {
	symbols := append([]string(nil), c.Symbols...)
	symbols[c.Head] = "[" + symbols[c.Head] + "]"
	return display.Printable(strings.Join(symbols, " "))
}

func (v machineView) tapes(run *turing.Run) (contents []TapeContent, symbols int) {
	contents = make([]TapeContent, len(run.Tapes))
	for i, tape := range v.Table.Tapes {
		first, last := run.Tapes[i].Span()
		contents[i] = TapeContent{Name: tape.Name, Head: run.Tapes[i].Head - first}
		for position := first; position <= last; position++ {
			contents[i].Symbols = append(contents[i].Symbols, tape.Symbols[run.Tapes[i].At(position)])
		}
		symbols += len(contents[i].Symbols)
	}
	return contents, symbols
}

func (v machineView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	result := MachineRun{machine: v.Table, stream: stream}
	decode := v.sourceDecoder(options)
	run, room := v.Table.Begin(), maxTrace
	var states []int32
	for t := 0; ; t++ {
		states, result.read = append(states, int32(run.State)), append(result.read, int32(run.Read))
		if options.Trace {
			tapes, symbols := v.tapes(run)
			result.Trace = append(result.Trace, MachineMoment{t, v.Table.States[run.State].Name, run.Read, tapes, decode(run)})
			room -= 64 + 64*len(tapes) + 16*symbols
			if room < 0 {
				return nil, errLongTrace
			}
		}
		letter, more := LetterAt(stream, run.Read)
		if t == options.Steps || !more {
			result.Halted = more && run.Fitting(letter) == nil
			break
		}
		result.Halted = run.Step(letter) == nil
		if result.Halted {
			break
		}
		if t%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	result.States = Series[string]{len(states), func(t int) string { return v.Table.States[states[t]].Name }}
	if options.Cells {
		result.Tapes, _ = v.tapes(run)
	}
	return result, nil
}

func (r MachineRun) writeSeries(out *bufio.Writer) error { return r.States.writeField(out, "states") }

func (r MachineRun) Print(out *display.Printer) {
	header := []string{"t", "read", strings.Join(r.machine.Inputs, ","), "state"}
	decoded := slices.ContainsFunc(r.Trace, func(moment MachineMoment) bool { return moment.Source != nil })
	if decoded {
		header = append(header, "network")
	}
	for i := 0; r.Trace != nil && i < len(r.machine.Tapes); i++ {
		header = append(header, "tape "+r.machine.Tapes[i].Name)
	}
	out.Table(header, r.States.Length, func(t int) []string {
		letter, _ := LetterAt(r.stream, int(r.read[t]))
		row := []string{strconv.Itoa(t), strconv.Itoa(int(r.read[t])), string(letter), r.States.At(t)}
		if decoded {
			row = append(row, r.Trace[t].Source.String())
		}
		for i := 0; r.Trace != nil && i < len(r.Trace[t].Tapes); i++ {
			row = append(row, r.Trace[t].Tapes[i].String())
		}
		return row
	})
	for _, tape := range r.Tapes {
		out.Printf("tape %s: %v\n", tape.Name, tape)
	}
	if r.Halted {
		out.Printf("halts after %s: no rule fits\n", display.Count(r.States.Length-1, "step"))
	}
}
