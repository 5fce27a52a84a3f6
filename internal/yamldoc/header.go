package yamldoc

// Format is the version of the model files that this program writes, and the newest it reads.
const Format = 1

// Header checks the top of a model file: its format, its kind, and that it has no other keys.
func (n Node) Header(kind string, keys ...string) {
	if format := n.Field("format"); format.Present() && format.Int("the format", 1, 1<<30) > Format {
		format.Failf("the file has format %s, and this omeganet reads only format %d", format.raw.text, Format)
	}
	n.Only("a model, which starts with kind:", append([]string{"kind", "format"}, keys...)...)
	n.Required("kind").Choice("kind", kind)
}

// Header writes the top of a model file.
func (w *Writer) Header(kind string) {
	w.Field("kind", String(kind))
	w.Field("format", Int(Format))
}
