package crosscheck

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
	"github.com/omeganet/omeganet/internal/randmodel"
)

// goal is the set of ways in which two languages may differ on a stream that a question looks for.
type goal uint8

const (
	onlyLeft goal = 1 << iota
	onlyRight
	eitherWay = onlyLeft | onlyRight
)

func (g goal) String() string {
	return [...]string{onlyLeft: "only the left accepts", onlyRight: "only the right accepts", eitherWay: "just one accepts"}[g]
}

// formula returns the goal over the verdicts of the left and the right, which are variables 0 and 1.
func (g goal) formula() automata.Formula {
	left, right := automata.Var(0), automata.Var(1)
	switch g {
	case onlyLeft:
		return automata.And(left, automata.Not(right))
	case onlyRight:
		return automata.And(right, automata.Not(left))
	}
	return automata.Xor(left, right)
}

// goalOf returns the way in which two verdicts are sure to differ, or 0.
func goalOf(left, right membership.Verdict) goal {
	switch {
	case left == membership.Accepted && right == membership.Rejected:
		return onlyLeft
	case left == membership.Rejected && right == membership.Accepted:
		return onlyRight
	}
	return 0
}

// everySize is how far a proof clears a question.
const everySize = math.MaxInt

// claim is an answer about all streams, or all words.
type claim struct {
	Answer
	parties []Party
	goal    goal
	// cleared is a size up to which there is no witness. It is −1 if nothing is claimed.
	cleared int
	// shown is what its witness shows, or 0 if it has none; size is that of the witness.
	shown goal
	size  int
}

// weigh compares and counts the claims on one question.
func (t *trial) weigh(topic string, common []Party, claims []claim) {
	for i, one := range claims {
		compared := false
		for j, other := range claims {
			if one.goal&other.shown != 0 && other.size <= one.cleared {
				t.disagree(topic, slices.Compact([]Answer{one.Answer, other.Answer})...)
			}
			compared = compared || i != j && one.sure() && other.sure() && one.goal&other.goal != 0
		}
		t.tally.add(slices.Concat(one.parties, common, []Party{{questionGroup, topic}}), compared, one.cleared == everySize, one.shown != 0)
	}
}

func (c claim) sure() bool { return c.cleared > 0 || c.shown != 0 }

// debate collects claims about two languages, on the streams that an assumption and an alphabet allow.
type debate struct {
	*trial
	left, right *subject
	assumed     *subject
	alphabet    automata.OneHot
	claims      []claim
}

// hear adds a result. Its witness is put to the models, their oracles and the assumption; verdicts are the
// left and right ones that were given with it.
func (d *debate) hear(c claim, result *checker.Result, verdicts [2]membership.Verdict) {
	c.cleared = result.Bound
	c.Said = fmt.Sprintf("no lasso of size at most %d that %v", result.Bound, c.goal)
	if result.Verdict == checker.Proved {
		c.cleared, c.Said = everySize, fmt.Sprintf("no stream that %v, by %s", c.goal, result.Method)
	}
	if result.Witness != nil {
		witness := d.widen(*result.Witness, result.Inputs)
		c.shown, c.size = goalOf(verdicts[0], verdicts[1]), witness.Size()
		c.Said = fmt.Sprintf("%v is %v on the left and %v on the right, by %s with bound %d", witness, verdicts[0], verdicts[1], result.Method, result.Bound)
		if c.shown&c.goal == 0 || !d.spells(witness) {
			d.disagree("witness", c.Answer)
		}
		d.replay(d.left, witness, verdicts[0], c.Answer)
		d.replay(d.right, witness, verdicts[1], c.Answer)
		if d.assumed != nil {
			d.replay(d.assumed, witness, membership.Accepted, c.Answer)
		}
	}
	d.claims = append(d.claims, c)
}

