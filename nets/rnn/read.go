package rnn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/internal/table"
)

// MaxCells is the most cells that one file may have, labels included.
const MaxCells = table.MaxMatrixCells

// File is a matrix or a vector as text. Its name is used in errors. The zero value is no file.
type File struct{ Name, Text string }

// Files is a layer as numpy.savetxt, pandas or a spreadsheet writes it. Only Recurrent and Readout are required.
type Files struct {
	Recurrent, Input, Readout, ReadoutBias, Initial File
	// Biases are added up.
	Biases []File
	// Transposed says that in all three matrices a row holds the weights out of a cell or input, as in Keras.
	Transposed bool
	// Decimal is "point" or "comma". If it is empty the files must show which.
	Decimal string
	// InputNames and OutputNames, unless nil, stand in place of the files' labels.
	InputNames, OutputNames []string
}

// Read returns the layer, whose Activation is still to be set. Every decimal keeps its exact value, and labelled rows
// and columns are matched by their labels. A caution, if there is one, is for the user.
func (f Files) Read(ctx context.Context) (layer *Layer, caution string, err error) {
	if f.Recurrent == (File{}) || f.Readout == (File{}) {
		return nil, "", errors.New("the layer needs recurrent and readout weights")
	}
	r := &reader{transposed: f.Transposed}
	if r.mark, err = table.ParseMark(f.Decimal); err != nil {
		return nil, "", err
	}
	if err := r.openRecurrent(f.Recurrent); err != nil {
		return nil, "", err
	}
	recurrent := r.recurrent
	cells := recurrent.size()[0]
	input := r.open(f.Input, "the input weights are", [2]int{cells, free}, recurrent)
	readout := r.open(f.Readout, "the readout weights are", [2]int{free, cells}, recurrent)
	if r.err != nil {
		return nil, "", r.err
	}
	readoutBias := r.open(f.ReadoutBias, "the readout bias is", [2]int{readout.size()[0], 1}, readout)
	initial := r.open(f.Initial, "the initial state is", [2]int{cells, 1}, recurrent)
	var biases []*ordered
	for _, file := range f.Biases {
		biases = append(biases, r.open(file, "the bias is", [2]int{cells, 1}, recurrent))
	}
	names := namesOf(
		r.name("input", f.InputNames, listings(table.Columns, input)),
		r.name("cell", nil, slices.Concat(listings(table.Rows, recurrent), listings(table.Columns, recurrent, readout), listings(table.Rows, input, initial), listings(table.Rows, biases...))),
		r.name("output", f.OutputNames, listings(table.Rows, readout, readoutBias)))
	layer = &Layer{
		InputNames: names[0], CellNames: names[1], OutputNames: names[2],
		Recurrent: r.values(ctx, recurrent), Input: r.values(ctx, input), Readout: r.values(ctx, readout),
		ReadoutBias: r.total(ctx, readoutBias), Initial: r.total(ctx, initial), Bias: r.total(ctx, biases...),
	}
	if r.err != nil {
		return nil, "", r.err
	}
	return layer, r.caution(input, readout), nil
}

// ordered is a part, with the places in it of the layer's rows and columns.
type ordered struct {
	*part
	orders [2][]int
}

// reader keeps its first error, after which its methods do nothing.
type reader struct {
	decimals
	mark       table.Mark
	transposed bool
	recurrent  *ordered
	err        error
}

func (r *reader) openRecurrent(file File) error {
	// Lines such as 1,0 make a square only as two columns.
	matrix, err := table.ParseMatrix(file.Name, file.Text, r.mark, table.Point)
	if err == nil && matrix.Axes[table.Rows].Size == 1 {
		// One such line may be a single weight with a decimal comma, or one after its label.
		matrix, err = table.ParseMatrix(file.Name, file.Text, r.mark, table.Unknown)
	}
	if err != nil {
		return err
	}
	square, err := (&part{file.Name, matrix, r.transposed}).square()
	r.recurrent = &ordered{part: square}
	return err
}

