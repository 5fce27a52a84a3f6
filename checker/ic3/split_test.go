package ic3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// splitPair draws a threshold network, and a copy in which one cell in three is the total of its two cases
// on an input or another cell. With a secret, one cell of the copy is forced on after some word of that length.
func splitPair(t testing.TB, r randmodel.Source, cells, secret int) (whole, split *nets.Network) {
	const inputs, veto = 4, 32
	left, right := &draft{inputs: inputs}, &draft{inputs: inputs}
	signals, inCopy := append(randmodel.Names("c", cells), randmodel.Names("u", inputs)...), []string{}
	for i, name := range signals {
		if i < cells && randmodel.OneIn(r, 3) {
			name = fmt.Sprintf("(with%d + without%[1]d)", i)
		}
		inCopy = append(inCopy, name)
	}
	heard, faulty := "1", r.IntN(cells)
	for step := range secret {
		sum := heard
		for input := range inputs {
			sum += fmt.Sprintf([]string{" - u%d", " + u%d - 1"}[r.IntN(2)], input)
		}
		heard = fmt.Sprint("heard", step)
		right.cell("%s: %s", heard, sum)
	}
	for i := range cells {
		sum, copied := "1", "1"
		for _, from := range []int{(i + 1) % cells, r.IntN(cells), r.IntN(cells), r.IntN(cells), cells + r.IntN(inputs), cells + r.IntN(inputs)} {
			weight := fmt.Sprintf(" %c %d*", "+-"[r.IntN(2)], randmodel.Between(r, 1, 2))
			sum, copied = sum+weight+signals[from], copied+weight+inCopy[from]
		}
		if secret > 0 && i == faulty {
			copied += fmt.Sprintf(" + %d*%s", veto/2, heard)
		}
		if left.cell("c%d: %s", i, sum); !strings.Contains(inCopy[i], "with") {
			right.cell("c%d: %s", i, copied)
			continue
		}
		by := inCopy[[]int{r.IntN(cells), cells + r.IntN(inputs)}[r.IntN(2)]]
		right.cell("with%d: %s + %d*%s - %[3]d", i, copied, veto, by)
		right.cell("without%d: %s - %d*%s", i, copied, veto, by)
	}
	return left.network(t, "c0"), right.network(t, inCopy[0])
}

// A secret has 24 bits, which simulation does not guess.
func TestSplitCellsAgreeWithTheProduct(t *testing.T) {
	answers := map[bool]int{}
	for seed := range uint64(80) {
		r := randmodel.Seeded(seed)
		left, right := splitPair(t, r, randmodel.Between(r, 3, 9), min(r.IntN(3), 1)*6)
		want := diff.Pair{Left: left, Right: right}.SearchAlone(t.Context(), diff.Product, -1)
		proved, word, err := ic3.SameOutputs(t.Context(), left, right)
		if answers[proved]++; err != nil || proved != want.Proved || (word != nil) != want.Parted {
			t.Errorf("seed %d: got %v, %v, %v; want %+v", seed, proved, word, err, want)
		}
	}
	if min(answers[true], answers[false]) < 15 {
		t.Errorf("too few of one answer: %v", answers)
	}
}

func TestManySplitCellsAreProvedUnderABound(t *testing.T) {
	left, right := splitPair(t, randmodel.Seeded(1), 300, 0)
	search := &query.Search{Query: difference(left, right), Bound: 1}
	if err := ic3.Search(t.Context(), search); !search.Findings().Proved {
		t.Error(err)
	}
}

func BenchmarkSplitCells(b *testing.B) {
	for _, cells := range []int{30, 100, 300} {
		left, right := splitPair(b, randmodel.Seeded(2), cells, 0)
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			for b.Loop() {
				if proved, _, err := ic3.SameOutputs(b.Context(), left, right); !proved {
					b.Fatal(err)
				}
			}
		})
	}
}
