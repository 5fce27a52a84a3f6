package advice

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/omeganet/omeganet/internal/modeltest"
)

func Example() {
	flips, _ := Midpoint.Flips(4, 0.01)
	outcome, _ := Midpoint.Recover(context.Background(), "1011", 4, flips.Uint64(), 1, rand.NewPCG(1, 0))
	fmt.Println(Midpoint.Hide("1011").Probability(), flips, outcome.Read)
	// Output: 55/128 43404 1011
}

func TestReadBearsAnyErrorBelowTheMargin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		advice := Bits(rapid.StringMatching("[01]{1,80}").Draw(t, "advice"))
		for encoding, length := range map[Encoding]int{Midpoint: len(advice), Cantor: rapid.IntRange(1, len(advice)).Draw(t, "prefix")} {
			for _, part := range []int64{-999_999, 0, 999_999} {
				estimate := new(big.Rat).SetFrac(big.NewInt(part), new(big.Int).Mul(encoding.places(length), big.NewInt(8_000_000)))
				if read := encoding.Read(estimate.Add(estimate, encoding.Hide(advice).p), length); read != advice[:length] {
					t.Fatalf("%s read %s at %d", encoding, read, part)
				}
			}
		}
	})
}

// The chance of a wrong reading, summed over every count.
func TestThePromiseHoldsExactly(t *testing.T) {
	for _, encoding := range []Encoding{Midpoint, Cantor} {
		for _, advice := range []Bits{"0", "1", "00", "01", "10", "11"} {
			flips := modeltest.Must(encoding.Flips(len(advice), 0.1))(t).Int64()
			p, _ := encoding.Hide(advice).p.Float64()
			wrong := 0.0
			for ones := range flips + 1 {
				if encoding.Read(big.NewRat(ones, flips), len(advice)) != advice {
					wrong += distuv.Binomial{N: float64(flips), P: p}.Prob(float64(ones))
				}
			}
			if bound := encoding.Bound(len(advice), uint64(flips)); wrong > bound || bound > 0.1 || encoding.Bound(len(advice), uint64(flips-1)) <= 0.1 {
				t.Errorf("%s %s: wrong %v, bound %v", encoding, advice, wrong, bound)
			}
		}
	}
}

func TestOnlyPlainBinaryFails(t *testing.T) {
	for _, advice := range []Bits{"0", "00000000", "11111111", "10000000", "01111111", "1111111011101101"} {
		for encoding, allowed := range map[Encoding][2]int{Midpoint: {0, 10}, Cantor: {0, 10}, Plain: {420, 580}} {
			flips := modeltest.Must(encoding.Flips(len(advice), 0.01))(t).Uint64()
			outcome := modeltest.Must(encoding.Recover(t.Context(), advice, len(advice), flips, 1000, rand.NewPCG(1, 2)))(t)
			if outcome.Wrong < allowed[0] || outcome.Wrong > allowed[1] {
				t.Errorf("%s %s: %d wrong", encoding, advice, outcome.Wrong)
			}
		}
	}
}

func TestThePapersCountsGiveItsAdvice(t *testing.T) {
	for ones, text := range map[int64]string{65_621: "0x0055", 130_797: "0xfeed"} {
		if read := Plain.Read(big.NewRat(ones, 1<<18), 16); read != modeltest.Must(Parse(text))(t) {
			t.Errorf("%s: read %s", text, read)
		}
	}
	for _, text := range []string{"", "0x", "102", "-1", "0x-1", "0b", "0b0x1", strings.Repeat("1", MostBits+1)} {
		if _, err := Parse(text); err == nil {
			t.Errorf("accepted %q", text)
		}
	}
}

func TestRelativeChanceIsTheRatioOfBinomials(t *testing.T) {
	const half = OneByOne / 2
	exact := big.NewFloat(1).SetPrec(200)
	for distance := range uint64(2000) {
		want, _ := exact.Float64()
		if got := relativeChance(half, distance); math.Abs(got-want)*math.Exp2(float64(distance/183)) > 1e-14 {
			t.Fatalf("at %d: %v, want %v", distance, got, want)
		}
		exact.Mul(exact, big.NewFloat(float64(half-distance))).Quo(exact, big.NewFloat(float64(half+distance+1)))
	}
}

// A Kolmogorov-Smirnov test, against the normal law where the binomial is too close to it to tell.
func TestCountsAreBinomial(t *testing.T) {
	const draws = 10_000
	coin, fair := newCoin(big.NewRat(1, 3)), rand.NewPCG(3, 4)
	for _, flips := range []uint64{1, 63, 200, OneByOne + 1, 1e12, math.MaxUint64} {
		n := float64(flips)
		normal := distuv.Normal{Mu: n / 3, Sigma: math.Sqrt(2 * n / 9)}
		cumulative := normal.CDF
		if flips < 1e6 {
			cumulative = distuv.Binomial{N: n, P: 1.0 / 3}.CDF
		}
		counts := make([]float64, draws)
		for i := range counts {
			counts[i] = float64(coin.Count(flips, fair))
		}
		for z := -3.0; z <= 3; z += 0.25 {
			limit, below := math.Floor(normal.Mu+z*normal.Sigma), 0.0
			for _, count := range counts {
				if count <= limit {
					below++
				}
			}
			if math.Abs(below/draws-cumulative(limit)) > 0.02 {
				t.Errorf("%d flips: %v of the counts are at most %v, want %v", flips, below/draws, limit, cumulative(limit))
			}
		}
	}
}

func TestTheSimulatorDiffersAsOftenAsItShould(t *testing.T) {
	simulator := modeltest.Must(newCoin(big.NewRat(1, 3)).Simulator(100, 0.1))(t)
	if simulator.Advice != "0101010101" || simulator.Bound().Cmp(big.NewRat(100, 3072)) != 0 {
		t.Fatalf("advice %s, bound %v", simulator.Advice, simulator.Bound())
	}
	total := modeltest.Must(simulator.Compare(t.Context(), 10_000, rand.NewPCG(5, 6)))(t)
	if total.Different < 250 || total.Different > 390 || math.Abs(float64(total.Ones)-333_008) > 2000 || math.Abs(float64(total.FairFlips)-1_998_047) > 6000 {
		t.Errorf("got %+v", total)
	}
}

func TestBudgetIteratesTheLogarithm(t *testing.T) {
	levels := modeltest.Must(Budget(big.NewInt(65_536), 0.01))(t)
	if got := fmt.Sprint(levels[1:]); levels[0].Bits != 16 || got != "[{2 4 1112393} {3 2 13734} {4 1 1526}]" {
		t.Errorf("got %v", levels)
	}
}

func BenchmarkCount(b *testing.B) {
	coin, fair := newCoin(big.NewRat(1, 3)), rand.NewPCG(1, 2)
	for b.Loop() {
		coin.Count(math.MaxUint64, fair)
	}
}

func TestBitsMayBeGrouped(t *testing.T) {
	for _, text := range []string{"0000 1011", "0b0000_1011", " 0X0B\r\n"} {
		if bits, err := Parse(text); bits != "00001011" {
			t.Errorf("%q is read as %q, %v", text, bits, err)
		}
	}
}

// FuzzParse checks that advice is bits, which read as themselves.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"1011", "0xfeed", "0b10_01"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if bits, err := Parse(text); err == nil {
			if back, err := Parse(string(bits)); back != bits || strings.Trim(string(bits), "01") != "" {
				t.Fatalf("%q is read as %q, and then as %q, %v", text, bits, back, err)
			}
		}
	})
}
