package automata

// NegationsInward returns the same formula with negations on variables only.
func (f Formula) NegationsInward() Formula { return f.inward(true) }

func (f Formula) inward(positive bool) Formula {
	switch f.Op {
	case OpVar:
		return Literal(f.Var, positive)
	case OpNot:
		return f.Args[0].inward(!positive)
	}
	args := make([]Formula, len(f.Args))
	for i, arg := range f.Args {
		args[i] = arg.inward(positive)
	}
	if (f.Op == OpAnd) == positive {
		return And(args...)
	}
	return Or(args...)
}

// Polarities returns the variables that stand under an even number of negations, and those under an odd
// number. Making a variable true can turn f true only if it is positive, and false only if it is negative.
func (f Formula) Polarities() (positive, negative Marks) {
	f.addPolarities(&positive, &negative)
	return positive, negative
}

func (f Formula) addPolarities(same, opposite *Marks) {
	switch f.Op {
	case OpVar:
		same.Add(f.Var)
	case OpNot:
		same, opposite = opposite, same
	}
	for _, arg := range f.Args {
		arg.addPolarities(same, opposite)
	}
}
