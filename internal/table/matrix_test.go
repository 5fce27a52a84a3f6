package table

import (
	"fmt"
	"strings"
	"testing"
)

// spelt writes out the row labels, the column labels and the numbers.
func spelt(m *Matrix) (string, error) {
	text := fmt.Sprint(m.Axes[Rows].Labels, m.Axes[Columns].Labels)
	for row := range m.Axes[Rows].Size {
		text += " /"
		for column := range m.Axes[Columns].Size {
			decimal, err := m.Decimal(row, column)
			if err != nil {
				return "", err
			}
			text += " " + decimal
		}
	}
	return text, nil
}

func TestMatrices(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n3 4":                          "[] [] / 1 2 / 3 4",
		"Weights of run 3\n\n1.5,2,\n3,4,":  "[] [] / 1.5 2 / 3 4",
		"# a b\n# epoch 3\n1;2\n3;4\n;\n":   "[] [a b] / 1 2 / 3 4",
		"# a b\n1\n2\n":                     "[a b] [] / 1 / 2",
		"sep=;\n;a;b\nr;0,5;2\n":            "[r] [a b] / 0.5 2",
		"a b\nr 1 2\ns 3 4":                 "[r s] [a b] / 1 2 / 3 4",
		"\t0\t1\n0\t1\t2\n":                 "[0] [0 1] / 1 2",
		"Weights\n0 1\n1 0\n":               "[] [] / 0 1 / 1 0",
		"Input weights\n0 1 1\n1 0 1\n":     "[] [] / 0 1 1 / 1 0 1",
		"2.5E 01,1.5E 01\n1.5,2.5\n":        `f:1: "2.5E 01" in column 1 is not a number`,
		"1 2\n3\n":                          "f:2: the number of cells is 1 here and 2 on line 1",
		"1\n2 3\n4 5\n":                     "f:2: the number of cells is 2 here and 1 on line 1",
		",a\n0.5,1\n1.5,2\n":                "f:2: by the header the first column holds labels",
		strings.Repeat("1 ", 1<<21) + "1\n": "more than 2097152 cells",
	} {
		got := ""
		m, err := ParseMatrix("f", text, Unknown, Unknown)
		if err == nil {
			got, err = spelt(m)
		}
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.80q, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzMatrix(f *testing.F) {
	f.Add("Title\n;a;b\nr;\"0,5\";1 # c\n")
	f.Add("# a b\n0 1\n1,5 5\r\n")
	f.Add("   0  1\n0  1  2\n")
	f.Fuzz(func(t *testing.T, text string) {
		whole, err := ParseMatrix("f", text, Unknown, Unknown)
		if err != nil {
			return
		}
		readings := []*Matrix{whole}
		for axis := range whole.Axes {
			if whole.MayBeLabels(axis) {
				readings = append(readings, whole.Relabelled(axis))
			}
		}
		for _, m := range readings {
			for _, axis := range m.Axes {
				if axis.Size < 1 || axis.Labels != nil && len(axis.Labels) != axis.Size {
					t.Fatalf("an axis is %+v", axis)
				}
			}
			if _, err := spelt(m); err != nil && !strings.HasPrefix(err.Error(), "f:") {
				t.Errorf("the error %q names no file", err)
			}
		}
	})
}
