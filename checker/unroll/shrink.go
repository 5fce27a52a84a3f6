package unroll

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/query"
)

// shrinkWork bounds the shrinking of a witness, which holds back the answer.
const shrinkWork = 1000 * millisecond

// report gives the search a witness, after dropping the letters and clearing the bits that it can.
func (h *hunter) report(ctx context.Context, witness automata.Lasso, ruling query.Ruling) {
	end := h.work + shrinkWork
	shrinking := func() bool { return h.work < end && ctx.Err() == nil }
	ruling.Decisions = slices.Clone(ruling.Decisions)
	accept := func(letters automata.Word, prefix int) bool {
		if prefix >= len(letters) || !shrinking() {
			return false
		}
		lasso := automata.Lasso{Prefix: letters[:prefix], Cycle: letters[prefix:]}.Shortest()
		verdict := h.rule(ctx, lasso, huntEffort)
		if verdict.Outcome == query.Witness {
			witness, ruling.Decisions = lasso, slices.Clone(verdict.Decisions)
		}
		return verdict.Outcome == query.Witness
	}
	letters := func() automata.Word { return slices.Concat(witness.Prefix, witness.Cycle) }
	for before := 0; before != witness.Size() && shrinking(); {
		before = witness.Size()
		for length := before - 1; length > 0; length = min(length-1, length*3/4) {
			for from := 0; from+length <= witness.Size() && shrinking(); {
				rest, prefix := slices.Delete(letters(), from, from+length), len(witness.Prefix)
				prefix -= min(max(prefix-from, 0), length)
				if !accept(rest, min(prefix, max(len(rest)-1, 0))) && (prefix == 0 || !accept(rest, 0)) {
					from += (length + 3) / 4
				}
			}
		}
	}
	for t := 0; t < witness.Size() && shrinking(); t++ {
		for input := 0; input < len(h.Inputs) && t < witness.Size(); input++ {
			if cleared := letters(); cleared[t].Has(input) {
				cleared[t] = cleared[t][:input] + "0" + cleared[t][input+1:]
				accept(cleared, len(witness.Prefix))
			}
		}
	}
	h.shared.Report(ctx, HuntMethod, witness, ruling)
}
