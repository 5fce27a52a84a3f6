package yamldoc

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/textfile"
)

// dump writes all that a decoder can see of a node.
func dump(text *strings.Builder, n Node) {
	fmt.Fprintf(text, "(%d %d %q %t", n.Line(), n.raw.form, n.raw.text, n.raw.mixedCommas)
	for _, child := range n.raw.children {
		dump(text, n.child(child))
	}
	text.WriteString(")")
}

func readInPiecesOf(size int, text string) (string, error) {
	b := &builder{ctx: context.Background(), scalars: map[string]*content{}, collections: map[uint64]*content{}, seed: maphash.MakeSeed()}
	root, err := b.readYAML(text, size)
	var dumped strings.Builder
	if err == nil {
		dump(&dumped, Node{raw: root})
	}
	return dumped.String(), err
}

func FuzzPieces(f *testing.F) {
	for _, name := range examples.Names() {
		text, _ := examples.Text(name) // the name is known
		f.Add(text, uint8(len(name)))
	}
	for _, text := range []string{
		"a: \"x\nb:\n  c: 1\nd: y\"\ne: 1\n", "a: [1,\nb: 2]\nc: 3\n", "a: &x {b: 1}\nc: *x\n", "a:\n- 1\n- 2\nb:\n  c:\n    d: 1\n# e\n    f: 2\n",
		"a: |+\n  x\n\nb: 1\n", "a: 1 #:\n  b: 2\n", "a:\n  long text\n  and more\n", "? a\n: 1\nb: 2\n", "a: 1\n...\nb: 2\n", "{a: 1}\nb: 2\n",
		"b: &x\na: *x #:\n  b: 1\n", "a: &x #:\n  b: 1\n",
	} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(6))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		text = textfile.Clean(text)
		if _, cause := unreadable(text); cause != nil {
			return
		}
		want, wantErr := readInPiecesOf(len(text), text)
		if got, err := readInPiecesOf(int(size), text); got != want {
			t.Fatalf("%q\nin pieces: %s, %v\nwhole: %s, %v", text, got, err, want, wantErr)
		}
	})
}

func TestAFaultInALargeFileHasItsLine(t *testing.T) {
	var text strings.Builder
	text.WriteString("states:\n")
	for i := range 6000 {
		fmt.Fprintf(&text, "  s%d:\n    - {goto: s0}\n", i)
	}
	if _, err := Parse("f", text.String()+"  last:\n\t- {goto: s0}\n"); err == nil || !strings.HasPrefix(err.Error(), "f:12003: YAML indents") {
		t.Errorf("got %v", err)
	}
	root, err := Parse("f", text.String())
	if err != nil {
		t.Fatal(err)
	}
	rule := func(state string) Node { return root.Field("states").Field(state).List("rules")[0] }
	if line := rule("s5999").Field("goto").Line(); line != 12001 || rule("s5999").raw.content != rule("s5998").raw.content {
		t.Errorf("the last rule is on line %d, or is not shared", line)
	}
}

func FuzzWrittenText(f *testing.F) {
	for _, text := range []string{"a", "no", "010", "<<", "a: b", "“u”", "\u00a0", "😀", "e\u0301", "-1", "a\n b\n", "\u2028", strings.Repeat("é", 1100)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		var w Writer
		w.Nest(text, func() {
			w.Item(Map(Pair(text, Strings([]string{text, text}))))
		})
		w.Text(text+"x", text)
		root, err := Parse("f", string(w.Bytes()))
		if err != nil {
			t.Fatalf("%v in\n%s", err, w.Bytes())
		}
		outer := root.Entries("entries")
		inner := outer[0].Value.List("items")[0].Entries("entries")[0]
		for _, got := range []string{outer[0].Name, inner.Name, inner.Value.Numbers("texts")[1].Text("text"), outer[1].Value.Text("text")} {
			if got != text || root.Err() != nil {
				t.Fatalf("%q came back as %q, %v", text, got, root.Err())
			}
		}
	})
}

func TestOnlyTheStartOfAnOverfullCollectionIsRead(t *testing.T) {
	items, pairs, lines := strings.Repeat("1,", maxChildren), strings.Repeat("k,", maxChildren/2), strings.Repeat("- 1\n", maxChildren)
	for _, c := range [][2]string{
		{"a: {b: [" + items + "2, 3]}", "a: {b: [" + items + "2]}"},
		{"a: [[], {" + pairs + "l, m}]", "a: [[], {" + pairs + "l}]"},
		{"a:\n" + lines + "- 2\n- 3\n", "a:\n" + lines + "- 2\n"},
		{"a: [" + items + "]", ""},
		{"a: [[" + items + "], [" + items + "]]", ""},
		{"a:\n" + lines + "b:\n" + lines, ""},
	} {
		if got := overfullStart(c[0]); got != c[1] {
			t.Errorf("%.20q: got %d bytes, want %d", c[0], len(got), len(c[1]))
		}
	}
	// Read whole, this would be refused for its syntax.
	if _, err := Parse("f", "\na: {"+pairs+"l, m: ]"); !errors.Is(err, errWide) || !strings.HasPrefix(err.Error(), "f:2:") {
		t.Errorf("got %v", err)
	}
	if root, err := Parse("f", `a: "[`+items+items+`"`); err != nil || len(root.Field("a").Text("text")) != 1+2*len(items) {
		t.Errorf("commas within quotes: %v", err)
	}
}

func TestEmptyDocumentsAreLimited(t *testing.T) {
	text := "a: 1\n" + strings.Repeat("---\n", maxDocuments-1)
	if _, err := Parse("f", text); err != nil {
		t.Error(err)
	}
	if _, err := Parse("f", text+"---\n"); !errors.Is(err, errDocuments) || !strings.HasPrefix(err.Error(), "f:101:") {
		t.Errorf("got %v", err)
	}
}
