package sweeps

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/big"
	"slices"
)

// unknown names a natural number that may depend on the time and the letter.
type unknown struct {
	kind  unknownKind
	index int
}

type unknownKind uint8

const (
	theOne       unknownKind = iota
	theScale                 // before the step
	cellNumber               // on the tape of cell index, before the step
	scaleIfInput             // the scale if input index is 1, and otherwise 0
	scaleIfCell              // likewise for the Boolean cell index
	clamped                  // max(0, a form)
	floored                  // a quotient
)

func (u unknown) code() uint64 { return uint64(u.index)<<8 | uint64(u.kind) }

// form is a sum of unknowns with whole coefficients, none of them 0. Equal forms have equal values.
// No two forms share a coefficient, so they are changed in place.
type form map[unknown]*big.Int

func single(kind unknownKind, index int) form { return form{{kind, index}: big.NewInt(1)} }

func (f form) equal(g form) bool {
	return maps.EqualFunc(f, g, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
}

// multipleOf returns the unknown and the coefficient of a form that has one term, and else nil.
func (f form) multipleOf() (unknown, *big.Int) {
	if len(f) == 1 {
		for u, coefficient := range f {
			return u, coefficient
		}
	}
	return unknown{}, nil
}

// alone returns the unknown that is the whole form, if it is of that kind.
func (f form) alone(kind unknownKind) (index int, ok bool) {
	u, coefficient := f.multipleOf()
	return u.index, coefficient != nil && u.kind == kind && isOne(coefficient)
}

func isOne(number *big.Int) bool { return number.Sign() > 0 && number.BitLen() == 1 }

// quotient is ⌊dividend/divisor⌋.
type quotient struct {
	dividend form
	divisor  *big.Int
}

// maxWords limits the storage that the forms of one step may ask for, in all.
const maxWords = 1 << 27

// algebra makes forms, and knows what its clamped and floored unknowns stand for.
type algebra struct {
	clamps       map[string]int
	quotients    []quotient
	words, limit int // of storage: asked for so far, and allowed
}

// add adds factor times g to f, which is another form. Past the limit it leaves f unfinished.
func (a *algebra) add(f form, factor *big.Int, g form) {
	for u, coefficient := range g {
		if a.words > a.limit {
			return
		}
		term := new(big.Int).Mul(factor, coefficient)
		if old, present := f[u]; present {
			term.Add(term, old)
		} else {
			a.words += 16 + len(term.Bits())
		}
		f[u] = term
		if term.Sign() == 0 {
			delete(f, u)
		}
	}
}

func (a *algebra) times(factor *big.Int, g form) form {
	f := form{}
	a.add(f, factor, g)
	return f
}

// clamp returns max(0, f), with no negative coefficient. It takes f over.
func (a *algebra) clamp(f form) form {
	negative := false
	for _, coefficient := range f {
		negative = negative || coefficient.Sign() < 0
	}
	if !negative {
		return f
	}
	var key []byte
	for _, u := range slices.SortedFunc(maps.Keys(f), func(u, v unknown) int { return cmp.Compare(u.code(), v.code()) }) {
		key = append(f[u].Append(binary.AppendUvarint(key, u.code()), 16), ';')
	}
	index, known := a.clamps[string(key)]
	if !known {
		index = len(a.clamps)
		a.clamps[string(key)] = index
	}
	return single(clamped, index)
}

// monus returns max(0, f − factor·g). It takes f over.
func (a *algebra) monus(f form, factor *big.Int, g form) form {
	a.add(f, new(big.Int).Neg(factor), g)
	return a.clamp(f)
}

// floor returns ⌊f/divisor⌋ for a form with no negative coefficient. It takes f over.
func (a *algebra) floor(f form, divisor int) form {
	if divisor == 1 {
		return f
	}
	q := quotient{f, big.NewInt(int64(divisor))}
	if index, nested := f.alone(floored); nested {
		q.dividend = a.quotients[index].dividend
		q.divisor.Mul(q.divisor, a.quotients[index].divisor)
	}
	a.words += len(q.divisor.Bits())
	a.quotients = append(a.quotients, q)
	return single(floored, len(a.quotients)-1)
}

// isQuotient reports whether q is ⌊w/divisor⌋ whenever 0 ≤ w ≤ most. It accepts ⌊α·w/β⌋ if the
// excess e = α·divisor − β is not negative and e·most < β. Then α·w/β is at least w/divisor and
// passes it by less than 1/divisor, so no whole number lies above the one and within the other.
func (a *algebra) isQuotient(q quotient, w form, divisor, most *big.Int) bool {
	for u, coefficient := range w { // any term gives α, as the whole forms are compared
		if q.dividend[u] == nil {
			return false
		}
		alpha := new(big.Int).Quo(q.dividend[u], coefficient)
		excess := new(big.Int).Mul(alpha, divisor)
		excess.Sub(excess, q.divisor)
		return q.dividend.equal(a.times(alpha, w)) && excess.Sign() >= 0 && excess.Mul(excess, most).Cmp(q.divisor) < 0
	}
	return len(q.dividend) == 0
}
