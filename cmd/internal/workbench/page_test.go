package workbench

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
)

// expect checks that an element says all of these things.
func (p *tab) expect(selector string, parts ...string) {
	p.Helper()
	said := p.text(selector)
	for _, part := range parts {
		if !strings.Contains(said, part) {
			p.Fatalf("%s says %q, and not %q", selector, said, part)
		}
	}
}

func (p *tab) expectNo(selector string) {
	p.Helper()
	if evaluate[bool](p, "Boolean("+shown(selector)+")") {
		p.Fatalf("%s is in sight", selector)
	}
}

func TestEditChangesVerdictAndGraph(t *testing.T) {
	p := newTab(t)
	p.visit("view", "run", "stream", "(01)")
	p.expect("#decision", "rejected", "attractor {0}")
	p.replace("#model-text", "3/2", "7/4")
	p.expect("#decision", "accepted", "attractor {0, 1}")
	p.expect("#pattern", "period2")
	p.expect("#run-graph", "7/4")
}

func TestStepping(t *testing.T) {
	p := newTab(t)
	p.visit("view", "run", "stream", "11(01)", "steps", "6")
	p.expect(".moment", "x = 0")
	cursor := func() float64 { return evaluate[float64](p, shown(".cursor")+".x.baseVal.value") }
	start := cursor()
	p.click("[aria-label='Next step']")
	p.expect(".moment", "x = 1/2")
	p.press(kb.ArrowRight, kb.ArrowRight)
	p.expect(".moment", "x = 3/8", "y = 1")
	p.expect("#run-graph .node.active ~ .node.active", "y")
	if cursor() <= start {
		t.Error("the cursor has not moved")
	}
	p.click(".play")
	p.await(shown(".readout") + `.textContent === "t = 6 of 6"`)
	p.expect(".play", "Play")

	evaluate[bool](p, "("+shown("[aria-label=Step]")+".focus(), true)")
	p.press(kb.ArrowLeft)
	p.expect(".readout", "t = 5 of 6")

	p.visit("view", "run", "model", "example:balance", "stream", "(10)", "t", "2")
	p.expect(".moment", "statelevel", "tape to")
	p.expect("#run-graph .node.active", "level")
}

func TestCompareAndReplay(t *testing.T) {
	p := newTab(t)
	p.visit("view", "compare", "model", "ltl:G F u", "other", "ltl:F G u")
	p.expect("#comparison", "different", "A ✓ accepted", "B ✗ rejected")
	p.expect(".half:first-child", "model A on "+p.text("#witness"))
	p.expect(".half:last-child", "model B on "+p.text("#witness"))
	p.click("[aria-label='Next step']")
	p.expect(".readout", "t = 1")
	p.replace("#other-text", "F G", "G X F")
	p.expect("#comparison", "equivalent", "every infinite stream")
	p.expectNo("#replay")

	p.visit("view", "compare", "model", "example:balance", "other", "example:balance-stack", "bound", "3")
	p.expect("#comparison", "bounded", "size up to 3", "no proof")
}

func TestErrorIsShownAtItsLine(t *testing.T) {
	p := newTab(t)
	p.visit("view", "run")
	p.settle()
	p.replace("#model-text", "u/2", "v/2")
	p.expect("#model-summary", "Line 6", "v")
	p.expect(".marked[data-line='6']", "x: x/2 + v/2")
	p.expectNo(".verdict")
	p.expect("#run > .status", "Out of date")
	p.click(".jump")
	if selected := evaluate[string](p, "(({value, selectionStart, selectionEnd}) => value.slice(selectionStart, selectionEnd))(document.activeElement)"); selected != "  x: x/2 + v/2" {
		t.Errorf("the jump selects %q", selected)
	}
	p.replace("#model-text", "v/2", "u/2")
	p.expect("#model-summary", "2 cells")
	p.expectNo(".marked")
}

func TestCancelStopsARun(t *testing.T) {
	started, ended := make(chan struct{}), make(chan error, 1)
	p := newTab(t, func(ask asker) asker {
		return func(ctx context.Context, request pool.Request) ([]byte, error) {
			if request.Name != "compare" {
				return ask(ctx, request)
			}
			close(started)
			body, err := ask(ctx, request)
			ended <- err
			return body, err
		}
	})
	// With no bound, this search goes on until the time limit.
	p.visit("view", "compare", "model", "example:balance", "other", "example:balance-stack")
	<-started
	p.click("#comparison .cancel")
	p.expect("#comparison", "Cancelled", "Ask again")
	p.expectNo(".verdict")
	if err := <-ended; err != context.Canceled {
		t.Errorf("the work ended with %v", err)
	}
}

