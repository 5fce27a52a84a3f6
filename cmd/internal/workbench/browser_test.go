package workbench

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience only ends a test that would hang. No test depends on how fast anything is.
const patience = time.Minute

// bench is the browser and the workers that all tests share.
type bench struct {
	browser context.Context
	ask     asker
}

var closeBrowser = func() {}

var sharedBench = sync.OnceValues(func() (*bench, error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, nil
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	for _, flag := range []string{"disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	processes := startWorkers(workerCommand())
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	closeBrowser = func() {
		stopBrowser()
		stopAllocator()
		processes.Close()
	}
	return &bench{browser, processes.Ask}, chromedp.Do(browser)
})

// tab is the workbench in a tab of Chromium, with a server of its own.
type tab struct {
	testing.TB
	ctx  context.Context
	home string
}

// newTab opens a blank tab. The server's questions pass through the wrappers on their way to the workers.
func newTab(t testing.TB, wrappers ...func(asker) asker) *tab {
	shared, err := sharedBench()
	if err != nil {
		t.Fatal(err)
	} else if shared == nil {
		t.Skip("chromium is not on PATH")
	}
	ask := shared.ask
	for _, wrap := range wrappers {
		ask = wrap(ask)
	}
	server := httptest.NewServer(handler(ask))
	t.Cleanup(server.Close)
	ctx, closeTab := chromedp.NewContext(shared.browser)
	t.Cleanup(closeTab)
	p := &tab{t, ctx, server.URL + "/"}
	// A tab lives as long as the context of its first action.
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1366, 768)); err != nil {
		t.Fatal(err)
	}
	console := chromedp.Console(ctx)
	var complaints []string
	var listener sync.WaitGroup
	listener.Go(func() {
		for message, err := range console {
			if err == nil {
				complaints = append(complaints, fmt.Sprintf("%+v", message))
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		if listener.Wait(); len(complaints) > 0 {
			t.Errorf("the browser complains: %q", complaints)
		}
	})
	return p
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

// visit loads the page afresh, with a state given as keys and values. The time limit is the longest unless given.
func (p *tab) visit(state ...string) {
	p.Helper()
	fields := url.Values{"seconds": {fmt.Sprint(maxSeconds)}}
	for i := 0; i < len(state); i += 2 {
		fields.Set(state[i], state[i+1])
	}
	p.load(p.home + "#" + fields.Encode())
}

func (p *tab) load(address string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	p.await(`document.querySelector("[aria-selected=true]")`)
}

func evaluate[T any](p *tab, script string) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", script, err)
	}
	return result
}

func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

// shown is a script for the first element in sight that matches.
func shown(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%s)].find((e) => e.checkVisibility())", quoted(selector))
}

func (p *tab) await(condition string) {
	p.Helper()
	for start := time.Now(); !evaluate[bool](p, "Boolean("+condition+")"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			p.Fatalf("never true: %s\nthe page says:\n%s", condition, evaluate[string](p, "document.body.innerText"))
		}
	}
}

// settle waits until no question is open.
func (p *tab) settle() {
	p.Helper()
	p.await(`!document.querySelector("[data-state=working]")`)
}

// text returns what an element says once all is answered, or "" if there is none in sight.
func (p *tab) text(selector string) string {
	p.Helper()
	p.settle()
	return evaluate[string](p, shown(selector)+`?.textContent ?? ""`)
}

func (p *tab) click(selector string) {
	p.Helper()
	p.await(shown(selector))
	centre := evaluate[[2]float64](p, "((box) => [box.x + box.width / 2, box.y + box.height / 2])("+shown(selector)+".getBoundingClientRect())")
	p.do(chromedp.MouseClickXY(centre[0], centre[1]))
}

func (p *tab) press(keys ...string) {
	p.Helper()
	for _, key := range keys {
		p.do(chromedp.KeyEvent(key))
	}
}

// replace selects some text in a field, or all of it for "", and types over it.
func (p *tab) replace(selector, old, typed string) {
	p.Helper()
	if !evaluate[bool](p, fmt.Sprintf(`((field, old) => {
		const start = field.value.indexOf(old);
		field.focus();
		field.setSelectionRange(start, old ? start + old.length : field.value.length);
		return start >= 0;
	})(%s, %s)`, shown(selector), quoted(old))) {
		p.Fatalf("%s does not hold %q", selector, old)
	}
	p.press(typed)
}
