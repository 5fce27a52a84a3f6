package rnn

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/nets"
)

func filesOf(recurrent, input, readout, bias string) Files {
	file := func(name, text string) File {
		if text == "" {
			return File{}
		}
		return File{name, text}
	}
	return Files{Recurrent: file("W", recurrent), Input: file("U", input), Readout: file("R", readout), Biases: []File{file("b", bias)}}
}

func weightsOf(l *Layer) string {
	return strings.ReplaceAll(fmt.Sprint(l.Recurrent, l.Input, l.Readout, l.Bias), "/1 ", " ")
}

func TestFormsOfOneLayer(t *testing.T) {
	const w, u, r, b = "0.5 -0.25\n0.01 2\n", "1.5\n-3\n", "0.1 4\n", "0\n0.75\n"
	want := weightsOf(read(t, filesOf(w, u, r, b)))
	if want != "[[1/2 -1/4] [1/100 2/1]] [[3/2] [-3/1]] [[1/10 4/1]] [0 3/4]" {
		t.Fatal(want)
	}
	for name, c := range map[string][5]string{
		"vectors turned": {w, "1.5 -3", "0.1\n4", "0,0.75"},
		"savetxt":        {"5.000000000000000000e-01,-2.500000000000000000e-01\r\n1.000000000000000000e-02,2.000000000000000000e+00\r\n", u, r, b},
		"titles":         {"# recurrent weights\n" + w + "# end\n", "# weights\n" + u, "# readout weights\n" + r, "Bias of the first layer\n\n" + b, "[weights] [] []"},
		"one title":      {w, "# weights\n" + u, "# weights\n0.1\n4\n", b},
		"commented":      {"# a,b\n" + w, "# go\n" + u, "# a b\n" + r, "# a b\n" + b, "[go] [a b] []"},
		"decimal commas": {"0,5;-0,25\n0,01;2\n", "1,5\n-3,0\n", "0,1;4\n", "0,0\n0,75\n"},
		"pandas":         {",0,1\n0,0.5,-0.25\n1,0.01,2.0\n", ",0\n0,1.5\n1,-3.0\n", ",0,1\n0,0.1,4.0\n", ",0\n0,0.0\n1,0.75\n"},
		"no index":       {"0,1\n0.5,-0.25\n0.01,2.0\n", "0\n1.5\n-3.0\n", "0,1\n0.1,4.0\n", "0\n0.0\n0.75\n"},
		"no header":      {"0,0.5,-0.25\n1,0.01,2.0\n", "0,1.5\n1,-3.0\n", "0,0.1,4.0\n", "0,0.0\n1,0.75\n"},
		"named index":    {"i\t0\t1\n0\t0.5\t-0.25\n1\t0.01\t2.0\n", "i,go\n0,1.5\n1,-3.0\n", r, "i,0\n0,0.0\n1,0.75\n", "[go] [] []"},
		"printed":        {"      0     1\n0  0.50 -0.25\n1  0.01  2.00\n", u, r, b},
		"R":              {`"","V1","V2"` + "\n" + `"1",0.5,-0.25` + "\n" + `"2",0.01,2`, u, r, b, "[] [V1 V2] []"},
		"shuffled names": {",b,a\na,-0.25,0.5\nb,2,0.01\n", ";go\nb;-3\na;1.5\n", "   b  a\nto\nout 4 0.1\n", "b,a\n0.75,0\n", "[go] [a b] [out]"},
		"shuffled index": {",0,1\n1,0.01,2\n0,0.5,-0.25\n", ",0\n0,1.5\n1,-3\n", ",1,0\n0,4,0.1\n", ",0\n0,0\n1,0.75\n"},
	} {
		layer, _, err := filesOf(c[0], c[1], c[2], c[3]).Read(t.Context())
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		names := fmt.Sprint(layer.InputNames, layer.CellNames, layer.OutputNames)
		if got := weightsOf(layer); got != want || names != c[4] && names+c[4] != "[] [] []" {
			t.Errorf("%s: got %s, named %s", name, got, names)
		}
	}
}

