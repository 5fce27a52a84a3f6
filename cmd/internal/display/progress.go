package display

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// ShowProgress keeps a status line on standard error, if that is a terminal and the work takes long.
// Status is called from another goroutine. The returned function removes the line.
func ShowProgress(status func() string) (stop func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
	started, done := time.Now(), make(chan struct{})
	var painter sync.WaitGroup
	painter.Go(func() {
		ticks := time.Tick(500 * time.Millisecond)
		for erase := ""; ; erase = clearLine {
			select {
			case <-done:
				fmt.Fprint(os.Stderr, erase)
				return
			case <-ticks:
				fmt.Fprintf(os.Stderr, "%s%v: %s (Ctrl-C stops)", clearLine, time.Since(started).Truncate(time.Second), status())
			}
		}
	})
	return func() {
		close(done)
		painter.Wait()
	}
}
