// Package examples holds the built-in models. Each is a file whose first line says what it is.
package examples

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/internal/suggest"
)

//go:embed *.yaml
var files embed.FS

const extension = ".yaml"

// Names returns the names of the examples in dictionary order.
func Names() []string {
	names, _ := fs.Glob(files, "*"+extension) // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, extension)
	}
	slices.Sort(names)
	return names
}

// Text returns an example's file.
func Text(name string) (string, error) {
	text, err := files.ReadFile(strings.ToLower(name) + extension)
	if err != nil {
		return "", suggest.Unknown("example", name, Names())
	}
	return string(text), nil
}

// Summary returns the first line of an example's file, without its comment sign.
func Summary(text string) string {
	first, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(strings.TrimPrefix(first, "#"))
}
