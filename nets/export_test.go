package nets

import "context"

// Encloses reports whether the filtered run's present box or state holds that of a plain run.
func (f *Filtered) Encloses(run *Run) bool {
	if f.to == 0 {
		return f.exact.join().Equal(run)
	}
	return f.box.Contains(run.AppendBox(nil))
}

// ShrinksBalls is the test of the norm.
func (n *Network) ShrinksBalls(ctx context.Context) bool { return n.shrinksBalls(ctx) }
