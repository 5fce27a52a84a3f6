package textfile

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
)

var (
	// replacing is held while a temporary file exists.
	replacing       sync.RWMutex
	beforeReplacing atomic.Pointer[func()]
)

// Write replaces the file at a path, or that a link there points to, in one step. A device, a pipe or
// the file behind standard output is written to and not replaced.
func Write(path, text string) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return failure(path, os.WriteFile(path, []byte(text), 0o666))
		}
		if stdout, err := os.Stdout.Stat(); err == nil && os.SameFile(info, stdout) {
			_, err := os.Stdout.WriteString(text)
			return failure(path, err)
		}
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if prepare := beforeReplacing.Load(); prepare != nil {
		(*prepare)()
	}
	replacing.RLock()
	defer replacing.RUnlock()
	return failure(path, replace(target, text))
}

// BeforeReplacing has Write call prepare before it makes a temporary file, which is when a program
// must be catching signals at the latest.
func BeforeReplacing(prepare func()) { beforeReplacing.Store(&prepare) }

// StopWriting waits until no temporary file exists, and holds up every later Write for good. It is
// for a program that is about to exit.
func StopWriting() { replacing.Lock() }
