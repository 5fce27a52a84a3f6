package picture

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// patient keeps a verdict from depending on the machine's load.
const patient = time.Minute

// sideOf opens a model, or parses one that has several lines. A stream without brackets is a finite word.
func sideOf(t rapid.TB, source, stream string) Side {
	side := Side{Title: source}
	if strings.Contains(source, "\n") {
		side = Side{Title: "model", Model: modeltest.Must(omeganet.Parse(context.Background(), "model", source))(t)}
	} else {
		side.Model = modeltest.Must(omeganet.Open(context.Background(), source))(t)
	}
	if strings.Contains(stream, "(") {
		side.Stream = modeltest.Lasso(t, stream, side.Model.Inputs())
	} else if stream != "" {
		side.Stream.Prefix = modeltest.Lasso(t, "("+stream+")", side.Model.Inputs()).Cycle
	}
	return side
}

func figureOf(t rapid.TB, side Side, options Options) *Figure {
	if options.Title = side.Title; options.Patience == 0 {
		options.Patience = patient
	}
	return modeltest.Must(OfRun(context.Background(), side.Model, side.Stream, options))(t)
}

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func (e element) attribute(name string) string {
	if i := slices.IndexFunc(e.Attributes, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attributes[i].Value
	}
	return ""
}

// points returns the corners of a shape, or the position of a text.
func (e element) points() (xs, ys []float64) {
	for pair := range strings.FieldsSeq(e.attribute("points") + " " + e.attribute("x") + e.attribute("cx") + "," + e.attribute("y") + e.attribute("cy")) {
		first, second, _ := strings.Cut(pair, ",")
		if x, err := strconv.ParseFloat(first, 64); err == nil {
			y, _ := strconv.ParseFloat(second, 64)
			xs, ys = append(xs, x), append(ys, y)
		}
	}
	return xs, ys
}

// parsed returns the elements of a figure's SVG, having checked that all are harmless and lie on the page.
func parsed(t rapid.TB, f *Figure) []element {
	var root element
	if err := xml.Unmarshal(modeltest.Must(f.SVG())(t), &root); err != nil {
		t.Fatal(err)
	}
	if title, description := root.Children[0], root.Children[1]; title.XMLName.Local != "title" || title.Text == "" || description.XMLName.Local != "desc" || description.Text == "" {
		t.Fatalf("the SVG begins with %v and %v", title, description)
	}
	harmless := strings.Fields(`title desc polygon polyline circle text
		points x y cx cy r fill stroke stroke-width stroke-dasharray font-size`)
	for _, e := range root.Children {
		xs, ys := e.points()
		if !slices.Contains(harmless, e.XMLName.Local) || len(e.Children) > 0 ||
			slices.ContainsFunc(e.Attributes, func(a xml.Attr) bool { return !slices.Contains(harmless, a.Name.Local) }) ||
			slices.ContainsFunc(xs, func(x float64) bool { return !(0 <= x && x <= f.Columns().Width) }) ||
			slices.ContainsFunc(ys, func(y float64) bool { return !(0 <= y && y <= f.Columns().Height) }) {
			t.Fatalf("the SVG has %v", e)
		}
	}
	return root.Children
}

func checkText(t rapid.TB, f *Figure, width int) {
	for line := range strings.SplitSeq(f.Text(width), "\n") {
		if utf8.RuneCountInString(line) > width || strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("for %d columns: %q", width, line)
		}
	}
}

func wantIn(t *testing.T, f *Figure, phrases ...string) {
	t.Helper()
	text := f.Text(200)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in\n%s", phrase, text)
		}
	}
}

func TestEveryExampleIsDrawn(t *testing.T) {
	for _, name := range examples.Names() {
		side := sideOf(t, "example:"+name, "")
		letter := func(bit string) automata.Letter {
			return automata.Letter(strings.Repeat(bit, len(side.Model.Inputs())))
		}
		word := automata.Word{letter("1"), letter("0"), letter("1")}
		for _, side.Stream = range []automata.Lasso{{}, {Prefix: word}, {Prefix: word[:1], Cycle: word}} {
			f := figureOf(t, side, Options{Patience: 20 * time.Millisecond})
			parsed(t, f)
			checkText(t, f, 40)
			checkText(t, f, 100)
		}
	}
}

