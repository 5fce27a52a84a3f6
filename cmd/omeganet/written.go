package main

import (
	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/textfile"
)

// writtenReport is a file's text, or else where it was written.
type writtenReport struct {
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	File    string `json:"file,omitempty"`
	Text    string `json:"text,omitempty"`
}

// deliver writes the text to a path, or shows it if there is none.
func (a *app) deliver(r writtenReport, path string) error {
	if err := r.writeTo(path); err != nil {
		return err
	}
	return a.show(r)
}

// writeTo moves the text to a file, unless the path stands for standard output.
func (r *writtenReport) writeTo(path string) error {
	if path == "" || path == "-" {
		return nil
	}
	text := r.Text
	r.File, r.Text = path, ""
	return textfile.Write(path, text)
}

func (r writtenReport) Print(out *display.Printer) {
	if r.File == "" {
		out.Printf("%s", r.Text)
	} else {
		out.Printf("wrote %s: %s\n", display.Printable(r.File), r.Summary)
	}
}
