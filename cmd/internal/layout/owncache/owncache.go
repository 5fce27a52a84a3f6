// Package owncache keeps Graphviz's compiled code in the user's own cache folder.
//
// As it starts, go-graphviz runs the machine code that it finds in the temporary folder, where on a shared
// computer another user could have put some. So that folder is changed until Restore. Go initialises
// packages that are ready in the order of their import paths, so this one comes before wazero, and
// therefore before go-graphviz.
package owncache

import (
	"os"
	"path/filepath"
)

const variable = "TMPDIR"

var usual = os.TempDir()

func init() {
	cache, err := os.UserCacheDir()
	cache = filepath.Join(cache, "omeganet")
	if err != nil || os.MkdirAll(cache, 0o700) != nil {
		cache = os.DevNull // nothing is cached
	}
	os.Setenv(variable, cache)
}

// Restore gives the program its temporary folder back.
func Restore() { os.Setenv(variable, usual) }
