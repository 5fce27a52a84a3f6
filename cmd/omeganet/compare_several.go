package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/cmd/internal/limit"
)

// withFoldersOpened replaces each folder by the files in and below it, in order of their names. Litter
// is left out, and so is the table of an earlier run.
func withFoldersOpened(sources []string, table string) (files []string, err error) {
	earlier, _ := os.Stat(table)
	isTable := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, earlier)
	}
	for _, source := range sources {
		if info, err := os.Stat(source); err != nil || !info.IsDir() {
			files = append(files, source)
			continue
		}
		before, folder := len(files), source+string(filepath.Separator) // the separator follows a link
		err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
			switch hidden := path != folder && isLitter(entry.Name()); {
			case hidden && entry.IsDir():
				return filepath.SkipDir
			case err != nil || !hidden && !entry.IsDir() && !isTable(path):
				files = append(files, path) // what cannot be read gets its own error
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s: the folder has no files", source)
		}
	}
	return files, nil
}

// isLitter reports a name that macOS, Windows, an archiver or an editor makes up, and most often hides.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"__macosx", "icon\r", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// outcome is the comparison with one of several models. It has a result or an error.
type outcome struct {
	right  opened
	result *checker.Result
	err    error
}

// try is compareWith for one of several, where an error only raises the exit code.
func (c *comparison) try(ctx context.Context, source string) outcome {
	right, result, err := c.compareWith(ctx, source)
	if err != nil {
		c.raise(exitCodeOf(err))
	}
	return outcome{right, result, err}
}

func (c *comparison) showOutcome(o outcome) error {
	if o.err != nil {
		return c.show(errorReport{o.right.source, o.err.Error()})
	}
	return c.show(c.word(o.right, o.result))
}

// showEach prints each answer as it comes.
func (c *comparison) showEach(ctx context.Context, sources []string) error {
	for _, source := range sources {
		o := c.try(ctx, source)
		if !c.json {
			c.out.Printf("%s: ", display.Printable(source))
		}
		if err := c.showOutcome(o); err != nil {
			return err
		}
	}
	return nil
}

// markEach writes the table of --csv, whole or not at all. It shows JSON as it comes, and a person the table at the end.
func (c *comparison) markEach(ctx context.Context, sources []string) error {
	var table marks
	for _, source := range sources {
		o := c.try(ctx, source)
		if ctx.Err() != nil {
			return limit.StoppedWhile(ctx, "marking")
		}
		row := c.markOf(o)
		if o.right.model != nil {
			row.form = c.formOf(ctx, o.right.model)
		}
		table = append(table, row)
		if c.json {
			if err := c.showOutcome(o); err != nil {
				return err
			}
		}
	}
	if err := c.writeCSV(c.csv, table.csvRows()); err != nil || c.json || c.csv == "-" {
		return err
	}
	return c.show(table)
}

type errorReport struct {
	Right string `json:"right"`
	Error string `json:"error"`
}

func (r errorReport) Print(out *display.Printer) {
	out.Printf("error: %s\n", display.Printable(r.Error))
}
