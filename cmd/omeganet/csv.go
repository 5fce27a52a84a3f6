package main

import (
	"encoding/csv"
	"strings"

	"github.com/omeganet/omeganet/internal/textfile"
)

// writeCSV writes rows to a file, or to standard output if the path is "-".
func (a *app) writeCSV(path string, rows [][]string) error {
	var text strings.Builder
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	if path == "-" {
		a.out.WriteString(text.String())
		return nil
	}
	return textfile.Write(path, text.String())
}
