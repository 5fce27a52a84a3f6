package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/internal/table"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/nets/noise/chaos"
)

// seriesFlags say how to read a series from a file.
type seriesFlags struct{ column, decimal string }

func (f *seriesFlags) declare(command *cobra.Command) {
	command.Flags().StringVar(&f.column, "column", "", "the column that holds the series, by `NAME` or number from 1")
	f.declareDecimal(command)
}

func (f *seriesFlags) declareDecimal(command *cobra.Command) {
	command.Flags().StringVar(&f.decimal, "decimal", "", "the file's decimal `MARK`, point or comma, where that is ambiguous")
}

func (f *seriesFlags) readTable(path string) (*table.Table, error) {
	mark, err := table.ParseMark(f.decimal)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(text, "kind: "+chaos.Kind) {
		return nil, fmt.Errorf("%s: this is a network from `noise train` and no series; `omeganet noise sweep %[1]s` runs it", textfile.Name(path))
	}
	return table.Parse(textfile.Name(path), text, mark)
}

// namedSeries is a series, with the column that it came from if its file has several or names it.
type namedSeries struct {
	values       []float64
	file, column string
}

func (s namedSeries) String() string {
	if s.column == "" {
		return display.Printable(s.file)
	}
	return display.Printable("column " + s.column + " of " + s.file)
}

func (f *seriesFlags) read(ctx context.Context, a *app, path string) (namedSeries, error) {
	name := textfile.Name(path)
	return limit.Finish(ctx, a.openingLimit(), "reading "+display.Printable(name), func(context.Context) (namedSeries, error) {
		cells, err := f.readTable(path)
		if err != nil {
			return namedSeries{}, err
		}
		values, column, err := cells.Series(f.column)
		return namedSeries{values, name, column}, err
	})
}

// decimals writes a value for a person, or a dash if there is none.
func decimals(value *float64, places int) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf("%.*f", places, *value)
}
