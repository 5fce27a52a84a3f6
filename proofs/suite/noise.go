package suite

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/omeganet/omeganet/internal/randmodel"
	"github.com/omeganet/omeganet/nets/noise/advice"
)

// falseAlarm bounds the chance that a right construction fails one statistical check.
const falseAlarm = 1e-12

// noiseStatements are the two inclusions of the noise paper. They are about coins and not models, so each check
// draws its own.
func noiseStatements(in *Instances) []statement {
	numbers := make([]instance[int], in.coins)
	for i := range numbers {
		numbers[i] = instance[int]{fmt.Sprintf("random coin number %d", i+1), i}
	}
	return []statement{
		forEach("Noise paper, Lemma 1 (i): fair flips and log(T/ε) bits of advice simulate T flips of a real coin", Sampled, numbers, checkSimulation),
		forEach("Noise paper, Lemma 1 (ii): the flips of a real coin yield every prefix of the advice", Sampled, numbers,
			func(ctx context.Context, r randmodel.Source, number int) error {
				return checkRecovery(ctx, r, advice.Cantor, adviceNumber(r, number))
			}),
	}
}

func fairBits(r randmodel.Source) rand.Source {
	return rand.NewPCG(uint64(r.IntN(math.MaxInt32)), uint64(r.IntN(math.MaxInt32)))
}

// adviceNumber begins with the cases at the edges, and goes on at random.
func adviceNumber(r randmodel.Source, number int) advice.Bits {
	if edges := []advice.Bits{"00000000", "11111111", "10000000", "01111111"}; number < len(edges) {
		return edges[number]
	}
	return advice.Bits(randmodel.Bits(r, randmodel.Between(r, 1, 12)))
}

func checkRecovery(ctx context.Context, r randmodel.Source, encoding advice.Encoding, bits advice.Bits) error {
	const trials = 4
	for length := 1; length <= len(bits); length++ {
		flips, err := encoding.Flips(length, falseAlarm/trials)
		if err != nil {
			return err
		}
		outcome, err := encoding.Recover(ctx, bits, length, flips.Uint64(), trials, fairBits(r))
		if err != nil {
			return err
		}
		if outcome.Wrong > 0 {
			return fmt.Errorf("%d of %d readings of the first %d bits of %s were wrong", outcome.Wrong, trials, length, bits)
		}
	}
	return nil
}

// checkSimulation takes an odd denominator, so that no advice holds all of the probability.
func checkSimulation(ctx context.Context, r randmodel.Source, _ int) error {
	const runs, failure = 4000, 1.0 / 16
	denominator := 2*randmodel.Between(r, 1, 1<<20) + 1
	p, flips := big.NewRat(int64(randmodel.Between(r, 1, denominator-1)), int64(denominator)), randmodel.Between(r, 1, 50)
	coin, err := advice.NewCoin(p)
	if err != nil {
		return err
	}
	simulator, err := coin.Simulator(flips, failure)
	if err != nil {
		return err
	}
	total, err := simulator.Compare(ctx, runs, fairBits(r))
	if err != nil {
		return err
	}
	if len(simulator.Advice) > int(math.Log2(float64(flips)/failure))+1 {
		return fmt.Errorf("%d flips took %d bits of advice", flips, len(simulator.Advice))
	}
	return judgeSimulation(total, p, runs, flips, failure)
}

// judgeSimulation allows each share what the lemma does, and the slack of Hoeffding's inequality.
func judgeSimulation(total advice.Comparison, p *big.Rat, runs, flips int, failure float64) error {
	slack := func(draws int) float64 { return math.Sqrt(math.Log(2/falseAlarm) / float64(2*draws)) }
	if float64(total.Different)/float64(runs) > failure+slack(runs) {
		return fmt.Errorf("at p = %v, %d of %d runs differed from the real coin's", p, total.Different, runs)
	}
	chance, _ := p.Float64()
	if share := float64(total.Ones) / float64(runs*flips); math.Abs(share-chance) > failure/float64(flips)+slack(runs*flips) {
		return fmt.Errorf("at p = %v, the share of ones was %v", p, share)
	}
	return nil
}
