package workbench

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
)

const home = "127.0.0.1:8642"

func question(path, body string) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "http://"+home+path, strings.NewReader(body))
	r.Header.Set("Content-Type", jsonType)
	r.Header.Set("Origin", "http://"+home)
	return r
}

func respond(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestGuards(t *testing.T) {
	from := func(host, origin string) *http.Request {
		r := question("/ask/describe", "{}")
		r.Host = host
		r.Header.Set("Origin", origin)
		return r
	}
	form := question("/ask/describe", "{}")
	form.Header.Set("Content-Type", "text/plain")
	for name, c := range map[string]struct {
		request *http.Request
		status  int
	}{
		"own page":         {from(home, "http://"+home), http.StatusOK},
		"no origin":        {from(home, ""), http.StatusOK},
		"tunnel":           {from("localhost:9000", "http://localhost:9000"), http.StatusOK},
		"rebound name":     {from("other.example:8642", "http://other.example:8642"), http.StatusForbidden},
		"lookalike name":   {from("localhost.example", ""), http.StatusForbidden},
		"no host":          {from("", ""), http.StatusForbidden},
		"foreign origin":   {from(home, "http://other.example"), http.StatusForbidden},
		"another port":     {from(home, "http://127.0.0.1:9000"), http.StatusForbidden},
		"opaque origin":    {from(home, "null"), http.StatusForbidden},
		"page, rebound":    {httptest.NewRequest(http.MethodGet, "http://other.example/", nil), http.StatusForbidden},
		"form":             {form, http.StatusUnsupportedMediaType},
		"question by GET":  {httptest.NewRequest(http.MethodGet, "http://"+home+"/ask/describe", nil), http.StatusNotFound},
		"source file":      {httptest.NewRequest(http.MethodGet, "http://"+home+"/server.go", nil), http.StatusNotFound},
		"unknown question": {question("/ask/other", "{}"), http.StatusNotFound},
		"too long a time":  {question("/ask/describe?seconds=121", "{}"), http.StatusBadRequest},
		"no time":          {question("/ask/describe?seconds=0", "{}"), http.StatusBadRequest},
		"too large":        {question("/ask/describe", strings.Repeat(" ", maxRequest+1)), http.StatusRequestEntityTooLarge},
	} {
		asked := false
		w := respond(handler(func(_ context.Context, request pool.Request) ([]byte, error) {
			asked = request.Time == defaultSeconds*time.Second
			return nil, nil
		}), c.request)
		if w.Code != c.status || asked != (c.status == http.StatusOK) {
			t.Errorf("%s: status %d, want %d; passed on: %t", name, w.Code, c.status, asked)
		}
		if !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';") {
			t.Errorf("%s: the headers are %v", name, w.Header())
		}
	}
}

func TestRequestsAtOnceAreBounded(t *testing.T) {
	arrived, release := make(chan struct{}, workers+waiting+1), make(chan struct{})
	h := handler(func(context.Context, pool.Request) ([]byte, error) {
		arrived <- struct{}{}
		<-release
		return nil, nil
	})
	var held sync.WaitGroup
	for range workers + waiting {
		held.Go(func() { respond(h, question("/ask/describe", "{}")) })
		<-arrived
	}
	if w := respond(h, question("/ask/describe", "{}")); w.Code != http.StatusTooManyRequests {
		t.Errorf("one too many gets status %d", w.Code)
	}
	close(release)
	held.Wait()
	if w := respond(h, question("/ask/describe", "{}")); w.Code != http.StatusOK {
		t.Errorf("a later one gets status %d", w.Code)
	}
}

func TestServesOnLoopbackUntilTheContextEnds(t *testing.T) {
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("it listens on %v", listener.Addr())
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, workerCommand()) }()
	defer func() {
		if stop(); <-ended != nil {
			t.Error("the end of the context is an error")
		}
	}()
	response, err := http.Post("http://"+listener.Addr().String()+"/ask/accepts?seconds=120", jsonType, strings.NewReader(`{"model": "ltl:GFu", "stream": "1(0)"}`))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), `"verdict":"rejected"`) {
		t.Errorf("the reply is %s", body)
	}
}
