package layout

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// workerLife is the bytes of SVG after which a worker is replaced, since it leaks about as many.
const workerLife = 16 << 20

// worker is the parent's end of a running worker.
type worker struct {
	process  *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	produced int
}

// idle holds the workers that wait for a request.
var idle = make(chan *worker, 2)

func startWorker() (*worker, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(program)
	// WebAssembly holds its thread, so a worker needs a second to see its input close.
	process.Env = append(os.Environ(), workerVariable+"=1", "GOMAXPROCS=2")
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &worker{process: process, input: in, requests: gob.NewEncoder(in), replies: gob.NewDecoder(out)}, process.Start()
}

func (w *worker) kill() { _, _ = w.input.Close(), w.process.Process.Kill() } // it may have ended

// ask has a worker lay a graph out. Only a worker that has succeeded is used again.
func ask(ctx context.Context, dot string) (answer reply, err error) {
	if err := ctx.Err(); err != nil {
		return answer, err
	}
	var w *worker
	select {
	case w = <-idle:
	default:
		if w, err = startWorker(); err != nil {
			return answer, fmt.Errorf("cannot start the layout: %w", err)
		}
	}
	spare := context.AfterFunc(ctx, w.kill)
	if err = w.requests.Encode(dot); err == nil {
		err = w.replies.Decode(&answer)
	}
	if w.produced += len(answer.SVG); spare() && err == nil && answer.Fault == "" && w.produced < workerLife {
		select {
		case idle <- w:
			return answer, nil
		default:
		}
	}
	w.kill()
	ending := w.process.Wait()
	if err != nil && ctx.Err() == nil {
		return answer, fmt.Errorf("the layout stopped: %v", ending)
	}
	return answer, ctx.Err()
}
