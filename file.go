package omeganet

import "github.com/omeganet/omeganet/internal/yamldoc"

// encoder is a model whose file is a YAML mapping.
type encoder interface{ encode(w *yamldoc.Writer) }

func fileOf(model encoder) string {
	var w yamldoc.Writer
	model.encode(&w)
	return string(w.Bytes())
}

// withoutAnnotations leaves the keys that the lower floors read; the note and the certificate are this package's.
func withoutAnnotations(root yamldoc.Node) yamldoc.Node {
	return root.Without(certificateKey).Without(noteKey)
}

func encodeAnnotations(w *yamldoc.Writer, note string, origin Certificate) {
	encodeNote(w, note)
	encodeCertificate(w, origin)
}
