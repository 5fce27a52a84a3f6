// Package layout turns DOT into SVG and PNG, with no Graphviz or fonts installed.
//
// Graphviz runs as WebAssembly, which cannot be interrupted, serves one caller at a time and never
// gives memory back. So it runs in workers: copies of this program that are killed when a context ends.
// Any program that imports this package can serve as its own worker. Importing it slows a program's
// start, which is why the omeganet command does not.
package layout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
)

// The largest graph that is laid out.
const (
	MaxNodes = 500
	MaxEdges = 2000
	maxBytes = 1 << 20
)

// ErrTooLarge reports a graph past the limits.
var ErrTooLarge = fmt.Errorf("the graph is too large to lay out: the limits are %d nodes and %d edges", MaxNodes, MaxEdges)

// SVG lays a graph out. The result is one svg element, fit for a file or for a page. It is safe for concurrent use.
func SVG(ctx context.Context, dot string) ([]byte, error) {
	if len(dot) > maxBytes {
		return nil, ErrTooLarge
	}
	answer, err := ask(ctx, dot)
	switch {
	case err != nil:
		return nil, err
	case answer.TooLarge:
		return nil, ErrTooLarge
	case answer.Fault != "":
		return nil, errors.New("the layout failed: " + answer.Fault)
	}
	// Text is escaped, so these bytes can only be markup.
	svg := answer.SVG[max(0, bytes.Index(answer.SVG, []byte("<svg"))):]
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
