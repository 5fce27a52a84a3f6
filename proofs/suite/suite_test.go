package suite

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata/bdd"
	"github.com/omeganet/omeganet/checker/certificate/sweeps"
	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/randmodel"
)

func TestEveryStatementHoldsOnRandomModels(t *testing.T) {
	instances := Instances{Lemma2: omeganet.Lemma2}
	instances.AddRandom(7, 4)
	rows := modeltest.Must(Check(t.Context(), &instances, 7))(t)
	for _, row := range rows {
		if row.Failure != nil || row.Instances < 4 {
			t.Errorf("%+v", row)
		}
	}
	if len(rows) < len(statements(&instances)) {
		t.Errorf("only %d rows", len(rows))
	}
}

func TestARowReportsItsFirstFailureAndSkipsTheInconclusive(t *testing.T) {
	outcomes := []instance[error]{{"a", nil}, {"b", errInconclusive}, {"c", errors.New("wrong")}, {"d", errors.New("wrong")}}
	row := forEach("claim", Proved, outcomes, func(_ context.Context, _ randmodel.Source, outcome error) error { return outcome }).check(t.Context(), 0)
	if row.Instances != 3 || row.Failure == nil || row.Failure.Error() != "c: wrong" {
		t.Errorf("got %+v", row)
	}
}

func TestACheckerPastItsLimitRefutesNothing(t *testing.T) {
	outcomes := []instance[error]{{"a", fmt.Errorf("a sweep: %w", sweeps.ErrTooLarge)}, {"b", bdd.ErrTooLarge}, {"c", nil}, {"d", errors.New("wrong")}}
	row := forEach("claim", Proved, outcomes, func(_ context.Context, _ randmodel.Source, outcome error) error { return unlessPastLimit(outcome) }).check(t.Context(), 0)
	if row.Instances != 2 || row.Failure == nil || row.Failure.Error() != "d: wrong" {
		t.Errorf("got %+v", row)
	}
}
