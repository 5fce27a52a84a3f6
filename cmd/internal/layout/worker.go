package layout

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"github.com/goccy/go-graphviz"

	"github.com/omeganet/omeganet/cmd/internal/layout/owncache"
	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
)

// workerArgument is the one argument of a worker.
const workerArgument = "graphviz-worker"

// A worker answers with one of these bytes, and then the SVG or what went wrong.
const (
	drawn byte = iota
	tooLarge
	failed
)

// startWorker keeps one worker running, within that many bytes.
func startWorker(memory int64) (*pool.Pool, error) {
	// A worker leaks about as many bytes as it writes.
	const life = 16 << 20
	// A new process is dear, and most layouts that are no longer wanted end sooner if left alone.
	const grace = 300 * time.Millisecond
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return pool.Start(pool.Config{
		Command: []string{program, workerArgument}, Workers: 1, Memory: memory, Grace: grace,
		Worn: func(answer []byte, produced int) bool { return answer[0] != drawn || produced > life },
	}), nil
}

func init() {
	owncache.Restore()
	if len(os.Args) == 2 && os.Args[1] == workerArgument {
		if work() != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func work() error {
	signal.Ignore(os.Interrupt) // Ctrl-C reaches the parent too, which decides
	graphviz.SetFileSystem(fstest.MapFS{})
	// WebAssembly holds its thread, so a second one watches the input and the memory. A collection would wait for
	// WebAssembly to yield, and hold up that watch. So it runs between requests.
	runtime.GOMAXPROCS(2)
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(math.MaxInt64)
	engine, err := graphviz.New(context.Background())
	if err != nil {
		return err
	}
	var busy sync.Mutex
	return pool.Work(os.Stdin, os.Stdout, func(_ context.Context, _ string, dot []byte) []byte {
		busy.Lock()
		svg, err := render(engine, dot)
		go func() {
			defer busy.Unlock()
			runtime.GC()
		}()
		if errors.Is(err, ErrTooLarge) {
			return []byte{tooLarge}
		} else if err != nil {
			return append([]byte{failed}, strings.TrimSpace(err.Error())...)
		}
		return append([]byte{drawn}, svg...)
	})
}

func render(engine *graphviz.Graphviz, dot []byte) ([]byte, error) {
	graph, err := graphviz.ParseBytes(dot)
	if err != nil {
		return nil, err
	}
	if graph == nil {
		return nil, errors.New("there is no graph")
	}
	defer graph.Close()
	nodes, nodesErr := graph.NodeNum()
	edges, edgesErr := graph.EdgeNum()
	if err := errors.Join(nodesErr, edgesErr); err != nil {
		return nil, err
	}
	if nodes > MaxNodes || edges > MaxEdges {
		return nil, ErrTooLarge
	}
	var svg bytes.Buffer
	err = engine.Render(context.Background(), graph, graphviz.SVG, &svg)
	return svg.Bytes(), err
}
