package aiger_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// file is an AIGER file, read with none of the writer's code.
type file struct {
	variables, inputs          int
	latches, gates             [][]int // own literal first
	outputs, justice, fairness []int
	symbols                    map[string]string
}

func read(t rapid.TB, data []byte) *file {
	in := bufio.NewReader(bytes.NewReader(data))
	line := func() (numbers []int) {
		for field := range strings.FieldsSeq(modeltest.Must(in.ReadString('\n'))(t)) {
			numbers = append(numbers, modeltest.Must(strconv.Atoi(field))(t))
		}
		return numbers
	}
	column := func(count int) (numbers []int) {
		for range count {
			numbers = append(numbers, line()[0])
		}
		return numbers
	}
	packed := modeltest.Must(in.ReadString(' '))(t) == "aig "
	header := append(line(), 0, 0, 0, 0)
	f := &file{variables: header[0], inputs: header[1], symbols: map[string]string{}}
	if header[0] != header[1]+header[2]+header[4] {
		t.Fatalf("header %v", header)
	}
	if !packed {
		column(f.inputs)
	}
	for i := range header[2] {
		latch := append(line(), 0)
		if packed {
			latch = append([]int{2 * (1 + f.inputs + i)}, latch...)
		}
		f.latches = append(f.latches, latch)
	}
	f.outputs = column(header[3])
	for _, size := range column(header[7]) {
		f.justice = column(size)
	}
	f.fairness = column(header[8])
	for i := range header[4] {
		if !packed {
			f.gates = append(f.gates, line())
			continue
		}
		own := 2 * (1 + f.inputs + len(f.latches) + i)
		high := own - int(modeltest.Must(binary.ReadUvarint(in))(t))
		f.gates = append(f.gates, []int{own, high, high - int(modeltest.Must(binary.ReadUvarint(in))(t))})
	}
	for symbol := range strings.Lines(string(modeltest.Must(io.ReadAll(in))(t))) {
		position, name, _ := strings.Cut(strings.TrimSuffix(symbol, "\n"), " ")
		f.symbols[position] = name
	}
	return f
}

func (f *file) start() automata.Bits {
	return automata.MakeBits(len(f.latches), func(i int) bool { return f.latches[i][2] == 1 })
}

// step returns the next state, and the values of some literals.
func (f *file) step(state, inputs automata.Bits, shown []int) (next, values automata.Bits) {
	known := make([]bool, f.variables+1)
	for i := range len(inputs + state) {
		known[1+i] = (inputs + state).Has(i)
	}
	of := func(lit int) bool { return known[lit/2] != (lit%2 == 1) }
	for _, gate := range f.gates {
		known[gate[0]/2] = of(gate[1]) && of(gate[2])
	}
	return automata.MakeBits(len(state), func(i int) bool { return of(f.latches[i][1]) }),
		automata.MakeBits(len(shown), func(i int) bool { return of(shown[i]) })
}
