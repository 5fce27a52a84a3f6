package layout

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/dot"
	"github.com/omeganet/omeganet/cmd/internal/layout/pool"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/scan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// texts returns the lines of text in each group that has an id, and fails on any markup but a picture's.
func texts(t *testing.T, svg []byte) map[string][]string {
	t.Helper()
	var root element
	if err := xml.Unmarshal(svg, &root); err != nil {
		t.Fatalf("%v in\n%s", err, svg)
	}
	found := map[string][]string{}
	var visit func(e element, id string)
	visit = func(e element, id string) {
		if !slices.Contains([]string{"svg", "g", "title", "text", "path", "polygon", "polyline", "ellipse"}, e.XMLName.Local) {
			t.Errorf("the SVG has an element %s", e.XMLName.Local)
		}
		if e.XMLName.Local == "text" {
			found[id] = append(found[id], strings.ReplaceAll(e.Text, "\u00a0", " "))
		}
		for _, child := range e.Children {
			visit(child, e.get("id"))
		}
	}
	visit(root, "")
	return found
}

func TestEveryExampleHasItsNodes(t *testing.T) {
	for _, example := range examples.Names() {
		drawing := must(dot.Draw(t.Context(), must(omeganet.Open(t.Context(), "example:"+example)), dot.Options{}))
		shown := texts(t, must(SVG(t.Context(), drawing.DOT)))
		for _, n := range drawing.Nodes {
			if len(shown[n.ID]) == 0 || n.Kind != dot.Part && shown[n.ID][0] != n.Name {
				t.Errorf("%s: %s shows %q, want %s", example, n.ID, shown[n.ID], n.Name)
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	// NAME is a name in YAML, and ATOM the same in a formula. Between them the models put it in plain and
	// HTML-like labels, on nodes, on edges and in captions.
	models := []struct {
		text  string
		least int
	}{
		{"kind: network\ninputs: [NAME]\noutputs: {y: ATOM}", 1},
		{"kind: network\ninputs: []\noutputs: {NAME: 2}\nmeaningful: [['1']]", 2},
		{"kind: network\ninputs: [u]\nreals: {NAME: pi}\noutputs: {y: ATOM}", 2},
		{"kind: machine\ninputs: []\ntapes: [t]\nstart: NAME\nstates: {NAME: [{write: {t: NAME}, goto: NAME}]}\naccept: [[NAME]]", 3},
		{"kind: language\ninputs: [u]\nsets: {NAME: {table: [['0']]}}\nlanguage: ATOM", 1},
	}
	check := func(source, want string, least int) {
		model, err := omeganet.Parse(t.Context(), "model", source)
		if err != nil {
			t.Fatalf("%v in\n%s", err, source)
		}
		var lines []string
		for _, group := range texts(t, must(SVG(t.Context(), must(dot.Of(t.Context(), model, dot.Options{}))))) {
			lines = append(lines, group...)
		}
		if all := strings.Join(lines, "\n"); strings.Count(all, want) < least {
			t.Errorf("want %s %d times in\n%s\nfrom\n%s", want, least, all, source)
		}
	}
	for _, name := range []string{
		"<script>alert(1)</script>", `a"b`, `'`, `\N`, `a\l`, `\G\E\T\H\L\n`, `end\`, `\\`, "&amp;", "&#60;", "&", "]]>", "]", "-->",
		`" URL="x`, "<b>x</b>", "{a|b}", "ω₁ ¬é", "名前", "a  b", `font-family="Arial"`,
	} {
		for _, model := range models {
			check(strings.NewReplacer("NAME", strconv.Quote(name), "ATOM", strconv.Quote(scan.Name(name))).Replace(model.text), name, model.least)
		}
	}
	for name, want := range map[string]string{"a\x01b": `a\x01b`, "a\nb": `a\nb`, "a\x1b[0m": `a\x1b[0m`, "a\u202eb": `a\u202eb`, "a\uffff": `a\uffff`} {
		check("HOA: v1 Start: 0 AP: 0 Acceptance: 1 Fin(0) --BODY-- State: 0 \""+name+"\" {0} [t] 0 --END--", want, 1)
	}
}

// tangle is a random graph with labelled edges.
func tangle(nodes, edges int) string {
	random, text := rand.New(rand.NewPCG(1, 1)), "digraph { rankdir=LR\n"
	for i := range edges {
		text += fmt.Sprintf("%d -> %d [label=w]\n", i%nodes, random.IntN(nodes))
	}
	return text + "}"
}

func TestFaultsLeaveItWorking(t *testing.T) {
	for _, large := range []string{tangle(MaxNodes+1, MaxNodes+1), tangle(2, MaxEdges+1), strings.Repeat(" ", maxBytes+1)} {
		if _, err := SVG(t.Context(), large); !errors.Is(err, ErrTooLarge) {
			t.Errorf("got %v, want %v", err, ErrTooLarge)
		}
	}
	for _, bad := range []string{"", "digraph { a -> }"} {
		if _, err := SVG(t.Context(), bad); err == nil {
			t.Errorf("%q was laid out", bad)
		}
	}
	if _, err := PNG(t.Context(), "digraph { a [width=400] }"); err == nil || !strings.Contains(err.Error(), "too large for a PNG") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := SVG(ctx, tangle(MaxNodes/2, MaxEdges)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want a time-out", err)
	}
	var callers errgroup.Group
	for i := range 4 {
		callers.Go(func() error {
			svg, err := SVG(t.Context(), fmt.Sprintf("digraph { caller%d }", i))
			if err == nil && !bytes.Contains(svg, fmt.Appendf(nil, ">caller%d<", i)) {
				err = fmt.Errorf("caller %d got %s", i, svg)
			}
			return err
		})
	}
	if err := callers.Wait(); err != nil {
		t.Error(err)
	}
}

// The watch that also sees a worker's input close must run while WebAssembly does: this layout would take many minutes.
func TestMemoryIsBounded(t *testing.T) {
	worker := must(startWorker(1 << 20))
	defer worker.Close()
	if _, err := layOut(t.Context(), worker, tangle(MaxNodes, MaxEdges)); !errors.Is(err, pool.ErrMemory) {
		t.Errorf("got %v, want %v", err, pool.ErrMemory)
	}
}

func TestFontsHaveTheSigns(t *testing.T) {
	f := must(newFonts())
	for _, r := range "ω¬∧∨₀₂⁰Π−±≈·…←⊔⌊⌋▷◇○□▣●⇢éЖ" {
		if _, _, found := f.find(r); !found {
			t.Errorf("no font has %c", r)
		}
	}
}

func TestPaint(t *testing.T) {
	picture := func(attributes string) image.Image {
		return must(png.Decode(bytes.NewReader(must(PNG(t.Context(), "digraph { pad=0; a [shape=box, width=1, height=1, "+attributes+"] }")))))
	}
	filled := picture(`label=" ", style=filled, fillcolor="#ff0000"`)
	if size := filled.Bounds().Size(); size != image.Pt(72*sharpScale, 72*sharpScale) {
		t.Errorf("a square inch has %v pixels", size)
	}
	if red, green, _, _ := filled.At(100, 100).RGBA(); red != 0xffff || green != 0 {
		t.Errorf("the fill is %v", filled.At(100, 100))
	}
	// Even characters that no font has look different from each other, and from none.
	seen := map[string]string{}
	for _, name := range []string{" ", "ω", "¬", "₁", "∧", "名", "前"} {
		pixels := string(picture(`label="` + name + `"`).(*image.RGBA).Pix)
		if other, same := seen[pixels]; same {
			t.Errorf("%q looks like %q", name, other)
		}
		seen[pixels] = name
	}
}

func TestOnlyTheLabLinksGraphviz(t *testing.T) {
	for command, want := range map[string]bool{"omeganet": false, "omeganet-lab": true} {
		imports := string(must(exec.Command("go", "list", "-deps", "../../"+command).Output()))
		for _, heavy := range []string{"go-graphviz", "wazero", "dejavu"} {
			if strings.Contains(imports, heavy) != want {
				t.Errorf("%s should link %s: %v", command, heavy, want)
			}
		}
	}
}

func BenchmarkSVG(b *testing.B) {
	for _, size := range [][2]int{{4, 8}, {16, 60}, {32, 120}} {
		b.Run(fmt.Sprintf("%d nodes %d edges", size[0], size[1]), func(b *testing.B) {
			graph := tangle(size[0], size[1])
			for b.Loop() {
				must(SVG(b.Context(), graph))
			}
		})
	}
}
