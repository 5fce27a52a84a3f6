package merge

import (
	"cmp"
	"encoding/binary"
	"slices"
)

type term struct {
	variable int
	weight   number
}

// form is an affine function of variables, which increase. No weight is 0.
type form struct {
	terms []term
	bias  number
}

// collected returns the form of terms that may come in any order and repeat. It reuses their storage.
func collected(terms []term, bias number) form {
	slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.variable, b.variable) })
	merged := terms[:0]
	for _, next := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].variable == next.variable {
			merged[last].weight = merged[last].weight.plus(next.weight)
		} else {
			merged = append(merged, next)
		}
	}
	return form{slices.DeleteFunc(merged, func(t term) bool { return t.weight.isZero() }), bias}
}

// literalForm returns the variable, or 1 minus it.
func literalForm(variable int, mirrored bool) form {
	if mirrored {
		return form{[]term{{variable, whole(-1)}}, whole(1)}
	}
	return form{terms: []term{{variable, whole(1)}}}
}

// rescale replaces f by factor·f + offset, in place. The factor is not 0.
func (f *form) rescale(factor, offset number) {
	if factor != whole(1) {
		for i := range f.terms {
			f.terms[i].weight = f.terms[i].weight.times(factor)
		}
	}
	f.bias = f.bias.times(factor).plus(offset)
}

func (f form) appendKey(key []byte) []byte {
	key = f.bias.appendKey(key)
	for _, t := range f.terms {
		key = t.weight.appendKey(binary.AppendUvarint(key, uint64(t.variable)))
	}
	return key
}

// domain holds all values of a variable: they lie in [low, high] and, unless step is 0, are whole
// multiples of step.
type domain struct {
	low, high, step number
	// isBit marks an input, a Boolean response or a binary class. The successor of such a class is a bit too.
	isBit bool
}

func bit() domain { return domain{high: whole(1), step: whole(1), isBit: true} }

func (d domain) equal(other domain) bool {
	return d.isBit == other.isBit && d.low.minus(other.low).isZero() && d.high.minus(other.high).isZero() && d.step.minus(other.step).isZero()
}

// meet returns a domain for a variable that lies in both.
func (d domain) meet(other domain) domain {
	d.low, d.high, d.step = greater(d.low, other.low), lesser(d.high, other.high), greater(d.step, other.step)
	return d
}
