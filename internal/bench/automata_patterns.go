package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pattern is a formula of genltl: a family, and a size or a number within it.
type pattern struct {
	family string
	member int
}

func (p pattern) String() string { return fmt.Sprintf("%s=%d", p.family, p.member) }

func (p pattern) formula(b *Bench) (string, error) {
	text, err := b.tool("genltl", "--"+p.String())
	return strings.TrimSpace(text), err
}

// patterns returns the families that scale, and one formula drawn from each collection.
func (b *Bench) patterns(scaled ...pattern) []pattern {
	if b.Small {
		return []pattern{{scaled[b.Random.IntN(len(scaled))].family, 1}}
	}
	for _, last := range []pattern{{"dac-patterns", 55}, {"eh-patterns", 12}, {"hkrss-patterns", 55}, {"p-patterns", 20}, {"sb-patterns", 27}} {
		scaled = append(scaled, pattern{last.family, 1 + b.Random.IntN(last.member-1)})
	}
	return scaled
}

// formulaCases asks whether each pattern is equivalent to what Spot rewrites it to, and whether it
// implies the next of its family.
func formulaCases(b *Bench) (cases []Case, err error) {
	for _, p := range b.patterns(
		pattern{"and-f", 8}, pattern{"and-fg", 8}, pattern{"ccj-alpha", 6}, pattern{"ccj-beta", 8}, pattern{"gf-equiv", 5},
		pattern{"gh-q", 6}, pattern{"gh-r", 4}, pattern{"go-theta", 6}, pattern{"kr-n", 1}, pattern{"ms-phi-h", 3},
		pattern{"pps-arbiter-standard", 3}, pattern{"r-right", 9}, pattern{"rv-counter", 6}, pattern{"u-left", 6},
	) {
		formula, err := p.formula(b)
		if err != nil {
			return nil, err
		}
		following, err := pattern{p.family, p.member + 1}.formula(b)
		if err != nil {
			return nil, err
		}
		rewritten, err := b.tool("ltlfilt", "--simplify", "--unabbreviate=WM", "-f", formula)
		if err != nil {
			return nil, err
		}
		rewritten = strings.TrimSpace(rewritten)
		cases = append(cases,
			b.againstSpot(p.String()+", rewritten", []string{"equiv", "ltl:" + formula, "ltl:" + rewritten}, "ltlfilt", "-f", formula, "--equivalent-to="+rewritten),
			b.againstSpot(p.String()+" implies the next", []string{"implies", "ltl:" + formula, "ltl:" + following}, "ltlfilt", "-f", formula, "--imply="+following))
	}
	return cases, nil
}

func (b *Bench) inclusionCase(name, left, right string) Case {
	return b.againstSpot(name, []string{"implies", left, right}, "autfilt", left, "--included-in="+right)
}

// inclusionCases compares two translations of each pattern, and then the pairs of the corpus.
func inclusionCases(b *Bench) (cases []Case, err error) {
	for _, p := range b.patterns(
		pattern{"and-fg", 5}, pattern{"ccj-alpha", 5}, pattern{"gf-equiv", 3}, pattern{"gh-q", 5}, pattern{"gh-r", 3},
		pattern{"go-theta", 4}, pattern{"ms-phi-h", 3}, pattern{"or-fg", 6}, pattern{"u-left", 5},
	) {
		formula, err := p.formula(b)
		if err != nil {
			return nil, err
		}
		files := []string{p.String() + "-small.hoa", p.String() + "-plain.hoa"}
		for i, options := range [][]string{{"--small"}, {"--buchi", "--any", "--low"}} {
			if _, err := b.tool("ltl2tgba", append(options, "--output="+files[i], "-f", formula)...); err != nil {
				return nil, err
			}
		}
		cases = append(cases, b.inclusionCase(p.String()+", two translations", files[0], files[1]))
	}
	corpus, err := b.corpusCases()
	return append(cases, corpus...), err
}

// corpusCases has both directions of each pair in the pairs.tsv of the folder that OMEGANET_CORPUS names.
func (b *Bench) corpusCases() (cases []Case, err error) {
	folder := os.Getenv("OMEGANET_CORPUS")
	if folder == "" || b.Small {
		return nil, nil
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	table, err := os.ReadFile(filepath.Join(folder, "pairs.tsv"))
	if err != nil {
		return nil, err
	}
	for _, line := range strings.Split(string(table), "\n")[1:] {
		if files := strings.Split(line, "\t"); len(files) >= 2 {
			for i := range 2 {
				left, right := filepath.Join(folder, files[i]), filepath.Join(folder, files[1-i])
				cases = append(cases, b.inclusionCase(filepath.Base(left)+" in "+filepath.Base(right), left, right))
			}
		}
	}
	return cases, nil
}
