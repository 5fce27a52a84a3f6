package answer

import (
	"time"

	"github.com/omeganet/omeganet/cmd/internal/picture"
)

// patience is short because the page asks for each verdict apart, with the whole time limit.
const patience = 250 * time.Millisecond

type figure struct {
	SVG     string          `json:"svg"`
	Columns picture.Columns `json:"columns"`
}

// drawWithin draws that many steps. If that is 0 the picture chooses, up to maxSteps.
func (q *question) drawWithin(steps int, draw func(picture.Options) (*picture.Figure, error)) (*figure, error) {
	drawn, err := draw(picture.Options{Steps: steps, Patience: patience, Alphabet: q.alphabet})
	if err != nil {
		return nil, err
	}
	if drawn.Steps() > maxSteps {
		return q.drawWithin(maxSteps, draw)
	}
	svg, err := drawn.SVG()
	return &figure{string(svg), drawn.Columns()}, err
}
