package omeganet

import "github.com/omeganet/omeganet/internal/yamldoc"

const noteKey = "note"

// NoteOf returns the caution that belongs with every verdict on a model, or "". A model that was compiled from a
// network has that network's language, and so its note.
func NoteOf(model Model) string {
	if network, ok := model.(*Network); ok && network.Note != "" {
		return network.Note
	}
	if certificate := model.Certificate(); certificate != nil && certificate.source() != nil {
		return NoteOf(certificate.source())
	}
	return ""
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
