// Package workbench serves a page on which models are edited, run, compared and translated.
//
// The server listens on loopback, answers only its own page, and keeps nothing between requests. It does no work
// itself: package answer does that in the processes of a pool, which bounds its time and memory.
package workbench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
	"github.com/omeganet/omeganet/cmd/internal/workbench/answer"
)

const (
	maxRequest     = 4 << 20
	defaultSeconds = 5
	maxSeconds     = 120
	workerMemory   = 1 << 30
	// With three workers a long search leaves one for the editor, even while another is being replaced.
	workers = 3
	waiting = 16
	grace   = time.Second
)

//go:embed page
var embedded embed.FS

// Work is the life of a worker process, which must exit when it returns.
func Work(in io.Reader, out io.Writer) error {
	// The collector aims lower, so that garbage is no reason to die, and a search can end with what it has.
	debug.SetMemoryLimit(workerMemory / 4 * 3)
	answer.Warm()
	return pool.Work(in, out, answer.To)
}

// Listen opens a port on the loopback address; 0 picks a free one.
func Listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// Serve serves the workbench until ctx ends. The command, a program and its arguments, must call Work.
func Serve(ctx context.Context, listener net.Listener, command []string) error {
	processes := startWorkers(command)
	defer processes.Close()
	server := &http.Server{
		Handler: handler(processes.Ask), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func startWorkers(command []string) *pool.Pool {
	return pool.Start(pool.Config{Command: command, Workers: workers, Memory: workerMemory, Grace: grace, Log: os.Stderr})
}

// asker is pool.Pool.Ask.
type asker func(context.Context, pool.Request) ([]byte, error)

func handler(ask asker) http.Handler {
	page, _ := fs.Sub(embedded, "page") // the name is valid
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page))
	routes.HandleFunc("GET /examples.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", jsonType)
		_ = json.NewEncoder(w).Encode(answer.Examples()) // the page has gone
	})
	routes.Handle("POST /ask/{question}", atMost(workers+waiting, ask))
	return guarded(routes)
}

// ServeHTTP passes a question on. A fault in the user's text is an answer like any other.
func (ask asker) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, status, err := readRequest(w, r)
	if err != nil {
		http.Error(w, err.Error(), status)
		return
	}
	body, err := ask(r.Context(), request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	allowTransfer(http.NewResponseController(w).SetWriteDeadline)
	w.Header().Set("Content-Type", jsonType)
	_, _ = w.Write(body) // the page has gone
}

func readRequest(w http.ResponseWriter, r *http.Request) (request pool.Request, status int, err error) {
	if request.Name = r.PathValue("question"); !answer.Knows(request.Name) {
		return request, http.StatusNotFound, errors.New("there is no such question")
	}
	// No page of another site can send this type without asking first, and it gets no leave.
	if r.Header.Get("Content-Type") != jsonType {
		return request, http.StatusUnsupportedMediaType, errors.New("a question must be " + jsonType)
	}
	seconds := defaultSeconds
	if asked := r.URL.Query().Get("seconds"); asked != "" {
		if seconds, err = strconv.Atoi(asked); err != nil || seconds < 1 || seconds > maxSeconds {
			return request, http.StatusBadRequest, fmt.Errorf("the time limit must be from 1 to %d seconds", maxSeconds)
		}
	}
	request.Time = time.Duration(seconds) * time.Second
	allowTransfer(http.NewResponseController(w).SetReadDeadline)
	request.Body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return request, http.StatusRequestEntityTooLarge, fmt.Errorf("the workbench takes at most %d MiB at once; the omeganet command takes more", maxRequest>>20)
	}
	return request, http.StatusBadRequest, err
}

// allowTransfer keeps a client that has stalled from holding its place.
func allowTransfer(setDeadline func(time.Time) error) {
	_ = setDeadline(time.Now().Add(30 * time.Second)) // a broken connection fails at its next use
}
