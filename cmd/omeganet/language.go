package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker/language"
)

// maxLanguageSteps keeps a run of a language, which holds every letter and count, within memory.
const maxLanguageSteps = 1_000_000

type languageView struct{ *omeganet.Language }

func (v languageView) size() string { return "a language of " + count(len(v.Sets.Sets), "set") }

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

func (v languageView) info(ctx context.Context, _ string) (report, error) {
	l := v.Sets
	info := languageInfo{"language", orEmpty(l.Inputs), make([]setInfo, len(l.Sets)), l.Formula.Format(l.Names)}
	for i, name := range l.Names {
		switch set := l.Sets[i].(type) {
		case *language.Table:
			info.Sets[i] = setInfo{name, "table", count(len(set.Rows), "row")}
		case *language.Regular:
			info.Sets[i] = setInfo{name, "model", "a deterministic Büchi automaton of " + count(set.Buchi.Nodes(), "state")}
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

func (r languageInfo) print(a *app) {
	a.field("kind", "%s", r.Kind)
	a.field("inputs", "%s", printable(listed(r.Inputs)))
	for _, set := range r.Sets {
		a.field("set", "%s", printable(fmt.Sprintf("%s (%s: %s)", set.Name, set.Form, abridged(set.Summary))))
	}
	a.field("language", "%s", printable(abridged(r.Language)))
}

type languageRun struct {
	// Rows has, for each set, the rows that the first t letters pass.
	Rows     map[string][]int `json:"rows"`
	language *language.Language
	stream   automata.Lasso
	steps    int
}

func (v languageView) run(ctx context.Context, stream automata.Lasso, options runOptions) (report, error) {
	if options.steps > maxLanguageSteps {
		return nil, fmt.Errorf("a language is run for at most %d steps", maxLanguageSteps)
	}
	result, word := languageRun{map[string][]int{}, v.Sets, stream, options.steps}, stream.Take(options.steps)
	for i, set := range v.Sets.Sets {
		passed, err := language.RowsPassed(ctx, set, word)
		if err != nil {
			return nil, err
		}
		result.Rows[v.Sets.Names[i]] = passed
	}
	return result, nil
}

func (r languageRun) print(a *app) {
	l := r.language
	header := []string{"t", printable(strings.Join(l.Inputs, ","))}
	for _, name := range l.Names {
		header = append(header, printable(name))
	}
	a.table(header, r.steps+1, func(t int) []string {
		letter, _ := letterAt(r.stream, t)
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
	a.printf("each set's column counts the rows that the letters before t pass\n")
}
