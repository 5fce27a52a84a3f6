package main

import (
	"bufio"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/nets"
)

type networkRun struct {
	outputs series[automata.Bits]
	Cells   *cellValues     `json:"cells,omitempty"`
	Trace   []networkMoment `json:"trace,omitempty"`
	net     *nets.Network
	stream  automata.Lasso
}

type networkMoment struct {
	Time  int        `json:"t"`
	Cells cellValues `json:"cells"`
	// Source is set at the ticks at which a compiled network is between two steps of its machine.
	Source *machineMoment `json:"source,omitempty"`
}

// cellValues is a JSON object whose keys stay in file order.
type cellValues struct{ names, values []string }

func (c cellValues) MarshalJSON() ([]byte, error) {
	pairs := make([]string, len(c.names))
	for i, name := range c.names {
		key, err := json.Marshal(name)
		if err != nil {
			return nil, err
		}
		pairs[i] = string(key) + ":" + strconv.Quote(c.values[i])
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}

func valuesOf(names []string, values nets.Values) cellValues {
	cells := cellValues{names, make([]string, len(values))}
	for i, value := range values {
		cells.values[i] = value.RatString()
	}
	return cells
}

func (c *cellValues) String() string {
	var pairs []string
	for i := 0; c != nil && i < len(c.names); i++ {
		pairs = append(pairs, c.names[i]+"="+c.values[i])
	}
	return strings.Join(pairs, " ")
}

func (v networkView) run(ctx context.Context, stream automata.Lasso, options runOptions) (report, error) {
	run, names, decode := v.Net.BeginFiltered(), v.Net.CellNames(), v.sourceDecoder(options)
	return recordRun(ctx, v.Net, run, stream, options, func(t int) (networkMoment, error) {
		exact, err := run.Exact(ctx)
		if err != nil {
			return networkMoment{}, err
		}
		return networkMoment{Time: t, Cells: valuesOf(names, exact.Values()), Source: decode(t, exact)}, nil
	})
}

// stepper is the run of a network of any model.
type stepper interface {
	Step(ctx context.Context, letter automata.Letter) error
	Outputs() automata.Bits
}

// recordRun takes the steps, and asks look for the present values whenever they are to be shown. It uses
// only the names of net.
func recordRun(ctx context.Context, net *nets.Network, run stepper, stream automata.Lasso, options runOptions, look func(t int) (networkMoment, error)) (report, error) {
	result, room := networkRun{net: net, stream: stream}, maxTrace
	var states strings.Builder
	for t := 0; ; t++ {
		states.WriteString(string(run.Outputs()))
		last := t == options.steps
		if options.trace || options.cells && last {
			moment, err := look(t)
			if err != nil {
				return nil, err
			}
			for _, value := range moment.Cells.values {
				room -= 16 + len(value)
			}
			if options.trace {
				result.Trace = append(result.Trace, moment)
			}
			if options.cells {
				result.Cells = &moment.Cells
			}
		}
		if room < 0 {
			return nil, errLongTrace
		}
		if last {
			all, width := automata.Bits(states.String()), states.Len()/(t+1)
			result.outputs = series[automata.Bits]{t + 1, func(t int) automata.Bits { return all[t*width:][:width] }}
			return result, nil
		}
		if err := run.Step(ctx, stream.At(t)); err != nil {
			return nil, err
		}
	}
}

func (r networkRun) writeSeries(out *bufio.Writer) error { return r.outputs.writeField(out, "outputs") }

func (r networkRun) print(a *app) {
	header := []string{"t", strings.Join(r.net.Inputs, ","), strings.Join(r.net.OutputNames(), ",")}
	decoded := slices.ContainsFunc(r.Trace, func(moment networkMoment) bool { return moment.Source != nil })
	if decoded {
		header = append(header, "machine")
	}
	if r.Trace != nil {
		header = append(header, r.net.CellNames()[:r.net.Hidden()]...)
	}
	a.table(header, r.outputs.length, func(t int) []string {
		letter, _ := letterAt(r.stream, t)
		row := []string{strconv.Itoa(t), string(letter), string(r.outputs.at(t))}
		if decoded {
			row = append(row, r.Trace[t].Source.String())
		}
		if r.Trace != nil {
			row = append(row, r.Trace[t].Cells.values[:r.net.Hidden()]...)
		}
		return row
	})
	r.printCells(a)
}

func (r networkRun) printCells(a *app) {
	if r.Cells != nil {
		a.printf("\n")
		a.table([]string{"cell", "value at t=" + strconv.Itoa(r.outputs.length-1)}, len(r.Cells.names), func(i int) []string {
			return []string{r.Cells.names[i], r.Cells.values[i]}
		})
	}
}
