package limit

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/omeganet/omeganet/internal/textfile"
)

// grace is how long a program may take to stop when nobody is there to press Ctrl-C again.
const grace = 5 * time.Second

// Interruptible returns a context that the first Ctrl-C, SIGTERM or SIGHUP ends. A second ends the
// program, with a shell's code for that signal, as soon as no file is half written.
//
// Catching signals starts two threads, so it waits until the answer has proved not to be instant, or
// until a file is to be replaced. Before then a signal kills, and there is nothing to leave behind.
func Interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	catch := sync.OnceFunc(func() {
		signals := make(chan os.Signal, 2)
		for _, kind := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
			if !signal.Ignored(kind) { // as under nohup
				signal.Notify(signals, kind)
			}
		}
		go stopOn(signals, cancel)
	})
	time.AfterFunc(10*time.Millisecond, catch)
	textfile.BeforeReplacing(catch)
	return ctx
}

func stopOn(signals <-chan os.Signal, cancel func()) {
	received := <-signals
	cancel()
	var overdue <-chan time.Time
	if received != os.Interrupt {
		overdue = time.After(grace)
	}
	select {
	case received = <-signals:
	case <-overdue:
	}
	textfile.StopWriting()
	os.Exit(128 + int(received.(syscall.Signal)))
}