func read(t *testing.T, files Files) *Layer {
	t.Helper()
	layer, _, err := files.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

func TestWholeNumbersAreWeights(t *testing.T) {
	got := weightsOf(read(t, filesOf("0,1\n1,0\n", "0,1\n1,1\n", "0,1\n1,0\n", "0\n1\n")))
	if want := "[[0 1/1] [1 0/1]] [[0 1/1] [1 1/1]] [[0 1/1] [1 0/1]] [0 1/1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Each file has its own order of rows and of columns, and the user has yet another for the inputs and outputs.
func TestLabelsAreMatchedInEveryOrder(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(7, seed))
		want, transposed := randomLayer(random, Hardtanh), seed%2 == 1
		inputs, cells, outputs, _ := want.names()
		separator := []string{",", ";", "\t", " "}[random.IntN(4)]
		write := func(name string, down, across []string, at func(row, column int) *big.Rat) File {
			rows, columns := random.Perm(len(down)), random.Perm(len(across))
			if name == "W" {
				slices.Sort(rows)
			}
			if original := at; transposed {
				rows, columns, down, across, at = columns, rows, across, down, func(row, column int) *big.Rat { return original(column, row) }
			}
			text := ""
			for _, column := range columns {
				text += separator + across[column]
			}
			for _, row := range rows {
				text += "\n" + down[row]
				for _, column := range columns {
					text += separator + at(row, column).FloatString(3)
				}
			}
			return File{name, text}
		}
		matrix := func(name string, down, across []string, weights [][]*big.Rat) File {
			return write(name, down, across, func(row, column int) *big.Rat { return weights[row][column] })
		}
		vector := func(down []string, values []*big.Rat) File {
			return write("vector", down, []string{"value"}, func(row, _ int) *big.Rat { return values[row] })
		}
		got := read(t, Files{
			Recurrent: matrix("W", cells, cells, want.Recurrent), Input: matrix("U", cells, inputs, want.Input), Readout: matrix("R", outputs, cells, want.Readout),
			Biases:      []File{vector(cells, mapped(want.Bias, plusOne)), vector(cells, slices.Repeat([]*big.Rat{big.NewRat(-1, 1)}, len(cells)))},
			ReadoutBias: vector(outputs, want.ReadoutBias), Initial: vector(cells, want.Initial),
			Transposed: transposed, InputNames: inputs, OutputNames: outputs,
		})
		got.Activation, got.FiresAt = Hardtanh, want.FiresAt
		if a, b := modeltest.Must(got.Network(t.Context()))(t).String(), modeltest.Must(want.Network(t.Context()))(t).String(); a != b {
			t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, a, b)
		}
	}
}

