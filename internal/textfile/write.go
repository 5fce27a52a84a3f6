package textfile

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces the file at a path, or that a link there points to, in one step. A device or a pipe
// is written to and not replaced.
func Write(path, text string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return failure(path, os.WriteFile(path, []byte(text), 0o666))
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	return failure(path, maybe.WriteFile(target, []byte(text), 0o666))
}
