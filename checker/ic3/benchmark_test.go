package ic3_test

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/omeganet/omeganet/checker/circuit/aiger"
	"github.com/omeganet/omeganet/checker/ic3"
	"github.com/omeganet/omeganet/checker/query"
	"github.com/omeganet/omeganet/nets"
)

func BenchmarkSearch(b *testing.B) {
	for _, p := range equalPairs(b) {
		b.Run(p.name, func(b *testing.B) {
			for b.Loop() {
				search := &query.Search{Query: difference(p.left, p.right), Bound: 1}
				if err := ic3.Search(b.Context(), search); !search.Findings().Proved {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkABC gives ABC the same pairs, and only asks it to compare their outputs.
func BenchmarkABC(b *testing.B) {
	if _, err := exec.LookPath("berkeley-abc"); err != nil {
		b.Skip(err)
	}
	for _, p := range equalPairs(b) {
		folder := b.TempDir()
		for name, n := range map[string]*nets.Network{"left.aig": p.left, "right.aig": p.right} {
			var file bytes.Buffer
			if aiger.WriteOutputs(&file, n, true) != nil || os.WriteFile(filepath.Join(folder, name), file.Bytes(), 0o600) != nil {
				b.Fatal("cannot export", p.name)
			}
		}
		for _, prover := range []string{"dprove", "pdr"} {
			b.Run(p.name+"/"+prover, func(b *testing.B) {
				for b.Loop() {
					ctx, cancel := context.WithTimeout(b.Context(), 4*time.Second)
					abc := exec.CommandContext(ctx, "berkeley-abc", "-q", "miter left.aig right.aig; "+prover)
					abc.Dir = folder
					said, _ := abc.Output()
					cancel()
					proved := 0.0
					if bytes.Contains(said, []byte("are equivalent")) || bytes.Contains(said, []byte("Property proved")) {
						proved = 1
					}
					b.ReportMetric(proved, "proved")
					b.ReportMetric((abc.ProcessState.UserTime() + abc.ProcessState.SystemTime()).Seconds(), "cpu-s")
				}
			})
		}
	}
}
