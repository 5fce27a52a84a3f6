package stacks_test

import (
	"maps"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

func exampleLayout() *stacks.Layout {
	return &stacks.Layout{
		Start:  8,
		States: []stacks.State{{Name: "p", Cell: "in_p"}, {Name: "q", Cell: "in_q"}},
		Halted: "halted",
		Tapes: []stacks.Tape{{
			Name: "t", Base: 8, Left: stacks.Register{"left1", "left2"}, Right: stacks.Register{"right"},
			Symbols: []stacks.Symbol{{Name: "_", Scanned: stacks.Register{"blank"}}, {Name: "a", Scanned: stacks.Register{"a"}}, {Name: "b", Scanned: stacks.Register{"b"}}},
		}},
		Queue: stacks.Queue{End: stacks.Register{"end"}, Tracks: []stacks.Track{{Current: stacks.Register{"current"}, Waiting: stacks.Register{"waiting"}}}},
	}
}

// decode reads the example after one step, with some values changed.
func decode(t *testing.T, layout *stacks.Layout, changes map[string]string) (*stacks.Configuration, error) {
	values := map[string]string{
		"in_p": "0", "in_q": "1", "halted": "0", "blank": "0", "a": "1", "b": "0",
		"left1": "2/8", "left2": "4/512", "right": "4/64", "end": "1/4096", "current": "1", "waiting": "2/16 + 2/64",
	}
	maps.Copy(values, changes)
	var network nets.Network
	for name := range values {
		network.Cells = append(network.Cells, nets.Cell{Name: name})
	}
	return stacks.NewDecoder(layout, &network).Decode(1, func(cell int) *big.Rat {
		return modeltest.Must(nets.ParseNumber(values[network.Cells[cell].Name]))(t)
	})
}

func TestDecode(t *testing.T) {
	want := &stacks.Configuration{
		State: "q",
		Tapes: []stacks.Content{{Symbols: []string{"b", "_", "a", "a", "_", "b"}, Head: 3}},
		Read:  1,
		Queue: automata.Word{"1", "0", "1", "1", "0", "0", "0"},
	}
	if got, err := decode(t, exampleLayout(), nil); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	want.State = ""
	if got, err := decode(t, exampleLayout(), map[string]string{"in_q": "0", "halted": "1"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestValuesThatEncodeNothing(t *testing.T) {
	for _, test := range []struct{ cell, value, want string }{
		{"halted", "1", "the state has 2 values"},
		{"in_q", "0", "the state has 0 values"},
		{"in_q", "1/2", "neither 0 nor 1"},
		{"b", "1", `tape "t" has 2 values`},
		{"a", "0", `tape "t" has 0 values`},
		{"right", "1/8", "the digit 1"},
		{"right", "6/8", "the digit 6"},
		{"right", "1/3", "binary fraction"},
		{"right", "1", "binary fraction"},
		{"end", "0", "negative power of 4"},
		{"end", "5/16", "negative power of 4"},
		{"end", "1/16", "beyond the end"},
		{"end", "1/65536", "more letters than have arrived"},
		{"current", "1/4", "neither 0 nor 1"},
	} {
		if _, err := decode(t, exampleLayout(), map[string]string{test.cell: test.value}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s = %s: got %v, want %s", test.cell, test.value, err, test.want)
		}
	}
}

func TestLayoutsThatDoNotFit(t *testing.T) {
	for want, damage := range map[string]func(*stacks.Layout){
		`no cell "stopped"`:  func(l *stacks.Layout) { l.Halted = "stopped" },
		"not a power of two": func(l *stacks.Layout) { l.Tapes[0].Base = 6 },
		"has 0 values":       func(l *stacks.Layout) { l.Tapes[0].Symbols = nil },
	} {
		layout := exampleLayout()
		damage(layout)
		if _, err := decode(t, layout, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBoundaries(t *testing.T) {
	layout := exampleLayout()
	for tick, want := range map[int]int{0: 0, 4: 0, 8: 0, 11: 0, 12: 1, 17: 2} {
		if steps, boundary := layout.Steps(tick); steps != want || boundary != (tick == layout.Boundary(want)) {
			t.Errorf("tick %d: %d steps, boundary %v", tick, steps, boundary)
		}
	}
}
