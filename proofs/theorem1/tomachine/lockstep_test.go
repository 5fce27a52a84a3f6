package tomachine_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

type compiled struct {
	source  *nets.Network
	machine *turing.Machine
	layout  *sweeps.Layout
}

func compile(t rapid.TB, n *nets.Network) compiled {
	t.Helper()
	m, layout, err := tomachine.Compile(n)
	if err != nil {
		t.Fatal(err)
	}
	return compiled{n, m, layout}
}

// readBack replaces the machine by what its file holds.
func (c compiled) readBack(t rapid.TB) compiled {
	t.Helper()
	c.machine = modeltest.Must(turing.Parse("machine", c.machine.String()))(t)
	return c
}

// follower runs a compiled machine one piece of its layout at a time.
type follower struct {
	compiled
	*sweeps.Decoder
	run     *turing.Run
	letter  automata.Letter
	visited map[int]bool
}

// until takes at least one step, and stops in the state of that name.
func (f *follower) until(state string) error {
	for range 1_000_000 {
		f.visited[f.run.State] = true
		if f.run.Step(f.letter) == nil {
			return errors.New("the machine halts")
		}
		if f.machine.States[f.run.State].Name == state {
			return nil
		}
	}
	return fmt.Errorf("the machine does not reach %s", state)
}

// contract returns what a sweep promises to assign.
func (f *follower) contract(sweep sweeps.Sweep) (*big.Int, error) {
	sum := new(big.Int).Set(sweep.Constant)
	for _, term := range sweep.Terms {
		number, err := f.Number(f.run, term.Tape)
		if err != nil {
			return nil, err
		}
		open := term.Gate.Input == "" || f.letter.Has(slices.Index(f.machine.Inputs, term.Gate.Input))
		if term.Gate.Flag != "" {
			flag, err := f.Number(f.run, term.Gate.Flag)
			if err != nil {
				return nil, err
			}
			open = flag.Bit(0) == 1
		}
		if open {
			sum.Add(sum, number.Mul(number, big.NewInt(int64(term.Weight))))
		}
	}
	if sum.Sign() < 0 {
		sum.SetInt64(0)
	}
	return sum.Quo(sum, big.NewInt(int64(sweep.Divisor))), nil
}

// sweeps runs a list of sweeps and holds each to its contract.
func (f *follower) sweeps(list []sweeps.Sweep, exit string) error {
	for i, sweep := range list {
		next := exit
		if i+1 < len(list) {
			next = list[i+1].State
		}
		want, err := f.contract(sweep)
		if err := errors.Join(err, f.until(next)); err != nil {
			return err
		}
		if got, err := f.Number(f.run, sweep.To); err != nil || got.Cmp(want) != 0 {
			return fmt.Errorf("sweep %+v assigns %v, not %v (%v)", sweep, got, want, err)
		}
	}
	for tape := range f.run.Tapes {
		if f.run.Tapes[tape].Head != 0 {
			return fmt.Errorf("the head of tape %d has moved", tape)
		}
	}
	return nil
}

func equalValues(a, b nets.Values) bool {
	return slices.EqualFunc(a, b, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
}

// lockstep runs the machine beside its source on a word. It compares the values and the marks at
// each time, and the two conditions on each suffix of the run, taken as if it recurred.
func (c compiled) lockstep(word automata.Word) error {
	decoder, err := c.layout.Decoder(c.machine)
	if err != nil {
		return err
	}
	f := follower{c, decoder, c.machine.Begin(), word[0], map[int]bool{}}
	if err := f.sweeps(c.layout.Start, c.layout.Boundary); err != nil {
		return err
	}
	names, stateMarks := c.machine.StateNames(), c.machine.Accept.StateMarks(len(c.machine.States))
	var outputs []automata.Bits
	var marks []automata.Marks
	values := c.source.Start()
	for time, letter := range word {
		if got, err := f.Values(f.run); err != nil || f.run.Read != time || !equalValues(got, values) {
			return fmt.Errorf("at time %d the machine has read %d letters and holds %v, not %v (%v)", time, f.run.Read, got, values, err)
		}
		f.letter, f.visited = letter, map[int]bool{}
		if err := errors.Join(f.until(c.layout.Step[0].State), f.sweeps(c.layout.Step, c.layout.Read), f.until(c.layout.Boundary)); err != nil {
			return err
		}
		outputs, marks = append(outputs, c.source.Outputs(values)), append(marks, nil)
		for i, atom := range c.source.Meaningful.Atoms {
			if visited := f.visited[slices.Index(names, c.layout.Marks[i])]; visited != atom.Holds(outputs[time]) {
				return fmt.Errorf("at time %d, with outputs %s, the visit to atom %d is %v", time, outputs[time], i, visited)
			}
		}
		for state := range f.visited {
			marks[time].AddAll(stateMarks[state])
		}
		values = c.source.Next(values, letter)
	}
	var recurring automata.Marks
	for time := range slices.Backward(word) {
		recurring.AddAll(marks[time])
		if c.machine.Accept.Accepts(recurring) != c.source.Meaningful.AcceptsAttractor(outputs[time:]) {
			return fmt.Errorf("the conditions differ on the attractor %v", outputs[time:])
		}
	}
	return nil
}

func (c compiled) mustFollow(t rapid.TB, word automata.Word) {
	t.Helper()
	if err := c.lockstep(word); err != nil {
		t.Fatalf("%v\non %v, for\n%v", err, word, c.source)
	}
}
