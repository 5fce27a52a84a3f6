package sweeps_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
	"github.com/omeganet/omeganet/proofs/theorem1"
	"github.com/omeganet/omeganet/proofs/theorem1/tomachine"
)

type certificate struct {
	source *nets.Network
	target *turing.Machine
	layout *sweeps.Layout
}

func compile(t rapid.TB, n *nets.Network) *certificate {
	t.Helper()
	m, l, err := tomachine.Compile(n)
	if err != nil {
		t.Fatal(err)
	}
	return &certificate{n, m, l}
}

func (c *certificate) check() error {
	return sweeps.Check(context.Background(), c.source, c.target, c.layout)
}

func (c *certificate) layoutText() string {
	var w yamldoc.Writer
	w.Nest("layout", func() { c.layout.Encode(&w, c.source) })
	return string(w.Bytes())
}

func parseLayout(t rapid.TB, text string, source *nets.Network) (*sweeps.Layout, error) {
	return sweeps.DecodeLayout(modeltest.Must(yamldoc.Parse("layout", text))(t).Field("layout"), source)
}

func (c *certificate) readBack(t rapid.TB) *certificate {
	t.Helper()
	source := modeltest.Must(nets.Parse("source", c.source.String()))(t)
	target := modeltest.Must(turing.Parse("target", c.target.String()))(t)
	return &certificate{source, target, modeltest.Must(parseLayout(t, c.layoutText(), source))(t)}
}

func mustPass(t *testing.T, n *nets.Network) {
	t.Helper()
	c := compile(t, n)
	back := c.readBack(t)
	if err := errors.Join(c.check(), back.check()); err != nil {
		t.Fatalf("%v, for\n%.2000s", err, n)
	}
	if !reflect.DeepEqual(c.layout.Cells, back.layout.Cells) || c.layoutText() != back.layoutText() {
		t.Fatalf("the layout changes on reading back:\n%s", c.layoutText())
	}
}

func randomNetwork(seed int) *nets.Network {
	r := randmodel.Seeded(uint64(seed))
	shape := randmodel.AnyNetworkShape(r, seed%3, 4)
	if seed%10 == 0 { // a divisor with a large prime factor
		shape.Denominator, shape.Spread, shape.Precision = 17, 20, 1+seed/10%4
	}
	return randmodel.Network(r, shape)
}

func fromMachine(t rapid.TB, m *turing.Machine) *nets.Network {
	n, _, err := theorem1.ToNetwork(m)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestRandomNetworksPass(t *testing.T) {
	for seed := range 200 {
		mustPass(t, randomNetwork(seed))
	}
}

func TestKnownNetworksPass(t *testing.T) {
	files := modeltest.Must(filepath.Glob(modeltest.Path("nets/*.yaml")))(t)
	if len(files) == 0 {
		t.Fatal("no networks")
	}
	for _, file := range files {
		if n := modeltest.Network(t, "nets/"+filepath.Base(file)); n.Meaningful != nil {
			mustPass(t, n)
		}
	}
}

func TestNetworksFromMachinesPass(t *testing.T) {
	for seed := range 6 {
		r := randmodel.Seeded(uint64(seed))
		mustPass(t, fromMachine(t, randmodel.Machine(r, randmodel.AnyMachineShape(r, seed%3))))
	}
}

func TestUnusualNetworksPass(t *testing.T) {
	for _, body := range []string{
		"sigmoid: {x: 0, z: -1, w: 2}, outputs: {y: x}, precision: 0, meaningful: []",
		"sigmoid: {x: 0, z: 1/17}, outputs: {y: 1}, precision: 3, meaningful: 'Inf(true) & Fin(false) & Fin(y & !y)'",
		"sigmoid: {x: x/19 + u/3}, outputs: {y: 3*x}, precision: 90, initial: {x: 1/7}, meaningful: [['0', '1'], []]",
		"sigmoid: {scale: scale/3 + u}, outputs: {'a b': scale}, initial: {scale: 1e-30}, meaningful: 'true'",
	} {
		mustPass(t, modeltest.Network(t, "{kind: network, inputs: [u],\n"+body+"}"))
	}
}

// In the order of the file, the diagram of this atom has 2^40 nodes.
func TestWideAtomPasses(t *testing.T) {
	var outputs, pairs []string
	for i := range 40 {
		outputs = append([]string{fmt.Sprintf("a%d: u", i)}, append(outputs, fmt.Sprintf("b%d: u", i))...)
		pairs = append(pairs, fmt.Sprintf("a%d & b%d", i, i))
	}
	mustPass(t, modeltest.Network(t, fmt.Sprintf("kind: network\ninputs: [u]\noutputs: {%s}\nmeaningful: Inf(%s)",
		strings.Join(outputs, ", "), strings.Join(pairs, " | "))))
}

func TestCheckObeysItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c := compile(t, randomNetwork(1))
	if err := sweeps.Check(ctx, c.source, c.target, c.layout); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func BenchmarkCheck(b *testing.B) {
	run := func(name string, networks ...*nets.Network) {
		var all []*certificate
		cells, rules := 0, 0
		for _, n := range networks {
			c := compile(b, n)
			all, cells, rules = append(all, c), cells+len(n.Cells), rules+c.target.RuleCount()
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, c := range all {
					if err := c.check(); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(cells), "cells")
			b.ReportMetric(float64(rules), "rules")
		})
	}
	var small []*nets.Network
	for seed := range 200 {
		small = append(small, randomNetwork(seed))
	}
	run("200 small", small...)
	run("boolean-60", modeltest.Network(b, "nets/boolean-60.yaml"))
	shape := randmodel.MachineShape{Inputs: 2, States: 30, Tapes: 3, Symbols: 3, Rules: 5}
	run("from a machine", fromMachine(b, randmodel.Machine(randmodel.Seeded(1), shape)))
}
