package sweeps_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/nets"
)

// simulate runs the machine beside the network. It compares the values at each time, and the two
// conditions on every set of the Boolean states that it meets.
func (c *certificate) simulate(word automata.Word) error {
	decoder, err := c.layout.Decoder(c.target)
	if err != nil {
		return err
	}
	run, stateMarks := c.target.Begin(), c.target.Accept.StateMarks(len(c.target.States))
	toBoundary := func() (marks automata.Marks, err error) {
		for range 1_000_000 {
			marks.AddAll(stateMarks[run.State])
			if run.Step(word[min(run.Read, len(word)-1)]) == nil {
				return nil, errors.New("the machine halts")
			}
			if decoder.AtBoundary(run) {
				return marks, nil
			}
		}
		return nil, errors.New("a step does not end")
	}
	if _, err := toBoundary(); err != nil {
		return err
	}
	var states []automata.Bits
	var marks []automata.Marks
	values := c.source.Start()
	for time, letter := range word {
		if got, err := decoder.Values(run); err != nil || run.Read != time || fmt.Sprint(got) != fmt.Sprint(values) {
			return fmt.Errorf("at time %d the machine has read %d letters and holds %v, not %v (%v)", time, run.Read, got, values, err)
		}
		met, err := toBoundary()
		if err != nil {
			return err
		}
		if at := slices.Index(states, c.source.Outputs(values)); at < 0 {
			states, marks = append(states, c.source.Outputs(values)), append(marks, met)
		} else if !met.Equal(marks[at]) {
			return errors.New("one Boolean state has two sets of marks")
		}
		values = c.source.Next(values, letter)
	}
	for set := uint64(1); set < 1<<len(states); set++ {
		var attractor []automata.Bits
		var recurring automata.Marks
		for i := range (automata.Marks{set}).All() {
			attractor, recurring = append(attractor, states[i]), recurring.Plus(marks[i])
		}
		if c.source.Meaningful.AcceptsAttractor(attractor) != c.target.Accept.Accepts(recurring) {
			return fmt.Errorf("the conditions differ on %v", attractor)
		}
	}
	return nil
}

// evaluate runs the sweeps' contracts on numbers, beside the network.
func (c *certificate) evaluate(word automata.Word) error {
	tapes := map[string]*big.Int{}
	for _, tape := range c.target.Tapes {
		tapes[tape.Name] = new(big.Int)
	}
	apply := func(list []sweeps.Sweep, letter automata.Letter) {
		for _, sweep := range list {
			sum := new(big.Int).Set(sweep.Constant)
			for _, term := range sweep.Terms {
				if (term.Gate.Input == "" || letter.Has(slices.Index(c.source.Inputs, term.Gate.Input))) &&
					(term.Gate.Flag == "" || tapes[term.Gate.Flag].Bit(0) == 1) {
					sum.Add(sum, new(big.Int).Mul(tapes[term.Tape], big.NewInt(int64(term.Weight))))
				}
			}
			if sum.Sign() < 0 {
				sum.SetInt64(0)
			}
			tapes[sweep.To] = sum.Quo(sum, big.NewInt(int64(sweep.Divisor)))
		}
	}
	apply(c.layout.Start, word[0])
	values := c.source.Start()
	for time, letter := range word {
		for i, cell := range c.source.Cells {
			want := new(big.Rat).Set(values[i])
			if cell.Kind == nets.Sigmoid {
				want.Mul(want, new(big.Rat).SetInt(tapes[c.layout.Scale]))
			}
			if got := tapes[c.layout.Cells[i].Tape]; tapes[c.layout.Scale].Sign() == 0 || got.String() != want.RatString() {
				return fmt.Errorf("at time %d cell %s has the number %v, not %v", time, cell.Name, got, want)
			}
		}
		apply(c.layout.Step, letter)
		values = c.source.Next(values, letter)
	}
	return nil
}
