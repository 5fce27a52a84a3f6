package workbench

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of every view, at three sizes, in this `folder`")

var scenes = []struct {
	name  string
	state []string
}{
	{"model-network", []string{"model", "example:figure2"}},
	{"model-machine", []string{"model", "example:balance"}},
	{"model-error", []string{"model", "kind: network\ninputs: [u]\nsigmoid:\n  x: x/2 + v/2\noutputs:\n  y: 3/2*x\n"}},
	{"run-network", []string{"view", "run", "stream", "11(01)", "t", "5"}},
	{"run-pattern", []string{"view", "run", "model", "example:figure2", "stream", "(100)", "t", "7"}},
	{"run-machine", []string{"view", "run", "model", "example:balance", "stream", "(111000)", "t", "5"}},
	{"run-automaton", []string{"view", "run", "model", "example:few-ones-buchi", "stream", "101(0)", "t", "4"}},
	{"run-language", []string{"view", "run", "model", "example:climbs", "stream", "(1)", "t", "4", "seconds", "1"}},
	{"run-coins", []string{"view", "run", "model", "example:unreliable", "stream", "(1)", "t", "4"}},
	{"compare-different", []string{"view", "compare", "t", "9"}},
	{"compare-letters", []string{"view", "compare", "model", "re:(a|b|c)*a^w", "other", "ltl:G F a", "alphabet", "a,b,c", "t", "2"}},
	{"translate-hoa", []string{"view", "translate", "model", "ltl:G(a -> F b)", "alphabet", "a,b", "to", "hoa", "stream", "a(ab)", "t", "2"}},
	{"compare-bounded", []string{"view", "compare", "model", "example:balance", "other", "example:balance-stack", "bound", "6"}},
	{"translate-machine", []string{"view", "translate", "model", "example:balance", "stream", "(111000)", "t", "28"}},
	{"translate-network", []string{"view", "translate", "stream", "11(01)", "t", "60"}},
	{"hierarchy-exact", []string{"view", "hierarchy", "model", "example:borel-bc-pi2"}},
	{"hierarchy-bound", []string{"view", "hierarchy", "model", "example:balance"}},
	{"precision", []string{"view", "precision", "model", "example:four-rows", "stream", "1011(0)"}},
	{"precision-wide", []string{"view", "precision", "model", "example:mixed", "stream", "(01)", "bits", "200", "ticks", "2000", "editor", "hidden"}},
}

// TestScenesFit checks that no view needs scrolling on a laptop or a projector. It is slow, and runs with -screenshots.
func TestScenesFit(t *testing.T) {
	if *screenshots == "" {
		t.Skip("needs -screenshots")
	}
	for _, scene := range scenes {
		t.Run(scene.name, func(t *testing.T) {
			p := newTab(t)
			p.visit(scene.state...)
			p.settle()
			for _, size := range [][2]int64{{1024, 768}, {1366, 768}, {1920, 1080}} {
				p.do(chromedp.EmulateViewport(size[0], size[1]))
				picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
				if err == nil {
					err = os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", scene.name, size[0])), picture, 0o644)
				}
				if err != nil {
					t.Fatal(err)
				}
				if evaluate[bool](p, `[document.documentElement, views].some((e) => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)`) {
					t.Errorf("the page overflows at %v", size)
				}
			}
		})
	}
}
