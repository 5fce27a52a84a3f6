package main

import (
	"encoding/csv"
	"errors"
	"strings"

	"github.com/omeganet/omeganet/internal/textfile"
)

// checkCSV refuses, before any work, a table that would mix with the lines of --json.
func (a *app) checkCSV(path string) error {
	if path == "-" && a.json {
		return errors.New("--csv - and --json would share standard output; name a file")
	}
	return nil
}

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