func TestPairShowsWhyRoundingChangesTheVerdict(t *testing.T) {
	f := modeltest.Must(OfPair(t.Context(), sideOf(t, "example:leaky", "(01)"), sideOf(t, "example:leaky-8bit", "(01)"), Options{Steps: 15, Patience: patient}))(t)
	const want = `example:leaky on (01)
Rejected: the attractor {0} is not meaningful.
   time  0   2   4   6   8   10  12  14
      u  · | · | · | · | · | · | · | · |
  cycle  └──┘└──┘└──┘└──┘└──┘└──┘└──┘└──┘
      y  · · · · · · · · · · · · · · · ·
pattern  └┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘└┘ period 1
      x  · · ▅ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃
x − 2/3              ○   ○   ○   ○   ○    y's threshold
Meaningful: Inf(y).
In these steps x comes near 2/3 but stays below it (○), so y does
not fire.

example:leaky-8bit on (01)
Accepted: the attractor {0, 1} is meaningful.
   time  0   2   4   6   8   10  12  14
      u  · | · | · | · | · | · | · | · |
  cycle  └──┘└──┘└──┘└──┘└──┘└──┘└──┘└──┘
      y  · · · · · · · · · · · | · | · |
pattern  ~~~~~transient~~~~~~└──┘└──┘└──┘ period 2
      x  · · ▅ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃ ▆ ▃
x − 2/3              ○   ○   ●   ●   ●    y's threshold
Meaningful: Inf(y). After each step the sigmoid cells are rounded
to 8 bits.
x first reaches 2/3 (●) at t = 10, only because 341/512 is
rounded up to 171/256. So y fires at t = 11.
`
	if got := f.Text(65); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWords(t *testing.T) {
	for _, c := range []struct {
		source, stream string
		phrases        []string
	}{
		{"example:figure2", "(100)", []string{"the attractor {001, 011, 100} is meaningful", "period 3", "Meaningful: {"}},
		{"example:basal-ganglia", "(0)", []string{"The attractor is {000000000}."}},
		{"example:drift", "(1)", []string{"begins at t = 1000000000001, beyond the picture", "up to 2e-11"}},
		{"example:unreliable", "(1)", []string{"lost", "seed 0"}},
		{"example:balance-capped", "(1)", []string{"halts after 4 steps", "×", "No rule fits at t = 4"}},
		{"example:balance", "(1)", []string{"Rejected: the states that recur are {look}.", "∞ recurs"}},
		{"example:few-ones-buchi", "1(0)", []string{"Accepted.", "◎", "one accepting run is enough"}},
		{"example:few-ones-muller", "(10)", []string{"Rejected.", "Accepting: {zero}."}},
		{"ltl:G a", "110(1)", []string{"Rejected."}},
		{"example:four-rows", "1011(0)", []string{"all rows passed"}},
	} {
		wantIn(t, figureOf(t, sideOf(t, c.source, c.stream), Options{}), c.phrases...)
	}
}

func TestNothingUnprovedIsMarked(t *testing.T) {
	undecided := figureOf(t, sideOf(t, "example:climbs", "(1)"), Options{Patience: 10 * time.Millisecond})
	wantIn(t, undecided, "Not decided")
	for _, f := range []*Figure{undecided, figureOf(t, sideOf(t, "example:leaky", "111111111"), Options{}), figureOf(t, sideOf(t, "example:unreliable", "(0)"), Options{})} {
		for _, claim := range []string{"Accepted", "Rejected", "attractor", "pattern", "transient"} {
			if strings.Contains(f.Text(80), claim) {
				t.Errorf("%q in\n%s", claim, f.Text(80))
			}
		}
	}
}

func TestMarkAndOwnStreams(t *testing.T) {
	upper, lower := sideOf(t, "example:leaky", "(1)"), sideOf(t, "ltl:G(a | b)", "(10 01)")
	f := modeltest.Must(OfPair(t.Context(), upper, lower, Options{Title: "both", Mark: &Mark{Step: 30, Output: "y"}, Patience: patient}))(t)
	wantIn(t, f, "both", "example:leaky on (1)", "ltl:G(a | b) on (10 01)", "^ y first differs at t = 30")
	if parsed(t, f); f.Steps() < 30 {
		t.Errorf("the picture ends at %d, before its mark", f.Steps())
	}
	f = modeltest.Must(OfPair(t.Context(), upper, lower, Options{Steps: 5, Mark: &Mark{Step: 30}}))(t)
	wantIn(t, f, "The runs part at t = 30, beyond the picture.")
}

func TestNamesStayText(t *testing.T) {
	const name = "<script>\x1b[2J\n\u202e\uffff&"
	side := sideOf(t, "example:balance", "(10)")
	machine := side.Model.(*omeganet.Machine).Table
	side.Title, machine.Inputs[0], machine.States[1].Name, machine.Tapes[0].Name, machine.Tapes[0].Symbols[1] = name, name, name, name, name
	f := modeltest.Must(OfPair(t.Context(), side, side, Options{Title: name, Mark: &Mark{Step: 1, Output: name}}))(t)
	const spelt = `<script>\x1b[2J\n\u202e\uffff&`
	if !slices.ContainsFunc(parsed(t, f), func(e element) bool { return e.XMLName.Local == "text" && e.Text == spelt }) {
		t.Error("no text is the name")
	}
	checkText(t, f, 80)
	wantIn(t, f, spelt)
}

func TestCompiledNetworkShowsItsMachine(t *testing.T) {
	side := sideOf(t, "example:balance", "(10)")
	side.Model = modeltest.Must(side.Model.ToNetwork(t.Context()))(t)
	f := figureOf(t, side, Options{})
	parsed(t, f)
	wantIn(t, f, "Accepted", "look", "t, left", "t, right", "Left out: ")
}

func TestLongRunsStaySmall(t *testing.T) {
	for _, source := range []string{"example:leaky", "example:balance-stack", "example:few-ones-buchi"} {
		f := figureOf(t, sideOf(t, source, "(110)"), Options{Steps: MaxSteps})
		if shapes := len(parsed(t, f)); shapes > 4000 {
			t.Errorf("%s has %d shapes", source, shapes)
		}
		checkText(t, f, 80)
	}
}

func TestRefusals(t *testing.T) {
	lasso, word := sideOf(t, "example:leaky", "(1)"), sideOf(t, "example:leaky", "11")
	for _, c := range []struct {
		stream automata.Lasso
		steps  int
	}{{lasso.Stream, MaxSteps + 1}, {lasso.Stream, -1}, {word.Stream, 3}, {automata.Lasso{Prefix: automata.Word{"11"}}, 0}, {automata.Lasso{Cycle: automata.Word{""}}, 0}} {
		if _, err := OfRun(t.Context(), lasso.Model, c.stream, Options{Steps: c.steps}); err == nil {
			t.Errorf("%v is drawn", c)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := OfRun(ended, lasso.Model, lasso.Stream, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after its context: %v", err)
	}
}

func TestWrite(t *testing.T) {
	f, folder := figureOf(t, sideOf(t, "example:leaky", "(1)"), Options{}), t.TempDir()
	if err := f.Write(filepath.Join(folder, "run.pdf")); err == nil {
		t.Error("a PDF was written")
	}
	if err := f.Write(filepath.Join(folder, "run.png")); err != nil {
		t.Fatal(err)
	}
	file := modeltest.Must(os.ReadFile(filepath.Join(folder, "run.png")))(t)
	if size := modeltest.Must(png.DecodeConfig(bytes.NewReader(file)))(t); size.Width != 1500 {
		t.Errorf("the PNG is %d pixels wide", size.Width)
	}
}

func BenchmarkLongRun(b *testing.B) {
	for _, source := range []string{"example:leaky", "example:irrational", "example:unreliable", "example:balance-stack"} {
		b.Run(source, func(b *testing.B) {
			side := sideOf(b, source, "(110)")
			for b.Loop() {
				modeltest.Must(figureOf(b, side, Options{Steps: 10_000}).SVG())(b)
			}
		})
	}
}
