package analog

import (
	"context"
	"sync"

	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/nets/reals"
)

// schedule gives the values of the evolving weights. It is safe for concurrent use.
type schedule struct {
	*wiring
	scope scope
	mutex sync.Mutex
	known [][]bool // of each Code, so far
}

func newSchedule(w *wiring) *schedule {
	s := &schedule{wiring: w, scope: newScope(), known: make([][]bool, len(w.Weights))}
	for i := range w.Weights {
		if weight := &w.Weights[i]; !weight.Evolving {
			s.scope[weight.Name] = weight.real()
		}
	}
	return s
}

// bit returns the value at time t of a weight that has a Code.
func (s *schedule) bit(ctx context.Context, weight, t int) (bool, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if t >= len(s.known[weight]) {
		bits, err := s.Weights[weight].Code.Bits(ctx, t+t/8+16)
		if err != nil {
			return false, err
		}
		s.known[weight] = bits
	}
	return s.known[weight][t], nil
}

// at returns the value at time t of each weight that changes and is used.
func (s *schedule) at(ctx context.Context, t int) (values []reals.Number, err error) {
	values = make([]reals.Number, len(s.Weights))
	for _, index := range s.evolving {
		switch weight := &s.Weights[index]; {
		case weight.Script != nil:
			values[index], err = s.scope.call(ctx, weight.Script, t)
		case weight.Code != nil:
			var set bool
			if set, err = s.bit(ctx, index, t); set {
				values[index] = reals.Whole(1)
			}
		default:
			values[index] = weight.listed(t)
		}
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// call returns the value at time t of a weight that has a Script.
func (s scope) call(ctx context.Context, weight *script.Function, t int) (value reals.Number, err error) {
	result, err := weight.Call(ctx, script.Int(t))
	if err != nil {
		return value, err
	}
	text, err := result.Number()
	if err != nil {
		return value, err
	}
	if value, err = s.parse(ctx, text); err != nil {
		return value, result.Errorf("%w", err)
	}
	return value, nil
}
