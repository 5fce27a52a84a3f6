package main

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// readDecimals makes the numeric flags of a command, and of those below it, read numbers as people
// write them. Package pflag reads Go's literals, in which 010 is eight.
func readDecimals(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.Type() {
		case "int", "uint", "uint64":
			flag.Value = wholeFlag{flag.Value}
		case "float64":
			flag.Value = realFlag{flag.Value}
		}
	})
	for _, below := range command.Commands() {
		readDecimals(below)
	}
}

// plainNumber replaces the minus sign of typeset text, and drops the spaces around a number.
func plainNumber(text string) string { return strings.Replace(strings.TrimSpace(text), "−", "-", 1) }

// wholeFlag takes 1000000, 1_000_000 and 1e6.
type wholeFlag struct{ pflag.Value }

func (f wholeFlag) Set(text string) error {
	parts := regexp.MustCompile(`^(?:\+|(-))?0*(\d+)(?:[eE]\+?(\d+))?$`).FindStringSubmatch(strings.ReplaceAll(plainNumber(text), "_", ""))
	if parts == nil {
		return errors.New("expected a whole number without commas or points, such as 20000 or 2e4")
	}
	if parts[1] != "" && f.Type() != "int" {
		return errors.New("it cannot be negative")
	}
	zeros, _ := strconv.Atoi(parts[3]) // 0 if absent, and the highest int if too long
	if f.Value.Set(parts[1]+parts[2]+strings.Repeat("0", min(zeros, 20))) != nil {
		return errors.New("the number is too large")
	}
	return nil
}

// realFlag takes only finite numbers.
type realFlag struct{ pflag.Value }

func (f realFlag) Set(text string) error {
	if value, err := strconv.ParseFloat(plainNumber(text), 64); err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return errors.New("expected a finite number with a decimal point, such as 0.25 or 1e-3")
	}
	return f.Value.Set(plainNumber(text))
}

// ifGiven returns a flag's value, or nil if it was left out. It is for flags of which 0 is a real value.
func ifGiven(command *cobra.Command, flag string, value int) *int {
	if !command.Flags().Changed(flag) {
		return nil
	}
	return &value
}
