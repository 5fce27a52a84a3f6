package crosscheck

import (
	"github.com/omeganet/omeganet/checker/diff"
	"github.com/omeganet/omeganet/internal/crosscheck/specimen"
)

// Tally has a Count for each engine, translation, kind of model and sort of question.
type Tally map[Party]Count

// Party is one row of a Tally.
type Party struct {
	Group string `json:"group"`
	Name  string `json:"name"`
}

// The groups of parties.
const (
	engineGroup      = "engine"
	diffGroup        = "diff"
	translationGroup = "translation"
	kindGroup        = "kind"
	questionGroup    = "question"
)

// Count says how much of a run is evidence.
type Count struct {
	Asked int `json:"asked"`
	// Compared counts the sure answers that met a sure answer to the same question from another source.
	Compared int `json:"compared"`
	// Of those, Proofs spoke of all streams and Witnesses gave one. The rest are bounds, or are about one model.
	Proofs    int `json:"proofs"`
	Witnesses int `json:"witnesses"`
}

// emptyTally lists those who should take part, so that one who never does is seen.
func (c *Checker) emptyTally() Tally {
	tally := Tally{{engineGroup, byPosition}: {}, {questionGroup, confinedOutputs}: {}}
	for _, e := range c.engines {
		tally[Party{engineGroup, e.name}] = Count{}
	}
	for _, prover := range provers() {
		tally[Party{diffGroup, prover.Method}] = Count{}
	}
	for _, only := range diff.Searches() {
		tally[Party{diffGroup, searchName(only)}] = Count{}
	}
	for _, tr := range c.translations {
		tally[Party{translationGroup, tr.name}] = Count{}
	}
	for _, kind := range specimen.Kinds() {
		tally[Party{kindGroup, kind.Name}] = Count{}
	}
	return tally
}

// add counts one answer for each party to it.
func (t Tally) add(parties []Party, compared, proof, witness bool) {
	for _, party := range parties {
		count := t[party]
		count.Asked++
		if compared {
			count.Compared++
			if proof {
				count.Proofs++
			} else if witness {
				count.Witnesses++
			}
		}
		t[party] = count
	}
}
