package orbit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/nets"
)

// maxKnownStates is how many Boolean states a record keeps from one use to the next.
const maxKnownStates = 1 << 12

// record collects the Boolean states of one period. A state may have outputs in doubt, and then
// says that at least one of the states that fit it recurs.
type record struct {
	condition *automata.Condition
	known     map[string]*state
	// seen holds the states whose stamp is the record's, and last is the one most recently added.
	seen  []*state
	last  *state
	stamp uint64

	outputs   []byte
	recurring automata.Marks
}

type state struct {
	bits    string
	doubted bool
	marks   automata.Marks // unless doubted
	stamp   uint64
}

func (r *record) reset() {
	if r.known == nil || len(r.known) > maxKnownStates {
		r.known = map[string]*state{}
	}
	r.seen, r.last = r.seen[:0], nil
	r.stamp++
}

func (r *record) addBox(stepper *nets.BoxStepper, box nets.Box) {
	r.outputs = stepper.AppendOutputs(r.outputs[:0], box)
	r.add(r.outputs)
}

func (r *record) add(outputs []byte) {
	if r.last != nil && r.last.bits == string(outputs) {
		return
	}
	s := r.known[string(outputs)]
	if s == nil {
		s = &state{bits: string(outputs), doubted: bytes.IndexByte(outputs, nets.Doubt) >= 0}
		r.known[s.bits] = s
		if !s.doubted {
			s.marks = r.condition.Marks(automata.Bits(s.bits))
		}
	}
	r.last = s
	if s.stamp != r.stamp {
		s.stamp, r.seen = r.stamp, append(r.seen, s)
	}
}

// decision judges the recorded states. If some are in doubt it has no attractor, and may be Unknown.
func (r *record) decision(method string) membership.Decision {
	states := make([]string, len(r.seen))
	doubted := false
	r.recurring = r.recurring[:0]
	for i, s := range r.seen {
		states[i], doubted = s.bits, doubted || s.doubted
		r.recurring.AddAll(s.marks)
	}
	if doubted {
		return membership.Decision{Verdict: verdictDespiteDoubt(r.condition, states), Method: method}
	}
	slices.Sort(states)
	return membership.Decision{Verdict: membership.VerdictOf(r.condition.Accepts(r.recurring)), Method: method, Attractor: states}
}

// constantVerdict returns the verdict that a condition gives whatever the outputs do, if it finds one.
func constantVerdict(condition *automata.Condition, outputs int) membership.Verdict {
	return verdictDespiteDoubt(condition, []string{strings.Repeat(string(nets.Doubt), outputs)})
}