func TestOldAnswersAreNeverShown(t *testing.T) {
	held, release, delivered := make(chan struct{}), make(chan struct{}), make(chan struct{})
	p := newTab(t, func(ask asker) asker {
		return func(ctx context.Context, request pool.Request) ([]byte, error) {
			if request.Name == "accepts" && strings.Contains(string(request.Body), `"1(1)"`) {
				defer close(delivered)
				close(held)
				<-release
				ctx = context.WithoutCancel(ctx)
			}
			return ask(ctx, request)
		}
	})
	p.visit("view", "run", "stream", "(1)")
	p.expect("#decision", "accepted")
	p.replace("[name=stream]", "(", "1(")
	<-held
	p.expectNo(".verdict")
	p.replace("[name=stream]", "", "(0)")
	p.expect("#decision", "rejected")
	close(release)
	<-delivered
	p.expect("#decision", "rejected", "(0)")
}

func TestTranslateBothWays(t *testing.T) {
	p := newTab(t)
	p.visit("view", "translate", "model", "example:balance", "stream", "(1)")
	p.expect("#translation", "a network of", "certificate passes")
	for range 5 {
		p.click("#leap")
	}
	p.expect(".source", "at step 4", "statelook", "tape to__")
	p.expect(".target", "statelook", "step 4", "left stack_o1/8 = 0.024")

	// The download is taken where it leaves the page.
	evaluate[bool](p, `(URL.createObjectURL = (blob) => (window.saved = blob), HTMLAnchorElement.prototype.click = () => {}, true)`)
	p.click("#download")
	saved, err := omeganet.Parse(t.Context(), "saved", evaluate[string](p, "saved.text()"))
	if _, isNetwork := saved.(*omeganet.Network); !isNetwork {
		t.Errorf("the download is a %T: %v", saved, err)
	}

	p.visit("view", "translate", "stream", "(1)")
	p.expect("#translation", "a machine of", "certificate passes")
	for evaluate[bool](p, "!"+shown(".source h2")+`.textContent.endsWith("step 2")`) {
		p.click("#leap")
	}
	p.expect(".source", "x = 3/4")
	p.expect(".target", "x = 3/4")
}

func TestHierarchy(t *testing.T) {
	p := newTab(t)
	p.visit("view", "hierarchy", "model", "ltl:G F u")
	p.expect("[data-class=pi2]", "least class")
	p.expect("[data-class=sigma2]", "not in it")
	p.expect("[data-class=bc-pi2]", "✓ in it")
	p.expect(".cycle.accepts .cycle.rejects", "(0)")
	p.visit("view", "hierarchy", "model", "example:balance")
	p.expect(".evidence", "At most", "only an upper bound")
	p.expect("[data-class=open]", "not known")
}

func TestSliderMovesTheHorizon(t *testing.T) {
	p := newTab(t)
	p.visit("view", "precision", "model", "example:four-rows", "stream", "1011(0)", "bits", "40", "ticks", "500")
	p.expect("#horizon", "104")
	p.expect(".missed", "✗")
	evaluate[bool](p, `(document.getElementById("bits").focus(), true)`)
	p.press(kb.ArrowRight)
	p.expect("#horizon", "108")
	p.press(kb.End)
	p.expect("#cut", "not parted by tick 500")
	p.expectNo(".missed")
}

func TestAddressHoldsTheState(t *testing.T) {
	p := newTab(t)
	p.visit("view", "run")
	p.replace("#model-text", "A leaky", "+&=%#")
	p.replace("[name=stream]", "", "1(10)")
	p.settle()
	p.click("[aria-label='Next step']")
	p.await(`new URLSearchParams(location.hash.slice(1)).get("t") === "1"`)
	const contents = `[document.getElementById("model-text").value, ...[".verdict", ".moment", ".readout"].map((s) => document.querySelector(s).textContent)].join()`
	before := evaluate[string](p, contents)
	p.load(evaluate[string](p, "location.href"))
	p.settle()
	if after := evaluate[string](p, contents); after != before || !strings.Contains(after, "+&=%#") {
		t.Errorf("before: %s\nafter: %s", before, after)
	}
}

func TestBackUndoesAnExample(t *testing.T) {
	p := newTab(t)
	p.visit("model", "ltl:F mine")
	evaluate[bool](p, `((picker) => {
		picker.value = "balance";
		return picker.dispatchEvent(new Event("change"));
	})(document.getElementById("model-example"))`)
	p.expect("#graph", "level")
	evaluate[bool](p, "(history.back(), true)")
	p.await(`document.getElementById("model-text").value === "ltl:F mine"`)
	p.expect("#graph", "mine")
}

