package report

import (
	"bufio"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/nets"
)

// NetworkRun is the first steps of a network, with its Boolean states from t = 0.
type NetworkRun struct {
	Outputs Series[automata.Bits] `json:"-"`
	Cells   *CellValues           `json:"cells,omitempty"`
	Trace   []NetworkMoment       `json:"trace,omitempty"`
	net     *nets.Network
	stream  automata.Lasso
}

// NetworkMoment is the value of each cell at one time.
type NetworkMoment struct {
	Time  int        `json:"t"`
	Cells CellValues `json:"cells"`
	// Source is set at the ticks at which a compiled network is between two steps of its machine.
	Source *MachineMoment `json:"source,omitempty"`
}

// CellValues is a JSON object whose keys stay in file order.
type CellValues struct{ Names, Values []string }

// MarshalJSON writes each value as a string.
func (c CellValues) MarshalJSON() ([]byte, error) {
	pairs := make([]string, len(c.Names))
	for i, name := range c.Names {
		key, err := json.Marshal(name)
		if err != nil {
			return nil, err
		}
		pairs[i] = string(key) + ":" + strconv.Quote(c.Values[i])
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}

func valuesOf(names []string, values nets.Values) CellValues {
	cells := CellValues{names, make([]string, len(values))}
	for i, value := range values {
		cells.Values[i] = value.RatString()
	}
	return cells
}

func (c *CellValues) String() string {
	var pairs []string
	for i := 0; c != nil && i < len(c.Names); i++ {
		pairs = append(pairs, c.Names[i]+"="+c.Values[i])
	}
	return strings.Join(pairs, " ")
}

func (v networkView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	run, names, decode := v.Net.BeginFiltered(), v.Net.CellNames(), v.sourceDecoder(options)
	return recordRun(ctx, v.Net, run, stream, options, func(t int) (NetworkMoment, error) {
		exact, err := run.Exact(ctx)
		if err != nil {
			return NetworkMoment{}, err
		}
		return NetworkMoment{Time: t, Cells: valuesOf(names, exact.Values()), Source: decode(t, exact)}, nil
	})
}

// stepper is the run of a network of any model.
type stepper interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
}

// recordRun takes the steps, and asks look for the present values whenever they are to be shown. It uses
// only the names of net.
func recordRun(ctx context.Context, net *nets.Network, run stepper, stream automata.Lasso, options RunOptions, look func(t int) (NetworkMoment, error)) (Report, error) {
	result, room := NetworkRun{net: net, stream: stream}, maxTrace
	var states strings.Builder
	for t := 0; ; t++ {
		states.WriteString(string(run.Outputs()))
		last := t == options.Steps
		if options.Trace || options.Cells && last {
			moment, err := look(t)
			if err != nil {
				return nil, err
			}
			for _, value := range moment.Cells.Values {
				room -= 16 + len(value)
			}
			if options.Trace {
				result.Trace = append(result.Trace, moment)
			}
			if options.Cells {
				result.Cells = &moment.Cells
			}
		}
		if room < 0 {
			return nil, errLongTrace
		}
		if last {
			all, width := automata.Bits(states.String()), states.Len()/(t+1)
			result.Outputs = Series[automata.Bits]{t + 1, func(t int) automata.Bits { return all[t*width:][:width] }}
			return result, nil
		}
		if err := run.Step(ctx, stream.At(t)); err != nil {
			return nil, err
		}
	}
}

func (r NetworkRun) writeSeries(out *bufio.Writer) error { return r.Outputs.writeField(out, "outputs") }

func (r NetworkRun) Print(out *display.Printer) {
	header := []string{"t", strings.Join(r.net.Inputs, ","), strings.Join(r.net.OutputNames(), ",")}
	decoded := slices.ContainsFunc(r.Trace, func(moment NetworkMoment) bool { return moment.Source != nil })
	if decoded {
		header = append(header, "machine")
	}
	if r.Trace != nil {
		header = append(header, r.net.CellNames()[:r.net.Hidden()]...)
	}
	out.Table(header, r.Outputs.Length, func(t int) []string {
		letter, _ := LetterAt(r.stream, t)
		row := []string{strconv.Itoa(t), string(letter), string(r.Outputs.At(t))}
		if decoded {
			row = append(row, r.Trace[t].Source.String())
		}
		if r.Trace != nil {
			row = append(row, r.Trace[t].Cells.Values[:r.net.Hidden()]...)
		}
		return row
	})
	r.printCells(out)
}

func (r NetworkRun) printCells(out *display.Printer) {
	if r.Cells != nil {
		out.Printf("\n")
		out.Table([]string{"cell", "value at t=" + strconv.Itoa(r.Outputs.Length-1)}, len(r.Cells.Names), func(i int) []string {
			return []string{r.Cells.Names[i], r.Cells.Values[i]}
		})
	}
}
