// Package layout turns DOT into SVG and PNG, with no Graphviz or fonts installed.
//
// Graphviz runs as WebAssembly, which cannot be interrupted, serves one caller at a time and never
// gives memory back. So it runs in a worker: a copy of this program that is killed when a context ends or
// its memory is over the limit.
//
// Any program that imports this package can serve as its own worker. Importing it slows a program's
// start, which is why the omeganet command does not.
package layout

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
)

// The largest graph that is laid out.
const (
	MaxNodes = 500
	MaxEdges = 2000
	maxBytes = 1 << 20
)

// ErrTooLarge reports a graph past the limits.
var ErrTooLarge = fmt.Errorf("the graph is too large to lay out: the limits are %d nodes and %d edges", MaxNodes, MaxEdges)

// maxMemory is the most that Graphviz's process may hold.
const maxMemory = 512 << 20

var sharedWorker = sync.OnceValues(func() (*pool.Pool, error) { return startWorker(maxMemory) })

// SVG lays a graph out. The result is one svg element, fit for a file or for a page. It is safe for concurrent use.
func SVG(ctx context.Context, dot string) ([]byte, error) {
	worker, err := sharedWorker()
	if err != nil {
		return nil, fmt.Errorf("cannot start the layout: %w", err)
	}
	return layOut(ctx, worker, dot)
}

func layOut(ctx context.Context, worker *pool.Pool, dot string) ([]byte, error) {
	if len(dot) > maxBytes {
		return nil, ErrTooLarge
	}
	const unlimited = math.MaxInt64 / 2 // the context has the time limit
	answer, err := worker.Ask(ctx, pool.Request{Body: []byte(dot), Time: unlimited})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("the layout stopped: %w", err)
	case answer[0] == tooLarge:
		return nil, ErrTooLarge
	case answer[0] == failed:
		return nil, fmt.Errorf("the layout failed: %s", answer[1:])
	}
	// Text is escaped, so these bytes can only be markup.
	svg := answer[max(1, bytes.Index(answer, []byte("<svg"))):]
	return bytes.ReplaceAll(svg, []byte(`font-family="Arial"`), []byte(`font-family="Arial, Liberation Sans, DejaVu Sans, sans-serif"`)), nil
}

// PNG lays a graph out and paints it.
func PNG(ctx context.Context, dot string) ([]byte, error) {
	svg, err := SVG(ctx, dot)
	if err != nil {
		return nil, err
	}
	return paint(ctx, svg)
}
