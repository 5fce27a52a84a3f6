package picture

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/omeganet/omeganet/automata"
)

// visible spells out whatever would not show as itself on one line, which includes all that XML forbids.
func visible(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// shortened returns a visible text of at most that many characters.
func shortened(text string, most int) string {
	runes := []rune(visible(text))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return string(runes)
}

// wrapped breaks a visible text into lines that fit: between words, or else within one.
func wrapped(text string, fits func(line string) bool) (lines []string) {
	line := ""
	for word := range strings.FieldsSeq(visible(text)) {
		if line != "" && fits(line+" "+word) {
			line += " " + word
			continue
		}
		if line != "" {
			lines, line = append(lines, line), ""
		}
		if fits(word) {
			line = word
			continue
		}
		for _, r := range word {
			if line != "" && !fits(line+string(r)) {
				lines, line = append(lines, line), ""
			}
			line += string(r)
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// brief keeps a name or a formula from taking over a sentence.
func brief(text string) string { return shortened(text, 100) }

// conditionText writes a formula, or the rows of a Muller table. A state is given by the variables that are true in it.
func conditionText(condition automata.Condition, names []string, stateText func(automata.Marks) string) string {
	if condition.Table == nil {
		return brief(condition.Format(names))
	}
	var rows []string
	for _, row := range condition.TableStates() {
		var states []string
		for _, state := range row {
			states = append(states, stateText(state))
		}
		rows = append(rows, setOf(states))
	}
	return brief(cmp.Or(strings.Join(rows, " or "), "none"))
}

// setOf writes a set, or the first few of its members.
func setOf(members []string) string {
	text := ""
	for i, member := range members {
		if i > 0 && len(text)+len(member) > 64 {
			return "{" + text + "… " + strconv.Itoa(len(members)) + " in all}"
		}
		text += shortened(member, 40) + ", "
	}
	return "{" + strings.TrimSuffix(text, ", ") + "}"
}
