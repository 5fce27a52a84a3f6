package report

import (
	"context"
	"strconv"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Form is the part of Info that a table of marks has, for exercises that ask for a certain kind or size.
// What does not apply to a kind is empty.
type Form struct{ Kind, Notation, States, Cells, Deterministic, Acceptance string }

// FormOf describes a model.
func FormOf(ctx context.Context, model omeganet.Model) (Form, error) {
	info, err := Info(ctx, model, Unchecked)
	if err != nil {
		return Form{}, err
	}
	return info.form(), nil
}

func (r networkInfo) form() Form {
	return Form{Kind: r.Kind, Cells: strconv.Itoa(r.Cells), Acceptance: r.Acceptance}
}

func (r machineInfo) form() Form {
	return Form{Kind: r.Kind, States: strconv.Itoa(r.States), Deterministic: display.YesOrNo(r.Deterministic), Acceptance: r.Acceptance}
}

func (r automatonInfo) form() Form {
	return Form{Kind: r.Kind, Notation: r.Notation, States: strconv.Itoa(r.States), Deterministic: display.YesOrNo(r.Deterministic), Acceptance: r.Acceptance}
}

func (r languageInfo) form() Form { return Form{Kind: r.Kind} }