// open returns a file's matrix, if it has the size that another part calls for. It returns nil for no file.
func (r *reader) open(file File, subject string, wanted [2]int, other *ordered) *ordered {
	if r.err != nil || file == (File{}) {
		return nil
	}
	matrix, err := table.ParseMatrix(file.Name, file.Text, r.mark, r.recurrent.matrix.Convention)
	r.err = err
	if err != nil {
		return nil
	}
	whole := &part{file.Name, matrix, r.transposed}
	axes := r.recurrent.matrix.Axes
	fitting, err := whole.fit(wanted, table.Counting(axes[table.Rows].Labels) || table.Counting(axes[table.Columns].Labels))
	r.err = err
	if fitting != nil {
		return &ordered{part: fitting}
	}
	need := fmt.Sprintf("one row or column of %d", wanted[0])
	if at := slices.Index(wanted[:], free); at >= 0 {
		unit := "rows"
		if (at == table.Rows) != r.transposed {
			unit = "columns"
		}
		need = fmt.Sprintf("%d %s", wanted[1-at], unit)
		if whole.mayTranspose(wanted) && r.transposed {
			need += "; it would fit without --transposed"
		} else if whole.mayTranspose(wanted) {
			need += "; it would fit with --transposed, which is for Keras's orientation and transposes all three matrices"
		}
	}
	r.err = cmp.Or(err, fmt.Errorf("%s: %s %s, but %s is %s, which calls for %s", file.Name, subject, whole.shape(), other.file, other.shape(), need))
	return nil
}

// caution covers the one case in which no size can show that the orientation is wrong, and yet the files suggest it.
func (r *reader) caution(input, readout *ordered) string {
	if r.transposed || input == nil || !input.flipped || !readout.flipped || r.recurrent.size()[0] == 1 {
		return ""
	}
	return fmt.Sprintf("%s is one row and %s one column, as Keras has them; if the rows of %s are sources too, add --transposed", input.file, readout.file, r.recurrent.file)
}

// listings returns one of the layer's axes in each of the parts that there are.
func listings(axis int, parts ...*ordered) (lists []listing) {
	for _, p := range parts {
		if p == nil {
			continue
		}
		source := "the rows of "
		if (axis == table.Columns) != p.flipped {
			source = "the columns of "
		}
		lists = append(lists, listing{p.axis(axis), p.file, source + p.file, &p.orders[axis]})
	}
	return lists
}

// name brings lists of the same things into one order, and returns their names.
func (r *reader) name(noun string, given []string, lists []listing) (leader listing) {
	if r.err == nil {
		leader, r.err = align(noun, lists)
	}
	if r.err == nil {
		leader, r.err = rename("--"+noun+"-names", given, leader, lists)
	}
	return leader
}

// values returns a part's numbers in the layer's orientation and order.
func (r *reader) values(ctx context.Context, p *ordered) [][]*big.Rat {
	if p == nil || r.err != nil {
		return nil
	}
	size := p.size()
	rows := make([][]*big.Rat, size[0])
	for i := range rows {
		rows[i] = make([]*big.Rat, size[1])
		for j := range rows[i] {
			row, column := placeOf(p.orders[table.Rows], i), placeOf(p.orders[table.Columns], j)
			if p.flipped {
				row, column = column, row
			}
			if rows[i][j], r.err = r.number(ctx, p.matrix, row, column); r.err != nil {
				return nil
			}
		}
	}
	return rows
}

// total adds up the vectors that there are, and is nil if there is none.
func (r *reader) total(ctx context.Context, vectors ...*ordered) (total []*big.Rat) {
	for _, vector := range vectors {
		for i, row := range r.values(ctx, vector) {
			if i == len(total) {
				total = append(total, new(big.Rat))
			}
			total[i].Add(total[i], row[0])
		}
	}
	return total
}

func (r *reader) number(ctx context.Context, matrix *table.Matrix, row, column int) (*big.Rat, error) {
	text, err := matrix.Decimal(row, column)
	if err != nil {
		return nil, err
	}
	value, err := r.value(text)
	if err != nil {
		return nil, matrix.Fault(row, column, err.Error())
	}
	return value, ctx.Err()
}
