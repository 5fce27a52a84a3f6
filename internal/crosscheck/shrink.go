package crosscheck

import (
	"context"
	"slices"
	"time"

	"github.com/omeganet/omeganet/internal/randmodel"
)

// tape is a Source that records its draws. Without a fresh Source it replays a script, and then draws zeros.
type tape struct {
	fresh         randmodel.Source
	script, draws []int
}

func (t *tape) IntN(n int) (draw int) {
	if t.fresh != nil {
		draw = t.fresh.IntN(n)
	} else if len(t.draws) < len(t.script) {
		draw = min(t.script[len(t.draws)], n-1)
	}
	t.draws = append(t.draws, draw)
	return draw
}

// shrink looks for fewer and smaller draws that give a disagreement on the same topic. Smaller draws make
// simpler models of every kind, so no kind needs a shrinker of its own (MacIver and Donaldson, 2020).
func (c *Checker) shrink(ctx context.Context, draws []int, found *Disagreement) *Disagreement {
	const patience = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	before, tries := len(draws), 0
	improves := func(script []int) bool {
		if slices.Equal(script, draws) || tries >= c.shrinkTries || ctx.Err() != nil {
			return false
		}
		tries++
		replay := &tape{script: script}
		again := c.try(ctx, replay, Tally{})
		simpler := len(replay.draws) < len(draws) || len(replay.draws) == len(draws) && slices.Compare(replay.draws, draws) < 0
		if again == nil || again.Topic != found.Topic || !simpler {
			return false
		}
		draws, found = replay.draws, again
		return true
	}
	for progress := true; progress; {
		progress = false
		for span := len(draws); span > 0; span /= 2 {
			for start := 0; start < len(draws); start += span {
				end := min(start+span, len(draws))
				zeroed, lowered := slices.Clone(draws), slices.Clone(draws)
				clear(zeroed[start:end])
				lowered[start] = max(lowered[start]-1, 0)
				if improves(zeroed) || improves(slices.Concat(draws[:start], draws[end:])) || span == 1 && improves(lowered) {
					progress = true
				}
			}
		}
	}
	found.Draws = [2]int{before, len(draws)}
	return found
}
