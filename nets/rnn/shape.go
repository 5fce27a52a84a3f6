package rnn

import (
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/internal/table"
)

// free stands for a size that a file may choose.
const free = -1

// part is one file's matrix.
type part struct {
	file   string
	matrix *table.Matrix
	// flipped says that the file's columns are the layer's rows.
	flipped bool
}

// axis returns the file's axis that is the layer's rows, or columns.
func (p *part) axis(axis int) table.Axis {
	if p.flipped {
		axis = 1 - axis
	}
	return p.matrix.Axes[axis]
}

func (p *part) size() [2]int { return [2]int{p.axis(table.Rows).Size, p.axis(table.Columns).Size} }

func (p *part) fits(wanted [2]int) bool {
	size := p.size()
	return (wanted[0] == free || wanted[0] == size[0]) && (wanted[1] == free || wanted[1] == size[1])
}

func (p *part) isVector() bool { return min(p.size()[0], p.size()[1]) == 1 }

func (p *part) turned() *part { return &part{p.file, p.matrix, !p.flipped} }

// shape writes the size as the file has it.
func (p *part) shape() string {
	return fmt.Sprintf("%d×%d", p.matrix.Axes[table.Rows].Size, p.matrix.Axes[table.Columns].Size)
}

// readings returns the part, and then what is left of it if a first row or column 0, 1, 2, … is labels. Weights
// can begin 0 or 0, 1 too, so a short run needs more evidence: that pandas is known to be at work, or that all else is
// written as it writes floats.
func (p *part) readings(numbered bool) []*part {
	readings := []*part{p}
	for axis := range p.matrix.Axes {
		if !p.matrix.MayBeLabels(axis) {
			continue
		}
		rest := p.matrix.Relabelled(axis)
		if run := rest.Axes[1-axis].Size; numbered || run > 2 || run == 2 && !rest.HasWhole() {
			readings = append(readings, &part{p.file, rest, p.flipped})
		}
	}
	return readings
}

// square returns the reading of the recurrent weights that has as many rows as columns.
func (p *part) square() (*part, error) {
	// Two cells, the first of them 0, are square in no other way.
	for _, reading := range p.readings(p.size()[0]*p.size()[1] == 2) {
		if size := reading.size(); size[0] == size[1] {
			return reading, nil
		}
	}
	size, hint := p.size(), ""
	if short, long := min(size[0], size[1]), max(size[0], size[1]); short > 1 && (long == 3*short || long == 4*short) {
		hint = "; these look like the stacked gates of a GRU or an LSTM, which multiply cells together and cannot be imported"
	}
	return nil, fmt.Errorf("%s: the recurrent weights are %s, and must be square%s", p.file, p.shape(), hint)
}

// fit returns the reading of the part that has the wanted size, or nil. One row or one column may lie either way, as
// savetxt writes both from a vector. Numbered says that the recurrent weights have pandas' labels.
func (p *part) fit(wanted [2]int, numbered bool) (*part, error) {
	var fitting []*part
	for _, reading := range p.readings(numbered) {
		if reading.fits(wanted) {
			fitting = append(fitting, reading)
		} else if reading.isVector() && reading.turned().fits(wanted) {
			fitting = append(fitting, reading.turned())
		}
	}
	switch {
	case len(fitting) == 0:
		return nil, nil
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) == 2 && fitting[0].matrix == p.matrix:
		// pandas writes every float with a point, and people seldom label just one of their files.
		if whole := fitting[1].matrix.HasWhole(); numbered && !whole {
			return fitting[1], nil
		} else if !numbered && whole {
			return fitting[0], nil
		}
	}
	return nil, p.matrix.Fault(0, 0, "begins a row or column 0, 1, 2, … that may be labels or weights; write it as 0.0 if it is a weight, or else save with header=False and index=False")
}

// mayTranspose reports whether the part would fit in the other orientation.
func (p *part) mayTranspose(wanted [2]int) bool {
	return slices.ContainsFunc(p.readings(false), func(reading *part) bool { return reading.turned().fits(wanted) })
}