func TestKeyboardAlone(t *testing.T) {
	p := newTab(t)
	p.visit()
	tabTo := func(selector string) {
		t.Helper()
		for presses := 0; !evaluate[bool](p, "document.activeElement.matches("+quoted(selector)+")"); presses++ {
			if p.press(kb.Tab); presses > 30 {
				t.Fatalf("Tab never reaches %s", selector)
			}
		}
		if evaluate[bool](p, `getComputedStyle(document.activeElement).outlineStyle === "none"`) {
			t.Errorf("the focus on %s cannot be seen", selector)
		}
	}
	tabTo("#tab-model")
	p.press(kb.ArrowRight)
	tabTo("[name=stream]")
	p.press("(1)")
	p.expect("#decision", "accepted")
	tabTo("[aria-label='Next step']")
	p.press(kb.Enter, kb.ArrowRight)
	p.expect(".moment", "x = 3/4")
	const nameless = `[...document.querySelectorAll("input, select, textarea, button")].filter((e) => !e.ariaLabel && !e.labels.length && !(e.matches("button") && e.textContent)).map((e) => e.outerHTML).join()`
	if controls := evaluate[string](p, nameless); controls != "" {
		t.Errorf("these have no label: %s", controls)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = "<script>x</script><img id=planted>"
	machine := fmt.Sprintf("kind: machine\ninputs: [u]\ntapes: [t]\nstart: %[1]q\nstates:\n  %[1]q:\n    - {write: {t: %[1]q}, goto: %[1]q}\naccept: [[%[1]q]]\n", name)
	p := newTab(t)
	p.visit("model", machine, "other", `ltl:G "`+name+`" & u`, "ticks", "50")
	for _, view := range [][2]string{{"model", "#graph"}, {"run", ".moment"}, {"compare", "#comparison"}, {"translate", ".source"}} {
		p.click("#tab-" + view[0])
		p.expect(view[1], "<script>")
	}
	p.replace("#model-text", "machine", "<script>")
	p.expect("#model-summary", "<script>")
	if evaluate[bool](p, `document.querySelector("body script, img") !== null`) {
		t.Error("a name became markup")
	}
}

func TestOddRunsCanBeShown(t *testing.T) {
	p := newTab(t)
	p.visit("view", "run")
	for _, c := range []struct{ model, stream, selector, want string }{
		{"example:leaky", "110", "#decision", "the word is finite"},
		{"example:leaky", "1(2", "#decision .fault", "2"},
		{"example:stops-reading", "(0)", ".moment", "halts: no rule fits"},
		{"example:budding-yeast", "", ".moment", "outputs"},
		{"example:unreliable", "(1)", ".field-seed", "Seed"},
		{"example:irrational", "(1)", ".moment", "x = "},
		{"ltl:G u", "1(0)", ".moment", "no run goes on"},
		{"ltl:false", "", "#decision", "rejected"},
		{"kind: network\ninputs: [u]\noutputs: {y: u}\nnote: take care", "(1)", "#decision .caution", "take care"},
	} {
		fields := url.Values{"view": {"run"}, "seconds": {"120"}, "t": {"1000"}, "steps": {"8"}, "model": {c.model}, "stream": {c.stream}}
		evaluate[bool](p, fmt.Sprintf(`new Promise((done) => {
			addEventListener("hashchange", () => done(true), { once: true });
			location.hash = %s;
		})`, quoted(fields.Encode())))
		p.expect(c.selector, c.want)
	}
}

// BenchmarkEdit times, in the page, from a change of the text to the frame after the last answer. That includes the debounce.
func BenchmarkEdit(b *testing.B) {
	const edit = `new Promise((done) => {
		const field = document.getElementById("model-text"), start = performance.now();
		const watcher = new MutationObserver(() => {
			if (document.querySelector("[data-state=working]")) return;
			watcher.disconnect();
			requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
		});
		field.value = field.value.replace(/y: \S+/, "y: %d/1000*x");
		field.dispatchEvent(new Event("input"));
		watcher.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
	})`
	for _, view := range []string{"model", "run"} {
		b.Run(view, func(b *testing.B) {
			p := newTab(b)
			p.visit("view", view)
			p.settle()
			total, weight := 0.0, 1500
			for b.Loop() {
				weight++
				total += evaluate[float64](p, fmt.Sprintf(edit, weight))
			}
			b.ReportMetric(total/float64(b.N), "ms/edit")
		})
	}
}
