package layout

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"math"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"testing/fstest"

	"github.com/goccy/go-graphviz"

	"github.com/omeganet/omeganet/cmd/internal/layout/owncache"
)

// workerVariable is set in the environment of a worker.
const workerVariable = "OMEGANET_LAYOUT_WORKER"

// reply is a worker's answer to the DOT of one graph.
type reply struct {
	SVG      []byte
	TooLarge bool
	Fault    string
}

func init() {
	owncache.Restore()
	if os.Getenv(workerVariable) != "" {
		work()
	}
}

// work answers requests, and exits as soon as its input closes, so that it never outlives its parent.
func work() {
	signal.Ignore(os.Interrupt) // Ctrl-C reaches the parent too, which decides
	graphviz.SetFileSystem(fstest.MapFS{})
	// A collection would wait for WebAssembly to yield, and hold up the reader. So it runs between requests.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(math.MaxInt64)
	requests := make(chan string)
	go func() {
		for in := gob.NewDecoder(os.Stdin); ; {
			var dot string
			if in.Decode(&dot) != nil {
				os.Exit(0)
			}
			requests <- dot
		}
	}()
	engine, err := graphviz.New(context.Background())
	for out := gob.NewEncoder(os.Stdout); err == nil; {
		svg, fault := render(engine, <-requests)
		answer := reply{SVG: svg, TooLarge: errors.Is(fault, ErrTooLarge)}
		if fault != nil {
			answer.Fault = strings.TrimSpace(fault.Error())
		}
		err = out.Encode(answer)
		runtime.GC()
	}
	os.Exit(1)
}

func render(engine *graphviz.Graphviz, dot string) ([]byte, error) {
	graph, err := graphviz.ParseBytes([]byte(dot))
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
