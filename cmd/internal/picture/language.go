package picture

import (
	"context"
	"slices"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

const maxSetRows = 10

type languageSubject struct {
	sets   *language.Language
	stream automata.Lasso
}

func (languageSubject) enough() int { return 0 }

func (l languageSubject) record(ctx context.Context, p *panel, steps int) error {
	p.addStream(l.sets.Inputs, l.stream, upTo(steps))
	word := l.stream.Take(steps)
	for i, set := range l.sets.Sets[:min(len(l.sets.Sets), maxSetRows)] {
		passed, err := language.RowsPassed(ctx, set, word)
		if err != nil {
			return err
		}
		remark := display.Count(passed[steps], "row")
		if table, ok := set.(*language.Table); ok && slices.Contains(passed, len(table.Rows)) {
			remark = "all rows passed"
		}
		p.add("set", l.sets.Names[i], remark, countCurve(passed))
	}
	p.note("Each set counts the rows that the letters before t pass, and holds a stream that passes them all.")
	if len(l.sets.Sets) > 1 || l.sets.Formula.Op != automata.OpVar {
		p.note("The language is %s.", brief(l.sets.Formula.Format(l.sets.Names)))
	}
	if len(l.sets.Sets) > maxSetRows {
		p.note("Left out: %d of the %d sets.", len(l.sets.Sets)-maxSetRows, len(l.sets.Sets))
	}
	return nil
}
