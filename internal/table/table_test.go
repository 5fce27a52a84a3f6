package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func series(text, column string, mark Mark) ([]float64, string, error) {
	t, err := Parse("f", text, mark)
	if err != nil {
		return nil, "", err
	}
	return t.Series(column)
}

func TestFormsOfOneSeries(t *testing.T) {
	for _, c := range []struct{ text, column, name string }{
		{"0.5\n-1.25\n3\n0.05", "", ""},
		{"0.5\r\n\r\n-1.25\r\n3\r\n5e-2\r\n\r\n", "", ""},
		{"0.5\r−1.25\r+3\r5D-2\r", "", ""},
		{"0,5\n-1,25\n3\n0,05\n", "", ""},
		{"0,5;\n-1,25;\n3;\n0,05;\n", "", ""},
		{"0.5,\n-1.25,\n3,\n0.05\n", "", ""},
		{"0.5, -1.25, 3, 0.05\n", "", ""},
		{"Run 3\nwater level\n0.5 # first\n-1.25\n% gap\n3\n0.05\n", "", "water level"},
		{"# t x\n0 0.5\n1  -1.25\n2\t3\n3 0.05\n", "", "x"},
		{"0 0,5\n1 -1,25\n2 3\n3 0,05\n", "", "2"},
		{"Trial,2024\n\nt,x\n(s),(m)\n0,0.5\n1,-1.25\n,\n2,3\n3,0.05\n", "", "x"},
		{",0\n0,0.5\n1,-1.25\n2,3\n3,0.05\n", "", "0"},
		{"sep=;\nZeit;Wert;Notiz\n0,1;0,5;\n0,2;-1,25;a, b\n0,3;3;\n0,4;0,05;\n", "", "Wert"},
		{"\"t\",\"x, y\"\n\"1\",\"0,5\"\n\"2\",\"-1,25\"\n\"3\",\"3\"\n\"4\",\"0,05\"\n", "", "x, y"},
		{"date,x\n2020-01-01 10:00,0.5\n2020-01-02 10:00,-1.25\n2020-01-03 10:00,3\n2020-01-04 10:00,0.05\n", "", "x"},
		{"a b\tc\n9\t0.5\n1\t-1.25\n7\t3\n2\t0.05\n", "C", "c"},
		{"9|0.5\n1|-1.25\n7|3\n2|0.05\n", "2", "2"},
	} {
		values, name, err := series(c.text, c.column, Unknown)
		if !slices.Equal(values, []float64{0.5, -1.25, 3, 0.05}) || name != c.name {
			t.Errorf("%q: got %v, column %q, %v", c.text, values, name, err)
		}
	}
}

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		text string
		mark Mark
		want []float64
	}{
		{"1,5\n2,25\n", Comma, []float64{1.5, 2.25}},
		{"t,x\n1,5\n2,25\n3,4\n", Unknown, []float64{5, 25, 4}},
		{"t;x\n1;1,234\n2;2,345\n", Point, []float64{1234, 2345}},
		{"t;x\n1;1,234\n2;2,345\n", Comma, []float64{1.234, 2.345}},
		{"t;x\n1;1.234,5\n2;2 345,5\n", Unknown, []float64{1234.5, 2345.5}},
	} {
		if values, _, err := series(c.text, "", c.mark); !slices.Equal(values, c.want) {
			t.Errorf("%q: got %v, %v", c.text, values, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "f: the file holds no numbers",
		"0 7\n1;5\n2;4\n3;6\n":       "f:1: these numbers are not laid out",
		"x\n~0.5\n1\n2\n":            `f:2: "~0.5" in column x is not a number`,
		"0.5x\n1\n2\n":               `f:1: "0.5x"`,
		"1\x002":                     "no text file",
		"NaN\n1\n2\n":                `f:1: "NaN" in column 1 is a missing`,
		"1\n#N/A\n2\n":               `f:2: "#N/A"`,
		"t,x\n1,\n2,5\n3,4\n4,6\n":   `f:2: "" in column x is a missing`,
		"1\n2\n\n0x10\n3\n":          `f:4: "0x10" in column 1 is not a number`,
		"1\n1e999\n":                 "f:2: \"1e999\" in column 1 is too large",
		"1,5\n2,25\n":                "f:2: \"2,25\" may be one number or two columns; give --decimal",
		"t;x\n1;1,234\n2;2,345\n":    `f:2: "1,234" in column x is ambiguous`,
		"t;x\n1;0,5\n2;2.345\n":      `f:3: "2.345" in column x is ambiguous`,
		"1 2 3\n1 5\n2 4\n3 6\n":     "f:1: the number of cells is 3 here and 2",
		"a,b\n1,5\n3,4\n2,6\n":       "give --column a name or a number (these hold numbers: a, b)",
		"t,x\n1,a\n2,b\n3,c\n":       "give --column",
		"t,x\n1,5\n2,4\nTotal,9.0\n": `f:4: the row "Total" looks like a summary`,
	} {
		if values, _, err := series(text, "", Unknown); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %q", text, values, err, want)
		}
	}
}

func TestMatrixKeepsItsDigits(t *testing.T) {
	table, err := Parse("f", ";a;b\nr;0,10000000000000000001;1,0e-02\n\ns;-2;3\n", Unknown)
	if err != nil {
		t.Fatal(err)
	}
	first, _ := table.Decimal(0, 1)
	second, _ := table.Decimal(0, 2)
	got := fmt.Sprintln(table.Header, table.Rows(), table.Width, table.Cell(1, 0), table.Line(1), first, second)
	if want := "[ a b] 2 3 s 4 0.10000000000000000001 1.0e-02\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzSeries(f *testing.F) {
	f.Add("Title\nt;x\n1;\"0,5\"\n2;1 # c\n")
	f.Add("# a b\n1 2\n3,4 5\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		if values, _, err := series(text, "", Unknown); err == nil && len(values) == 0 {
			t.Error("there is neither a series nor an error")
		}
	})
}

func BenchmarkSeries(b *testing.B) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, "%d,%v\n", i, float64(i*i%1009)/1009)
	}
	for b.Loop() {
		if _, _, err := series(text.String(), "", Unknown); err != nil {
			b.Fatal(err)
		}
	}
}
