package bench

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"math/big"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

//go:embed peers/*.c.txt
var peerSources embed.FS

func runWorkloads() []Workload {
	return []Workload{
		{Name: "run-contracting", Goal: 100, Cases: contractingRuns},
		{Name: "run-contracting-integers", Goal: 2, Cases: contractingRunInIntegers},
		{Name: "run-stacks", Goal: 2, Cases: stackRuns},
		{Name: "machine-steps", Goal: 0.5, Cases: machineRuns},
		{Name: "lassos", Goal: 0.5, Cases: lassoLists},
	}
}

// buildPeer compiles one of peerSources for this processor, and returns the program's path.
func (b *Bench) buildPeer(source, program string, options ...string) (string, error) {
	text, err := peerSources.ReadFile("peers/" + source + ".c.txt")
	if err != nil {
		return "", err
	}
	if err := b.write(source+".c", string(text)); err != nil {
		return "", err
	}
	if _, err := b.tool("gcc", slices.Concat([]string{"-O3", "-march=native", "-o", program, source + ".c"}, options)...); err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(b.Folder, program))
}

func (b *Bench) buildWithGMP(source string) (string, error) {
	if exec.CommandContext(b.Context, "gcc", "-E", "-x", "c", "-include", "gmp.h", "-").Run() != nil {
		return "", MissingError{"gcc with GMP's headers"}
	}
	return b.buildPeer(source, source, "-lgmp")
}

// writeWeights saves a network that has one input and no hidden threshold cell, as name.yaml and, for the
// C programs, as name.weights. There the input is numbered after the cells.
func (b *Bench) writeWeights(name string, n *nets.Network) error {
	var text strings.Builder
	fmt.Fprintln(&text, len(n.Cells), n.Hidden())
	for _, cell := range n.Cells {
		fmt.Fprint(&text, cell.Sum.Bias, " ", len(cell.Sum.Cells)+len(cell.Sum.Inputs))
		for _, term := range cell.Sum.Inputs {
			fmt.Fprint(&text, " ", len(n.Cells), " ", term.Weight)
		}
		for _, term := range cell.Sum.Cells {
			fmt.Fprint(&text, " ", term.From, " ", term.Weight)
		}
		fmt.Fprintln(&text)
	}
	if err := b.write(name+".weights", text.String()); err != nil {
		return err
	}
	return b.write(name+".yaml", n.String())
}

// outputBits is the Answer that sums up all the bits printed, which are the outputs at every time.
func outputBits(output string, exit int) string {
	if exit != 0 {
		return ""
	}
	bits := slices.DeleteFunc([]byte(output), func(c byte) bool { return c != '0' && c != '1' })
	return fmt.Sprintf("%d bits with hash %.8x", len(bits), sha256.Sum256(bits))
}

// exactRun asks for the outputs of a network that writeWeights saved. The peer may be empty.
func (b *Bench) exactRun(name string, stream automata.Lasso, steps int, peer string) Case {
	count := strconv.Itoa(steps)
	c := Case{Name: name + ", " + count + " steps", Ours: b.us(outputBits, "run", "--json", "--no-certificate", name+".yaml", stream.String(), "--steps", count)}
	if peer != "" {
		c.Peers = []Contestant{{"GMP", []string{peer, name + ".weights", stream.String(), count}, outputBits}}
	}
	return c
}

// contractingNetwork draws a dense network in which the sizes of a cell's weights add up to about 3/4.
// Its one output fires when the first cell is about as high as it gets in a few random steps.
func (b *Bench) contractingNetwork(cells int) *nets.Network {
	n := randmodel.Network(b.Random, randmodel.NetworkShape{Inputs: 1, Sigmoid: cells, Outputs: 1, Denominator: 100, Spread: 150 / cells})
	first := &n.Cells[0].Sum
	*first = nets.NewSum([]nets.Term{{Weight: big.NewRat(1, 10)}}, first.Cells, first.Bias)
	const settling, watched = 16, 8
	run, highest := n.Begin(), 0.0
	for t, letter := range randmodel.Word(b.Random, 1, settling+watched) {
		run.Step(letter)
		if t >= settling {
			value, _ := run.Value(0).Float64()
			highest = max(highest, value)
		}
	}
	n.Cells[cells].Sum = nets.NewSum(nil, []nets.Term{{Weight: big.NewRat(1, 1)}}, big.NewRat(10007-int64(10007*highest), 10007))
	return n
}

func (b *Bench) longStream() automata.Lasso {
	return automata.Lasso{Prefix: randmodel.Word(b.Random, 1, 100), Cycle: randmodel.Word(b.Random, 1, 1000)}
}

func contractingRuns(b *Bench) ([]Case, error) {
	peer, err := b.buildWithGMP("rationals")
	if err != nil {
		return nil, err
	}
	const name = "16-cells"
	// The sizes of these weights add up to 1.35, yet the rotation is damped.
	rotation, err := nets.Parse("rotation", `{kind: network, inputs: [u], outputs: {y: 2.0001*a},
		sigmoid: {a: 0.67*a - 0.68*b + u/10 + 0.45, b: 0.68*a + 0.67*b - 0.17}}`)
	if err != nil {
		return nil, err
	}
	if err := b.writeWeights("rotation", rotation); err != nil {
		return nil, err
	}
	stream := b.longStream()
	raced := b.exactRun(name, stream, b.size(6000, 60), peer)
	raced.Limit = 10 * time.Second // the peer takes minutes
	return []Case{
		b.exactRun("rotation", stream, b.size(1_000_000, 100), ""),
		raced,
		b.exactRun(name, stream, b.size(1_000_000, 100), ""),
		b.exactRun(name, stream, b.size(10_000_000, 1000), ""),
	}, b.writeWeights(name, b.contractingNetwork(16))
}

// contractingRunInIntegers has a far quicker peer, which keeps a common denominator and never takes a gcd.
func contractingRunInIntegers(b *Bench) ([]Case, error) {
	peer, err := b.buildWithGMP("integers")
	if err != nil {
		return nil, err
	}
	const name = "16-more-cells"
	return []Case{b.exactRun(name, b.longStream(), b.size(6000, 60), peer)}, b.writeWeights(name, b.contractingNetwork(16))
}

func stackRuns(b *Bench) ([]Case, error) {
	peer, err := b.buildWithGMP("rationals")
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range []string{"balance-stack", "growing-gaps"} {
		machine, err := omeganet.Open(b.Context, "example:"+name)
		if err != nil {
			return nil, err
		}
		compiled, err := machine.ToNetwork(b.Context)
		if err != nil {
			return nil, err
		}
		if err := b.writeWeights(name, compiled.Net); err != nil {
			return nil, err
		}
		stream := b.longStream()
		cases = append(cases, b.exactRun(name, stream, b.size(60_000, 600), peer), b.exactRun(name, stream, b.size(1_000_000, 1000), ""))
	}
	return cases, nil
}
