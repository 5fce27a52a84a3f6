//go:build !windows

package textfile

import "github.com/google/renameio/v2"

func replace(path, text string) error { return renameio.WriteFile(path, []byte(text), 0o666) }
