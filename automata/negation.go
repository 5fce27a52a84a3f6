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
