// Package answer turns the questions of the workbench's page into calls on the packages that the commands use.
//
// A question carries the whole text of its models, so nothing is kept from one to the next, and no file is read.
package answer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/examples"
)

// maxReply is about as many bytes as a page can take in without stalling.
const maxReply = 32 << 20

// question has the fields of all questions, as the user typed them.
type question struct {
	Model, Other string
	Stream       string
	// Streams is a witness, as each of the two models reads it.
	Streams            [2]string
	Steps, Seed, Bound string
	Claim, Inputs      string
	To                 string
	Bits, Ticks        string
	// Alphabet goes with every question, and alphabet is what it says.
	Alphabet string
	alphabet automata.OneHot
	// cautions gathers the models' notes and failing certificates.
	cautions []string
}

// reply has an Answer or a Fault.
type reply struct {
	Answer   json.RawMessage `json:"answer,omitempty"`
	Cautions []string        `json:"cautions,omitempty"`
	Fault    *fault          `json:"fault,omitempty"`
}

// fault is why there is no answer. Field names the model whose text is wrong, if one's is.
type fault struct {
	Field   string `json:"field,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (f *fault) Error() string { return f.Message }

type answerer func(*question, context.Context) ([]byte, error)

func inJSON[Answer any](find func(*question, context.Context) (Answer, error)) answerer {
	return func(q *question, ctx context.Context) ([]byte, error) {
		answer, err := find(q, ctx)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}
}

func answererOf(name string) answerer {
	return map[string]answerer{
		"describe": inJSON((*question).describe), "graph": inJSON((*question).graph),
		"accepts": inJSON((*question).accepts), "pattern": inJSON((*question).pattern), "run": inJSON((*question).run),
		"compare": inJSON((*question).compare), "replay": inJSON((*question).replay),
		"translate": inJSON((*question).translate), "together": inJSON((*question).together),
		"classify": inJSON((*question).classify), "cut": inJSON((*question).cut),
	}[name]
}

// Knows reports whether there is a question of that name.
func Knows(name string) bool { return answererOf(name) != nil }

// To returns the reply to a question; both are JSON.
func To(ctx context.Context, name string, body []byte) []byte {
	ctx, release := checker.WithinMemory(ctx)
	defer release()
	var q question
	answer, err := q.answer(ctx, name, body)
	result := reply{Answer: answer, Cautions: q.cautions}
	if err != nil && ctx.Err() != nil {
		result = reply{Fault: &fault{Message: checker.Stopped(ctx)}}
	} else if placed, ok := errors.AsType[*fault](err); ok {
		result = reply{Fault: placed}
	} else if err != nil {
		result = reply{Fault: &fault{Message: err.Error()}}
	}
	text, _ := json.Marshal(result) // its parts are strings, numbers and JSON
	return text
}

func (q *question) answer(ctx context.Context, name string, body []byte) ([]byte, error) {
	if !Knows(name) {
		return nil, fmt.Errorf("there is no question %q", name)
	}
	if err := json.Unmarshal(body, q); err != nil {
		return nil, fmt.Errorf("the question cannot be read: %w", err)
	}
	if strings.TrimSpace(q.Alphabet) != "" {
		var err error
		if q.alphabet, err = report.ParseAlphabet(q.Alphabet); err != nil {
			return nil, fmt.Errorf("in the alphabet: %w", err)
		}
	}
	answer, err := answererOf(name)(q, ctx)
	if len(answer) > maxReply {
		return nil, fmt.Errorf("the answer is larger than the limit of %d MiB; try fewer steps, or the omeganet command", maxReply>>20)
	}
	return answer, err
}

// number reads a field, which has its usual value if it was left empty.
func number(what, text string, usual, least, most int) (int, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("the %s must be a number from %d to %d", what, least, most)
	}
	return n, nil
}

// Example is a built-in model.
type Example struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Text    string `json:"text"`
}

// Examples lists the built-in models.
func Examples() (all []Example) {
	for _, name := range examples.Names() {
		text, _ := examples.Text(name) // it is listed
		all = append(all, Example{name, examples.Summary(text), text})
	}
	return all
}
