package report

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// maxLanguageSteps keeps a run of a language, which holds every letter and count, within memory.
const maxLanguageSteps = 1_000_000

type languageView struct{ *omeganet.Language }

func (v languageView) size() string { return "a language of " + display.Count(len(v.Sets.Sets), "set") }

type languageInfo struct {
	Kind     string    `json:"kind"`
	Inputs   []string  `json:"inputs"`
	Sets     []setInfo `json:"sets"`
	Language string    `json:"language"`
}

type setInfo struct {
	Name string `json:"name"`
	// Form is the key that gives the set in a file.
	Form    string `json:"form"`
	Summary string `json:"summary"`
}

func (v languageView) info(ctx context.Context, _ Standing) (Listing, error) {
	l := v.Sets
	info := languageInfo{"language", display.OrEmpty(l.Inputs), make([]setInfo, len(l.Sets)), l.Formula.Format(l.Names)}
	for i, name := range l.Names {
		switch set := l.Sets[i].(type) {
		case *language.Table:
			info.Sets[i] = setInfo{name, "table", display.Count(len(set.Rows), "row")}
		case *language.Regular:
			info.Sets[i] = setInfo{name, "model", "a deterministic Büchi automaton of " + display.Count(set.Buchi.Nodes(), "state")}
		case *language.Recurrence:
			info.Sets[i] = setInfo{name, "recurs", set.Atom.Format(set.System.Observables())}
		case *language.Family:
			info.Sets[i] = setInfo{name, "family", "a script"}
		case *language.Predicate:
			info.Sets[i] = setInfo{name, "often", "a script"}
		}
	}
	return info, ctx.Err()
}

func (r languageInfo) Print(out *display.Printer) { r.Fields().Print(out) }

func (r languageInfo) Fields() (fields display.Fields) {
	fields.Add("kind", "%s", r.Kind)
	fields.Add("inputs", "%s", display.Printable(display.Listed(r.Inputs)))
	for _, set := range r.Sets {
		fields.Add("set", "%s", display.Printable(fmt.Sprintf("%s (%s: %s)", set.Name, set.Form, display.Abridged(set.Summary))))
	}
	fields.Add("language", "%s", display.Printable(display.Abridged(r.Language)))
	return fields
}

// LanguageRun is how far a stream gets in each of a language's sets.
type LanguageRun struct {
	// Rows has, for each set, the rows that the first t letters pass.
	Rows     map[string][]int `json:"rows"`
	language *language.Language
	stream   automata.Lasso
	steps    int
}

func (v languageView) run(ctx context.Context, stream automata.Lasso, options RunOptions) (Report, error) {
	if options.Steps > maxLanguageSteps {
		return nil, fmt.Errorf("a language is run for at most %d steps", maxLanguageSteps)
	}
	result, word := LanguageRun{map[string][]int{}, v.Sets, stream, options.Steps}, stream.Take(options.Steps)
	for i, set := range v.Sets.Sets {
		passed, err := language.RowsPassed(ctx, set, word)
		if err != nil {
			return nil, err
		}
		result.Rows[v.Sets.Names[i]] = passed
	}
	return result, nil
}

func (r LanguageRun) Print(out *display.Printer) {
	l := r.language
	header := []string{"t", display.Printable(strings.Join(l.Inputs, ","))}
	for _, name := range l.Names {
		header = append(header, display.Printable(name))
	}
	out.Table(header, r.steps+1, func(t int) []string {
		letter, _ := LetterAt(r.stream, t)
		row := []string{strconv.Itoa(t), string(letter)}
		for i, name := range l.Names {
			passed := r.Rows[name][t]
			if table, ok := l.Sets[i].(*language.Table); ok && passed == len(table.Rows) {
				row = append(row, "all")
			} else {
				row = append(row, strconv.Itoa(passed))
			}
		}
		return row
	})
	out.Printf("each set's column counts the rows that the letters before t pass\n")
}