func TestReadRefusals(t *testing.T) {
	const w, named = "1 2\n3 4\n", ",a,b\na,1,2\nb,3,4\n"
	for want, c := range map[string][4]string{
		"W: the recurrent weights are 2×3, and must be square":              {"1 2 3\n4 5 6", "", "1 2"},
		"b: the bias is 3×1, but W is 2×2, which":                           {w, "", "1 2", "0\n0.5\n0.25"},
		"W: the recurrent weights are 3×2":                                  {"0 1\n1 0\n1 1", "", "1 2"},
		"is not in UTF-8":                                                   {"\xe3 1", "", "1"},
		"GRU or an LSTM":                                                    {strings.Repeat(w, 4), "", "1 2"},
		"U: the input weights are 3×2, but W is 2×2, which calls for 2 row": {w, w + "5 6", "1 2"},
		"2 columns; it would fit with --transposed":                         {w, "", "1 2 3\n4 5 6"},
		"b: the bias is 3×1, but W is 2×2":                                  {w, "", "1 2", "1\n2\n3"},
		`W:2: "nan" in column 1 is missing or not finite`:                   {"1 2\nnan 4", "", "1 2"},
		`R:1: "" in column 1 is missing`:                                    {w, "", ",0.5\n1,2.5"},
		`R:1: "0.5x" in column 1 is not a number`:                           {w, "", "0.5x 1\n1 2"},
		`R:1: "O.5" in column 1 is not a number`:                            {w, "", "O.5 1.5\n1 2"},
		"U:1: the number of cells is 3 in this header and 2":                {w, ",p,q\na,1,\nb,2,\n", "1 2"},
		"exponent beyond the limit":                                         {"1e999999999", "", "1"},
		"longer than the limit":                                             {strings.Repeat("1", MaxLength+1), "", "1"},
		`W:1: "0,5" may be one number or two columns`:                       {"0,5", "", "1"},
		`U:2: "-" in column 1 is not a number`:                              {w, "0.5 0.6\n- 0.8", "1 2"},
		`U:2: "?" in column 1 is not a number`:                              {w, "1,0\n?,1", "1 2"},
		`U:1: "[1.0e-01" in column 1 is not a number`:                       {w, "[1.0e-01, 0.5\n[2.0e-01, 0.25", "1 2"},
		`R:1: "–5e-1" in column 1 is not a number`:                          {w, "", "–5e-1 –6e-1\n1.0 2.0"},
		"may be labels or weights":                                          {w, "", "0 1\n0.5 1.5"},
		"may be one number or two columns":                                  {w, "1,5\n2,5", "1 2"},
		`unknown cell "c"`:                                                  {named, "", "a,c\n1,2"},
		`unknown cell "x"`:                                                  {named, "", "# b x\n1 2"},
		`the label "a" is used twice`:                                       {named, "", "a,a\n1,2"},
		"so the order of the rows of b is not known":                        {named, "", "b,a\n1,2", "1\n2"},
		"another order than that of their numbers":                          {w, "", ",1,0\n0,1,2"},
		"no text file of numbers":                                           {"PK\x03\x04\x00\x00", "", "1"},
		"needs recurrent and readout":                                       {w},
	} {
		if _, _, err := filesOf(c[0], c[1], c[2], c[3]).Read(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDigitsAreCountedOverAllNumbers(t *testing.T) {
	d := decimals{digits: MaxDigits - 500}
	_, first := d.value("1e-300")
	if _, second := d.value("1e-300"); first != nil || second == nil {
		t.Errorf("got %v, then %v", first, second)
	}
}

func FuzzDecimal(f *testing.F) {
	for _, text := range []string{"-1.250000000000000000e-01", "+.5", "5.", "-0.0", "18446744073709551616e-3", "4.94e-324", "25E+2", "1000e-2", "0.0625"} {
		f.Add(text)
	}
	wellFormed := regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		if !wellFormed.MatchString(text) {
			return
		}
		if got, err := new(decimals).value(text); err == nil {
			if want, _ := new(big.Rat).SetString(text); got.String() != want.String() {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("# a b\n0.5 1\n2 3e-1\n", "1\n2\n", "b,a\n1,2\n", "0 1", false)
	f.Add(",0,1\n1,1,2\n0,3,4\n", "0\n1.5\n2.5\n", ";0;1\ny;0,5;1\n", "", true)
	f.Add("a 1", "u v\n1 2", "\"y z\"\t1", "1", false)
	f.Fuzz(func(t *testing.T, recurrent, input, readout, bias string, transposed bool) {
		files := filesOf(recurrent, input, readout, bias)
		files.Transposed = transposed
		layer, _, err := files.Read(t.Context())
		if err != nil {
			return
		}
		layer.Activation = Hardtanh
		if err := layer.checkSizes(); err != nil {
			t.Fatal(err)
		}
		network, err := layer.Network(t.Context())
		if err != nil {
			return
		}
		if again, err := nets.Parse("written", network.String()); err != nil || again.String() != network.String() {
			t.Errorf("the file does not read back: %v\n%s", err, network)
		}
	})
}

func BenchmarkImportMillionWeights(b *testing.B) {
	random := rand.New(rand.NewPCG(8, 0))
	var text strings.Builder
	for i := range 1000 * 1000 {
		fmt.Fprintf(&text, "%.18e%c", random.NormFloat64()/30, " \n"[i%1000/999])
	}
	row, _, _ := strings.Cut(text.String(), "\n")
	for b.Loop() {
		layer, _, err := filesOf(text.String(), row, row, row).Read(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		layer.Activation = Hardtanh
		_ = modeltest.Must(layer.Network(b.Context()))(b).String()
	}
}
