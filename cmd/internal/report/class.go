package report

import (
	"strings"

	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/wagner"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/cmd/internal/display"
)

// Class is a language's place in the Borel and Wagner hierarchies. Unless it is Exact, it is an upper bound.
type Class struct {
	Class  wagner.Class `json:"class"`
	Exact  bool         `json:"exact"`
	Chain  int          `json:"chain,omitempty"`
	Degree string       `json:"degree,omitempty"`
	Side   wagner.Side  `json:"side,omitempty"`
	Inputs []string     `json:"inputs,omitempty"`
	// Cycles is a longest chain, innermost first.
	Cycles  []Cycle `json:"cycles,omitempty"`
	Trees   []Tree  `json:"trees,omitempty"`
	Message string  `json:"message,omitempty"`
}

// Cycle is a set of states that can recur, shown by a stream that ends in it.
type Cycle struct {
	Witness string `json:"witness"`
	Accepts bool   `json:"accepts"`
}

// Tree is some chains, each reachable from the one before, and the trees that the last can reach.
type Tree struct {
	Chains   [][]Cycle `json:"chains"`
	Branches []Tree    `json:"branches,omitempty"`
}

// deepestBranch bounds the trees that are shown: they share branches, so in full they double with each level.
const deepestBranch = 4

// OfClass spells the streams in the letters of the alphabet, if there is one.
func OfClass(c *checker.Classification, alphabet automata.OneHot) Class {
	r := Class{Class: c.Class, Exact: c.Exact, Inputs: c.Inputs, Message: c.Obstacle}
	if !c.Exact {
		return r
	}
	chainOf := func(chain wagner.Chain) (cycles []Cycle) {
		for _, cycle := range chain {
			cycles = append(cycles, Cycle{alphabet.Format(cycle.Lasso, c.Inputs), cycle.Accepts})
		}
		return cycles
	}
	var treesOf func(trees []*wagner.Tree, depth int) []Tree
	treesOf = func(trees []*wagner.Tree, depth int) (reports []Tree) {
		for i := 0; i < len(trees) && depth <= deepestBranch; i++ {
			tree := Tree{Branches: treesOf(trees[i].Branches, depth+1)}
			for _, chain := range trees[i].Chains {
				tree.Chains = append(tree.Chains, chainOf(chain))
			}
			reports = append(reports, tree)
		}
		return reports
	}
	r.Chain, r.Degree, r.Side = c.Place.Chain, c.Place.Degree.String(), c.Place.Side
	r.Cycles, r.Trees = chainOf(c.Place.Longest), treesOf(c.Place.Trees, 0)
	return r
}

// Meaning says what the class is, in a few words.
func (r Class) Meaning() string {
	return map[wagner.Class]string{
		wagner.Clopen: "a finite prefix settles every stream", wagner.Open: "a finite prefix settles each accepted stream",
		wagner.Closed: "a finite prefix settles each rejected stream", wagner.Delta2: "both Π₂⁰ and Σ₂⁰",
		wagner.Pi2: "Π₂⁰: something good happens infinitely often", wagner.Sigma2: "Σ₂⁰: something bad happens finitely often",
		wagner.BooleanPi2: "a Boolean combination of Π₂⁰ sets",
	}[r.Class]
}

func (r Class) Print(out *display.Printer) {
	meaning := r.Meaning()
	if !r.Exact {
		out.Field("class", "at most %s (%s)", r.Class, meaning)
		out.Printf("That is a bound, read off the acceptance condition, because %s.\n", r.Message)
		return
	}
	out.Field("class", "%s (%s)", r.Class, meaning)
	out.Field("longest chain", "%s", display.Count(r.Chain, "cycle"))
	out.Field("Wagner degree", "%s", r.Degree)
	out.Field("side", "%s", r.Side)
	out.Printf("\nWhy it is no simpler. Each cycle is shown by a stream that ends in it (inputs: %s),\n", display.Printable(display.Listed(r.Inputs)))
	out.Printf("and each chain can be reached from the one above it.\n")
	for _, tree := range r.Trees {
		tree.print(out, "")
	}
}

func (t Tree) print(out *display.Printer, indent string) {
	for i, chain := range t.Chains {
		for j, cycle := range chain {
			lead := "  around it"
			if i == 0 && j == 0 {
				lead = "from"
			} else if j == 0 {
				lead = "then"
			}
			verdict := display.Either(cycle.Accepts, "accepted", "rejected")
			out.Printf("  %s%-11s  %s  %s\n", indent, lead, verdict, display.Printable(cycle.Witness))
		}
	}
	for _, branch := range t.Branches {
		branch.print(out, indent+strings.Repeat(" ", 4))
	}
}
