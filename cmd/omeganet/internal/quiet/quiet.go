// Package quiet turns off the standard logger, which the command does not use. Starlark logs a harmless
// line as it starts if address space is limited. Go initialises packages that are ready in the order of
// their import paths, so this one comes first.
package quiet

import (
	"io"
	"log"
)

func init() { log.SetOutput(io.Discard) }
