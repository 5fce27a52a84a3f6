package main

import (
	"strings"

	"github.com/omeganet/omeganet/cmd/internal/program"
)

// flagChoices lists the values of the flags whose help does not give them as a placeholder.
func flagChoices() program.Choices {
	return program.Choices{
		"translate --to":       strings.Join(targets, "|"),
		"translate --aiger":    strings.Join(aigerForms, "|"),
		"recognizer --weights": strings.Join(weightKinds, "|"),
		"import --activation":  "clamp|hardtanh|step",
		"train --activation":   "tanh|logsigmoid",
		"advice --encoding":    "midpoint|cantor|plain",
		"sweep --source":       "pseudo|system|FILE",
		"--decimal":            "point|comma",
	}
}
