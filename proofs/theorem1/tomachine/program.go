package tomachine

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/omeganet/omeganet/checker/certificate/sweeps"
)

// program does arithmetic with weights of any size by sweeps whose weights are small.
type program struct {
	sweeps []sweeps.Sweep
	tapes  []string // in order of first use
	used   map[string]bool
	// topic begins the names of the next sweeps.
	topic string
	// size is an upper bound on the machine's size. Past MaxSize the program is left unfinished.
	size int
}

// product is a sweeps.Term with a weight of any size.
type product struct {
	weight *big.Int
	tape   string
	gate   sweeps.Gate
}

func times(weight *big.Int, tape string) product { return product{weight: weight, tape: tape} }

func (p *program) tooLarge() bool { return p.size > MaxSize }

func (p *program) use(tape string) {
	if p.used == nil {
		p.used = map[string]bool{}
	}
	if !p.used[tape] {
		p.used[tape] = true
		p.tapes = append(p.tapes, tape)
	}
}

// emit names a sweep and appends it. Only these names end in an underscore and a number, and the
// numbers differ, so no cell's name can make two states collide.
func (p *program) emit(sweep sweeps.Sweep) {
	sweep.State = fmt.Sprint(p.topic, "_", len(p.sweeps))
	p.use(sweep.To)
	p.sweeps = append(p.sweeps, sweep)
	p.size += mostRules(sweep)
}

// assign emits to := ⌊max(0, constant + the sum of the products) / divisor⌋. The positive and the
// negative products are totalled apart, so that only the last sweep subtracts.
func (p *program) assign(to string, products []product, constant *big.Int, divisor int) {
	plus, minus := p.horner(plusTape, products, 1), p.horner(minusTape, products, -1)
	if len(plus) == 2 && len(minus) > 0 {
		plus = p.total(plusTape, plus)
	}
	if len(minus) == 2 && len(plus) > 0 {
		minus = p.total(minusTape, minus)
	}
	for i := range minus {
		minus[i].Weight *= -1
	}
	p.emit(sweeps.Sweep{To: to, Terms: slices.Concat(plus, minus), Constant: constant, Divisor: divisor})
}

// horner returns at most two small terms that add up to the magnitude of the products of one sign.
// It takes the weights' bits from the top, so all products share the doublings. A sweep has a state
// for each unit of weight, so doubling past 4 inside one would cost more than another sweep does.
func (p *program) horner(scratch string, products []product, sign int) []sweeps.Term {
	var side []product
	bits := 0
	for _, each := range products {
		if each.weight.Sign() == sign {
			each.weight = new(big.Int).Abs(each.weight)
			side, bits = append(side, each), max(bits, each.weight.BitLen())
		}
	}
	var held []sweeps.Term
	for bit := bits - 1; bit >= 0 && !p.tooLarge(); bit-- {
		if totalWeight(held) > 2 {
			held = p.total(scratch, held)
		}
		for i := range held {
			held[i].Weight *= 2
		}
		for _, each := range side {
			if each.weight.Bit(bit) == 0 {
				continue
			}
			same := slices.IndexFunc(held, func(term sweeps.Term) bool { return term.Tape == each.tape && term.Gate == each.gate })
			if same >= 0 {
				held[same].Weight++
				continue
			}
			if len(held) == 2 {
				held = p.total(scratch, held)
			}
			held = append(held, sweeps.Term{Weight: 1, Tape: each.tape, Gate: each.gate})
		}
	}
	return held
}

// total adds positive terms up on a scratch tape, and returns the one term that replaces them.
func (p *program) total(scratch string, terms []sweeps.Term) []sweeps.Term {
	p.emit(sweeps.Sweep{To: scratch, Terms: terms, Constant: new(big.Int), Divisor: 1})
	return []sweeps.Term{{Weight: 1, Tape: scratch}}
}

func totalWeight(terms []sweeps.Term) int {
	total := 0
	for _, term := range terms {
		total += max(term.Weight, -term.Weight)
	}
	return total
}

// divide is assign with a divisor of any size, for a dividend that is known not to pass most.
//
// A sweep has a state for each remainder, so it divides by small factors only. With a large prime
// factor it multiplies by ⌈2^k/divisor⌉ and divides by 2^k instead (Granlund and Montgomery's
// method). If 2^k > most·divisor the excess is under 1/divisor, too little to change the floor.
func (p *program) divide(to string, products []product, constant, divisor, most *big.Int) {
	factors, complete := smallFactors(divisor)
	if !complete {
		p.assign(to, products, constant, 1)
		power := new(big.Int).Lsh(big.NewInt(1), uint(most.BitLen()+divisor.BitLen()))
		reciprocal := new(big.Int).Quo(power, divisor) // never exact, as the divisor has an odd factor
		products, constant = []product{times(reciprocal.Add(reciprocal, big.NewInt(1)), to)}, new(big.Int)
		factors, _ = smallFactors(power)
	}
	if len(factors) == 0 {
		factors = []int{1}
	}
	for _, factor := range factors {
		p.assign(to, products, constant, factor)
		products, constant = []product{times(big.NewInt(1), to)}, new(big.Int)
	}
}

// smallFactors returns factors of a positive number, and whether their product is all of it.
func smallFactors(number *big.Int) (factors []int, complete bool) {
	twos := int(number.TrailingZeroBits())
	factors = append(slices.Repeat([]int{4}, twos/2), slices.Repeat([]int{2}, twos%2)...)
	rest := new(big.Int).Rsh(number, uint(twos))
	for _, prime := range []int{3, 5, 7, 11, 13} {
		for {
			quotient, remainder := new(big.Int).QuoRem(rest, big.NewInt(int64(prime)), new(big.Int))
			if remainder.Sign() != 0 {
				break
			}
			rest, factors = quotient, append(factors, prime)
		}
	}
	return factors, rest.BitLen() == 1
}
