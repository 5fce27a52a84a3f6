package crosscheck

import (
	"context"
	"fmt"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets"
)

// parting collects claims on whether two networks' outputs part. A claim's size counts Boolean states, so
// it is one more than the letters read.
type parting struct {
	*trial
	left, right *specimen.Specimen
	allowed     allowedWords
	claims      []claim
}

// compareOutputs asks each search and proof of diff, and all of them together, for a shortest word on which
// the outputs of two networks part.
func (t *trial) compareOutputs() {
	p := &parting{trial: t, left: specimen.Draw(t.r, specimen.Networks(), t.width)}
	p.right = p.left.Twin()
	if randmodel.OneIn(t.r, 3) {
		p.claims = append(p.claims, byConstruction("disguised"))
	} else {
		p.right = pick(t.r, p.left, p.right).Mutant()
	}
	pair := []*subject{t.open("left", p.left), t.open("right", p.right)}
	if slices.Contains(pair, nil) {
		return
	}
	bound := randmodel.Between(t.r, 1, 8)
	options, flags := checker.Options{Bound: pick(t.r, 0, bound)}, ""
	if t.width > 0 && randmodel.OneIn(t.r, 3) {
		flags = p.confine(&options)
	}
	p.together(command("diff", pair)+flags, options)
	if !p.left.Network.Real {
		p.eachWord(4 / max(t.width, 1))
	}
	if len(p.left.Network.Products) == 0 && flags == "" {
		p.apart(diff.Pair{Left: p.left.Network.Rational.WithoutLanguage(), Right: p.right.Network.Rational.WithoutLanguage()}, bound)
	}
	common := pair[0].parties
	if flags != "" {
		common = append(slices.Clip(common), Party{questionGroup, confinedOutputs})
	}
	t.weigh("outputs", common, p.claims)
}

// hear adds the claim that no word of cleared letters parts the outputs, and that a word does if parted.
func (p *parting) hear(name, line string, proved bool, cleared int, parted bool, word automata.Word) {
	c := claim{Answer: Answer{name, fmt.Sprintf("they agree on all words of %d letters", cleared), line}, parties: []Party{{diffGroup, name}}, goal: eitherWay, cleared: cleared + 1}
	if proved {
		c.cleared, c.Said = everySize, "they always agree"
	}
	if parted {
		c.shown, c.size, c.Said = eitherWay, len(word)+1, fmt.Sprintf("they first part after '%v', and %s", word, c.Said)
		if !p.allowed.has(word) {
			p.disagree("witness", c.Answer, Answer{Source: oracleSource, Said: "no assumed stream begins so"})
		}
		if !p.left.Network.Real && p.firstParting(word) != len(word) {
			p.disagree("witness", c.Answer, Answer{Source: oracleSource, Said: "they do not first part there"})
		}
	}
	p.claims = append(p.claims, c)
}

// firstParting returns the first time at which the outputs differ on a word, or −1.
func (p *parting) firstParting(word automata.Word) int {
	left, right := p.left.States(automata.Lasso{Prefix: word}, len(word)), p.right.States(automata.Lasso{Prefix: word}, len(word))
	for t := range left {
		if left[t] != right[t] {
			return t
		}
	}
	return -1
}

func (p *parting) together(line string, options checker.Options) {
	result, ok, err := limited(p.trial, 1, func(ctx context.Context) (*checker.DiffResult, error) {
		d, err := checker.NewDiff(ctx, p.left.Network.Network, p.right.Network.Network, options)
		if err != nil {
			return nil, err
		}
		return d.OnAllWords(ctx)
	})
	if options.Bound > 0 {
		line += fmt.Sprint(" --steps ", options.Bound)
	}
	if err != nil {
		p.disagree("refusal", Answer{"diff", err.Error(), line})
	}
	if !ok {
		result = &checker.DiffResult{}
	}
	var word automata.Word
	if result.Parting != nil {
		word = result.Parting.Word
	}
	cleared := result.Bound
	if cleared == 0 { // which is also the bound when the outputs differ from the start
		cleared = -1
	}
	p.hear("portfolio", line, result.Verdict == checker.Proved, cleared, result.Parting != nil, word)
}

// eachWord is the oracle: it steps both networks through every allowed word, shortest first.
func (p *parting) eachWord(letters int) {
	type reached struct {
		word        automata.Word
		left, right nets.Values
	}
	left, right := p.left.Network, p.right.Network
	for queue := []reached{{nil, left.Rational.Start(), right.Rational.Start()}}; len(queue) > 0; queue = queue[1:] {
		now, t := queue[0], len(queue[0].word)
		if !p.allowed.has(now.word) {
			continue
		}
		if left.Rational.Outputs(now.left) != right.Rational.Outputs(now.right) {
			p.hear(oracleSource, "", false, t-1, true, now.word)
			return
		}
		for _, letter := range automata.Alphabet(p.width) {
			if t < letters {
				queue = append(queue, reached{append(slices.Clip(now.word), letter), left.Next(t, now.left, letter), right.Next(t, now.right, letter)})
			}
		}
	}
	p.hear(oracleSource, "", false, letters, false, nil)
}

// apart runs each proof and each search alone.
func (p *parting) apart(pair diff.Pair, bound int) {
	if p.firstParting(nil) == 0 {
		return // a proof is asked only about networks that start alike
	}
	for _, prover := range provers() {
		proved, _, _ := limited(p.trial, 1, func(ctx context.Context) (bool, error) {
			proved, _, err := prover.SameOutputs(ctx, pair.Left, pair.Right)
			return proved && err == nil, nil
		})
		p.hear(prover.Method, "", proved, -1, false, nil)
	}
	for _, only := range diff.Searches() {
		findings, _, _ := limited(p.trial, 1, func(ctx context.Context) (diff.Findings, error) { return pair.SearchAlone(ctx, only, bound), nil })
		if findings.Method == "" { // it does not apply, or had no time
			findings.Cleared = -1
		}
		p.hear(searchName(only), "", findings.Proved, findings.Cleared, findings.Parted, findings.Word)
	}
}

func searchName(only diff.Search) string { return "search by " + string(only) }