func (d *debate) replay(s *subject, witness automata.Lasso, verdict membership.Verdict, by Answer) {
	if _, seen := s.judged[witness.Shortest().String()]; !seen && s.language != nil {
		d.accepts(s, witness)
	}
	s.judge(witness)
	by.Source = "the witness of " + by.Source
	s.record(witness, membership.Decision{Verdict: verdict}, false, by, nil)
}

// spells reports whether every letter of a lasso is in the alphabet, if there is one.
func (d *debate) spells(lasso automata.Lasso) bool {
	return len(d.alphabet) == 0 || !slices.ContainsFunc(slices.Concat(lasso.Prefix, lasso.Cycle).Project(d.wires(d.alphabet)), func(letter automata.Letter) bool {
		return !slices.Contains([]automata.Letter{"01", "10"}, letter)
	})
}

// ask puts a question to the checker as a user would, and hears the result.
func (d *debate) ask(name string, g goal, line string, options checker.Options, question func(context.Context, checker.Options) (*checker.Result, error)) {
	if options.Bound > 0 {
		line += fmt.Sprint(" --bound ", options.Bound)
	}
	switch options.Engine {
	case checker.SAT:
		line += " --engine sat"
	case checker.Explicit:
		line += " --engine explicit"
	}
	c := claim{Answer: Answer{Source: name, Command: line + d.flags()}, parties: []Party{{engineGroup, name}}, goal: g}
	options.Alphabet = d.alphabet
	if d.assumed != nil {
		options.Assume = d.assumed.language
	}
	result, ok, _ := limited(d.trial, 1, func(ctx context.Context) (*checker.Result, error) { return question(ctx, options) })
	if !ok { // such as for an assumption about an input that neither model has
		result = &checker.Result{}
	}
	verdicts := [2]membership.Verdict{membership.Accepted, membership.Rejected}
	for i, replay := range result.Replays {
		verdicts[i] = replay.Verdict
	}
	if g == onlyRight {
		slices.Reverse(verdicts[:])
	}
	if result.Verdict == checker.Bounded && result.Bound < options.Bound {
		d.disagree("bound", Answer{name, fmt.Sprint("bounded, but only up to ", result.Bound), c.Command})
	}
	d.hear(c, result, verdicts)
}

// confine sometimes draws an assumption, and an alphabet of the first two inputs.
func (d *debate) confine() {
	if randmodel.OneIn(d.r, 6) {
		d.assumed = d.open("assumed", specimen.Draw(d.r, specimen.Kinds(), d.width))
	}
	if d.width >= 2 && randmodel.OneIn(d.r, 4) {
		d.alphabet = d.inputs()[:2]
	}
}

const alphabetFlag = " --alphabet u0,u1"

func (d *debate) flags() (flags string) {
	if d.assumed != nil {
		flags += " --assume " + d.assumed.file
	}
	if len(d.alphabet) > 0 {
		flags += alphabetFlag
	}
	return flags
}

// close has the oracles look for a witness among a few lassos, and weighs all claims.
func (d *debate) close(topic string) {
	for _, lasso := range d.lassos(3, 4) {
		lasso = lasso.Shortest()
		if !d.spells(lasso) || d.assumed != nil && d.assumed.judge(lasso) != membership.Accepted {
			continue
		}
		if shown := goalOf(d.left.judge(lasso), d.right.judge(lasso)); shown != 0 {
			answer := Answer{Source: oracleSource, Said: fmt.Sprintf("%v %v", shown, lasso)}
			d.claims = append(d.claims, claim{answer, []Party{{engineGroup, oracleSource}}, shown, -1, shown, lasso.Size()})
		}
	}
	common := slices.Compact(slices.Concat(d.left.parties, d.right.parties))
	if d.assumed != nil {
		common = append(common, Party{questionGroup, "with an assumption"})
	}
	if len(d.alphabet) > 0 {
		common = append(common, Party{questionGroup, "with an alphabet"})
	}
	d.weigh(topic, common, d.claims)
}
