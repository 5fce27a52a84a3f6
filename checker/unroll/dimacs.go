package unroll

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/circuit/aig"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/checker/sat"
)

const (
	maxExported = 1 << 23 // nodes
	// Sharpening an export may take this many slices of the solver, and judge this many lassos, in all.
	exportSlices = 4000
	exportJudged = 20_000
)

var errNoExport = errors.New("the bounded query is too large to write; try a smaller --bound")

// WriteDIMACS writes the closure queries of all shapes up to a size as one formula in conjunctive
// normal form. If it is unsatisfiable, no lasso of at most that size is a witness. A model of it is a
// candidate, which the comments tell how to read.
//
// Within a budget of work, the query is first sharpened as Search would: it is refined, and candidates
// that the judge finds harmless are ruled out by clauses of their own.
func WriteDIMACS(ctx context.Context, w io.Writer, q *query.Query, bound int) error {
	e := exporter{searcher: newSearcher(&query.Search{Query: q}), slices: exportSlices}
	g, width := aig.New(), len(q.Inputs)
	var letters, anyShape []aig.Lit
	var shapes []shape
	for size := 1; size <= bound && (width > 0 || size == 1); size++ {
		letters = append(letters, g.Vars(width)...)
		for prefix := range size {
			form := shape{width, prefix, size - prefix}
			c, wanted := e.sharpened(ctx, form)
			if c == nil || g.Len() > maxExported {
				return cmp.Or(ctx.Err(), errNoExport)
			}
			shapes, anyShape = append(shapes, form), append(anyShape, g.Copy(c.graph, c.lits, letters, wanted).Of(wanted))
		}
	}
	out, number := bufio.NewWriter(w), numberNodes(g, slices.Concat(letters, anyShape))
	fmt.Fprintf(out, "c omeganet: is there a lasso of size at most %d that may be a witness?\n", bound)
	fmt.Fprintf(out, "c %d lassos that were decided exactly, and are none, are excluded by name.\n", e.excluded)
	for i, lit := range letters {
		fmt.Fprintf(out, "c letter %d input %q literal %d\n", i/width, q.Inputs[i%width], number.of(lit))
	}
	for i, form := range shapes {
		fmt.Fprintf(out, "c prefix %d cycle %d literal %d\n", form.prefix, form.cycle, number.of(anyShape[i]))
	}
	writeClauses(out, g, number, anyShape)
	return out.Flush()
}

type exporter struct {
	*searcher
	slices   int // left to spend; none once a witness is known, since the formula is then satisfiable
	excluded int
}

// sharpened returns the query of a shape and the literal that holds of its remaining candidates.
func (e *exporter) sharpened(ctx context.Context, form shape) (*closure, aig.Lit) {
	c := e.close(ctx, newStream(form, nil), e.setting, sat.MaxNodes)
	if c == nil {
		return nil, aig.False
	}
	var harmless []automata.Lasso
	e.failures = failures{}
	for source := e.propose(c, nil); e.slices > 0 && e.judged < exportJudged; {
		source.slices = e.slices
		lasso, result := source.next(ctx)
		if e.slices = source.slices; result != sat.Satisfiable {
			break
		}
		e.judged++
		if e.judge.Rule(ctx, lasso, huntEffort).Outcome != query.Harmless {
			e.slices = 0
			break
		}
		e.failures.add(lasso)
		harmless = append(harmless, lasso)
		if finer := e.refine(ctx, form); finer != nil {
			c, source = finer, e.propose(finer, harmless)
		}
	}
	wanted := c.graph.And(c.candidate, c.shortest())
	for _, lasso := range harmless {
		wanted = c.graph.And(wanted, c.graph.Equal(c.lits, fixedStream(form.width, lasso).lits).Not())
	}
	e.excluded += len(harmless)
	return c, wanted
}

// numbering gives each node that is written its variable, from 1; the others have 0.
type numbering []int

func numberNodes(g *aig.Graph, roots []aig.Lit) numbering {
	number, count := make(numbering, g.Len()), 0
	for node, needed := range g.Cone(roots...) {
		if needed || node == aig.False.Node() {
			count++
			number[node] = count
		}
	}
	return number
}

func (n numbering) of(lit aig.Lit) int {
	if lit.Negated() {
		return -n[lit.Node()]
	}
	return n[lit.Node()]
}

// writeClauses defines each gate (Tseitin 1968), and requires one of the wanted literals.
func writeClauses(out *bufio.Writer, g *aig.Graph, number numbering, wanted []aig.Lit) {
	gates := 0
	for node, variable := range number {
		if _, _, isGate := g.Gate(node); isGate && variable != 0 {
			gates++
		}
	}
	fmt.Fprintf(out, "p cnf %d %d\n%d 0\n", slices.Max(number), 2+3*gates, number.of(aig.True))
	for node, gate := range number {
		if left, right, isGate := g.Gate(node); isGate && gate != 0 {
			a, b := number.of(left), number.of(right)
			fmt.Fprintf(out, "%d %d 0\n%d %d 0\n%d %d %d 0\n", -gate, a, -gate, b, gate, -a, -b)
		}
	}
	for _, lit := range wanted {
		fmt.Fprint(out, number.of(lit), " ")
	}
	fmt.Fprintln(out, 0)
}
