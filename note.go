package omeganet

import (
	"strings"

	"github.com/omeganet/omeganet/internal/yamldoc"
)

const noteKey = "note"

// NoteOf returns the caution that belongs with every verdict on a model, or "". A model that was compiled
// from another has that one's language, and so its note.
func NoteOf(model Model) (note string) {
	switch model := model.(type) {
	case *Network:
		note = model.Note
	case *Analog:
		note = model.Note
	case *Machine:
		note = model.Note
	case *Language:
		note = model.Note
	}
	if certificate := model.Certificate(); certificate != nil && certificate.source() != nil {
		return JoinNotes(note, NoteOf(certificate.source()))
	}
	return note
}

// JoinNotes returns one note that says what both do.
func JoinNotes(first, second string) string {
	switch {
	case strings.Contains(first, second):
		return first
	case strings.Contains(second, first):
		return second
	}
	return first + "; also, " + second
}

func decodeNote(root yamldoc.Node) string {
	if node := root.Field(noteKey); !node.IsEmpty() {
		return node.Text("a note")
	}
	return ""
}

func encodeNote(w *yamldoc.Writer, note string) {
	if note != "" {
		w.Field(noteKey, yamldoc.String(note))
	}
}
