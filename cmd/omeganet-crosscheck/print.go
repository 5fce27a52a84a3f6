package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/cmd/internal/display"
	"github.com/omeganet/omeganet/internal/crosscheck"
)

type summary struct {
	Seed          uint64 `json:"seed"`
	Cases         int64  `json:"cases"`
	Disagreements int64  `json:"disagreements"`
	Counts        []row  `json:"counts"`
}

type row struct {
	crosscheck.Party
	crosscheck.Count
}

func rows(tally crosscheck.Tally) (rows []row) {
	for party, count := range tally {
		rows = append(rows, row{party, count})
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name)) })
	return rows
}

// printDisagreement prints a shell script that writes the models and asks the questions again.
func (r *run) printDisagreement(d *crosscheck.Disagreement) {
	if r.json {
		_ = json.NewEncoder(r.out).Encode(d) // a failed write shows at the flush
		return
	}
	r.out.Printf("# Case %d disagrees (%s), shrunk from %d random choices to %d. To replay it:\n", d.Case, d.Topic, d.Draws[0], d.Draws[1])
	r.out.Printf("#   omeganet-crosscheck --seed %d --case %d --limit 100ms\n", d.Seed, d.Case)
	for _, file := range d.Files {
		r.out.Printf("cat > %s <<'EOF'\n%s\nEOF\n", file.Name, strings.TrimSuffix(file.Text, "\n"))
	}
	for _, answer := range d.Answers {
		r.out.Printf("# %s: %s\n", answer.Source, strings.ReplaceAll(answer.Said, "\n", "\n# "))
		if answer.Command != "" {
			r.out.Printf("%s\n", answer.Command)
		}
	}
	r.out.Printf("\n")
}

func (r *run) printSummary(s summary) {
	if r.json {
		_ = json.NewEncoder(r.out).Encode(s) // a failed write shows at the flush
		return
	}
	r.out.Table([]string{"group", "name", "asked", "compared", "proofs", "witnesses"}, len(s.Counts), func(i int) []string {
		c := s.Counts[i]
		return []string{c.Group, c.Name, strconv.Itoa(c.Asked), strconv.Itoa(c.Compared), strconv.Itoa(c.Proofs), strconv.Itoa(c.Witnesses)}
	})
	r.out.Printf("\nSeed %d: %s, %s.\n", s.Seed, display.Count(s.Cases, "case"), display.Count(s.Disagreements, "disagreement"))
	var absent []string
	for _, c := range s.Counts {
		if c.Compared == 0 {
			absent = append(absent, c.Name)
		}
	}
	if absent != nil {
		r.out.Printf("This run is no evidence about: %s.\n", strings.Join(absent, ", "))
	}
}
