package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/textfile"
)

// onlyStream is the stream of a model without inputs, which need not be typed.
const onlyStream = "()"

var errNoStream = errors.New("no stream was given; name one, such as '01(10)', or a file with --from")

// eachLine calls read on each line of a file that holds more than a # comment, and puts the line's
// number in its error.
func eachLine(path string, read func(line string) error) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if strings.Trim(line, " \t\u00a0,;") == "" {
			continue
		}
		if err := read(line); err != nil {
			return fmt.Errorf("%s:%d: %w", textfile.Name(path), number, err)
		}
	}
	return nil
}

// alphabetFlag is the value of --alphabet.
type alphabetFlag struct{ letters *automata.OneHot }

func (f alphabetFlag) String() string { return strings.Join(*f.letters, ",") }

func (f alphabetFlag) Type() string { return "a,b,c" }

func (f alphabetFlag) Set(text string) (err error) {
	*f.letters, err = report.ParseAlphabet(text)
	return err
}

// readLassos checks the infinite streams that were typed, and then one from each line of a file. It returns
// their texts, which take a sixteenth of the room of their letters.
func (a *app) readLassos(typed []string, path string, inputs []string) (lassos []string, err error) {
	if len(typed) == 0 && path == "" && len(inputs) == 0 {
		typed = []string{onlyStream}
	}
	read := func(text string) error {
		lassos = append(lassos, text)
		_, _, err := report.ParseLasso(text, inputs, a.opener.Alphabet)
		return err
	}
	for _, text := range typed {
		if err := read(text); err != nil {
			return nil, err
		}
	}
	if path != "" {
		if err := eachLine(path, read); err != nil {
			return nil, err
		}
	}
	if len(lassos) == 0 {
		return nil, errNoStream
	}
	return lassos, nil
}

// readStream reads one stream, which is finite if its cycle is empty. It is typed, or it is all of a
// file that is named in its place or with --from.
func (a *app) readStream(typed []string, path string, inputs []string) (stream automata.Lasso, err error) {
	switch {
	case len(typed) > 0 && path != "":
		return stream, errors.New("give a stream or --from, not both")
	case path != "":
		return a.readStreamFile(path, inputs)
	case len(typed) == 0 && len(inputs) > 0:
		return stream, errNoStream
	case len(typed) == 0:
		typed = []string{onlyStream}
	}
	if stream, _, err = report.ParseStream(typed[0], inputs, a.opener.Alphabet); err != nil {
		if _, missing := os.Stat(typed[0]); missing == nil || typed[0] == textfile.Stdin {
			return a.readStreamFile(typed[0], inputs)
		}
	}
	return stream, err
}

// readStreamFile reads the finite part line by line, so that an error has its line. The cycle may
// span lines, so it is read at the end.
func (a *app) readStreamFile(path string, inputs []string) (stream automata.Lasso, err error) {
	var rest strings.Builder
	err = eachLine(path, func(line string) error {
		if rest.Len() > 0 || strings.ContainsAny(line, "({") {
			rest.WriteString(line + "\n")
			return nil
		}
		part, _, err := report.ParseStream(line, inputs, a.opener.Alphabet)
		if len(stream.Prefix)+len(part.Prefix) > automata.MaxLetters {
			return automata.ErrLongStream
		}
		stream.Prefix = append(stream.Prefix, part.Prefix...)
		return err
	})
	if err != nil {
		return stream, err
	}
	end, _, err := report.ParseStream(rest.String(), inputs, a.opener.Alphabet)
	return automata.Lasso{Prefix: append(stream.Prefix, end.Prefix...), Cycle: end.Cycle}, about(path, err)
}
