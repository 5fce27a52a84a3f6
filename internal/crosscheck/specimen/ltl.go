package specimen

import (
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/internal/randmodel"
)

const ltlKind = "ltl"

// Property is a formula of LTL. An atom has no operands; its operator is its name, and bit is its place in a letter.
type Property struct {
	operator string
	operands []Property
	bit      int
}

// DrawProperty draws a formula over at least one name.
func DrawProperty(r randmodel.Source, names []string, depth int) Property {
	if depth == 0 || r.IntN(2*depth) == 0 {
		bit := r.IntN(len(names))
		return Property{operator: names[bit], bit: bit}
	}
	operand := DrawProperty(r, names, depth-1)
	if !randmodel.OneIn(r, 2) {
		return apply(pick(r, "!", "X", "F", "G"), operand)
	}
	return apply(pick(r, "&", "|", "U", "R", "W", "M", "->", "<->", "xor"), operand, DrawProperty(r, names, depth-1))
}

func apply(operator string, operands ...Property) Property {
	return Property{operator: operator, operands: operands}
}

func (p Property) String() string {
	switch len(p.operands) {
	case 0:
		return p.operator
	case 1:
		return "(" + p.operator + " " + p.operands[0].String() + ")"
	}
	return "(" + p.operands[0].String() + " " + p.operator + " " + p.operands[1].String() + ")"
}

// Specimen returns a formula over the inputs as a model, whose relatives are drawn from r.
func (p Property) Specimen(r randmodel.Source, width int) *Specimen {
	relative := func(change func(Property) Property) func() *Specimen {
		return func() *Specimen { return p.somewhere(r, change).Specimen(r, width) }
	}
	return &Specimen{
		Kind: ltlKind, Text: "ltl:" + p.String(), Judge: always(p.holds),
		Twin:   relative(Property.unfolded),
		Mutant: relative(func(Property) Property { return DrawProperty(r, randmodel.Names("u", width), 1) }),
	}
}

// somewhere changes one subformula.
func (p Property) somewhere(r randmodel.Source, change func(Property) Property) Property {
	if len(p.operands) == 0 || r.IntN(3) == 0 {
		return change(p)
	}
	p.operands = slices.Clone(p.operands)
	chosen := &p.operands[r.IntN(len(p.operands))]
	*chosen = chosen.somewhere(r, change)
	return p
}

// unfolded says the same in other words.
func (p Property) unfolded() Property {
	switch p.operator {
	case "F":
		return apply("|", p.operands[0], apply("X", p))
	case "G":
		return apply("&", p.operands[0], apply("X", p))
	case "U", "W":
		return apply("|", p.operands[1], apply("&", p.operands[0], apply("X", p)))
	case "R", "M":
		return apply("&", p.operands[1], apply("|", p.operands[0], apply("X", p)))
	}
	return apply("U", apply("G", p), p)
}

func (p Property) holds(lasso automata.Lasso) bool { return p.truth(lasso)[0] }

// truth gives the value at each position, as the least or greatest solution of the operator's equation.
func (p Property) truth(lasso automata.Lasso) []bool {
	var first, last []bool
	for i, operand := range p.operands {
		last = operand.truth(lasso)
		if i == 0 {
			first = last
		}
	}
	truth := slices.Repeat([]bool{p.operator == "G" || p.operator == "W" || p.operator == "R"}, lasso.Size())
	for range 2 { // the first pass backwards settles the start of the cycle
		for now := len(truth) - 1; now >= 0; now-- {
			switch next := lasso.After(now); p.operator {
			case "!":
				truth[now] = !first[now]
			case "&":
				truth[now] = first[now] && last[now]
			case "|":
				truth[now] = first[now] || last[now]
			case "->":
				truth[now] = !first[now] || last[now]
			case "<->":
				truth[now] = first[now] == last[now]
			case "xor":
				truth[now] = first[now] != last[now]
			case "X":
				truth[now] = first[next]
			case "F":
				truth[now] = first[now] || truth[next]
			case "G":
				truth[now] = first[now] && truth[next]
			case "U", "W":
				truth[now] = last[now] || first[now] && truth[next]
			case "R", "M":
				truth[now] = last[now] && (first[now] || truth[next])
			default:
				truth[now] = lasso.At(now).Has(p.bit)
			}
		}
	}
	return truth
}
