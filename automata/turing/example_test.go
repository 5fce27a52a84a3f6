package turing_test

import (
	"fmt"
	"log"

	"github.com/omeganet/omeganet/automata/turing"
)

// The busy beaver with two states halts after six steps.
func ExampleParseBeaver() {
	machine, err := turing.ParseBeaver("1RB1LB_1LA1RZ")
	if err != nil {
		log.Fatal(err)
	}
	run, steps := machine.Begin(), 0
	for run.Step("") != nil {
		steps++
	}
	fmt.Println(steps, machine.States[run.State].Name)
	// Output: 6 Z
}
