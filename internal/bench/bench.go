// Package bench races omeganet against its peers on seeded workloads.
//
// Every contestant is a whole process, and all get the same question in the form that suits them best.
// A time counts only if the answers agree. The contestants of a case take turns, so that a change in the
// machine's load falls on all of them.
package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/omeganet/omeganet/internal/randmodel"
)

// Workload is a family of cases with one goal.
type Workload struct {
	Name string
	// Goal is how many times faster than the best peer omeganet should be.
	Goal float64
	// Mean applies the goal to the geometric mean of the cases, and not to each.
	Mean bool
	// Cases writes the inputs. It returns a MissingError if it needs a program to make them.
	Cases func(*Bench) ([]Case, error)
}

// Workloads returns all workloads, in the order of the report.
func Workloads() []Workload {
	return slices.Concat(automataWorkloads(), diffWorkloads(), runWorkloads())
}

// Case is one question.
type Case struct {
	Name string
	Ours Contestant
	// Peers may be empty, for a case that only shows how the time grows.
	Peers []Contestant
	// Limit, if not 0, lowers that of the Rules, for a case on which peers often find no answer.
	Limit time.Duration
}

// Contestant is one way to answer a case.
type Contestant struct {
	Name string
	// Command is the program and its arguments. It runs in the Bench's folder.
	Command []string
	// Answer turns what the process printed, and its exit code, into a text that is equal for equal
	// answers. An empty text is no answer.
	Answer func(output string, exit int) string
}

// Bench is where a workload makes its cases.
type Bench struct {
	Context context.Context
	// Omeganet is the path of the command.
	Omeganet string
	// Folder holds the inputs.
	Folder string
	Random randmodel.Source
	// Small asks for cases that take milliseconds, to test the benchmark itself.
	Small bool
}

// size returns the size of a case: full, or small in a test.
func (b *Bench) size(full, small int) int {
	if b.Small {
		return small
	}
	return full
}

// write saves an input in the folder, under a name by which commands can open it.
func (b *Bench) write(name, text string) error {
	return os.WriteFile(filepath.Join(b.Folder, name), []byte(text), 0o666)
}

// us returns omeganet as a contestant.
func (b *Bench) us(answer func(output string, exit int) string, args ...string) Contestant {
	return Contestant{"omeganet", append([]string{b.Omeganet, "--timeout=0"}, args...), answer}
}

// MissingError names a program that is not installed.
type MissingError struct{ Program string }

func (e MissingError) Error() string { return e.Program + " is not installed" }

// tool runs a program in the folder to make an input, and returns what it printed.
func (b *Bench) tool(program string, args ...string) (string, error) {
	if _, err := exec.LookPath(program); err != nil {
		return "", MissingError{program}
	}
	command := exec.CommandContext(b.Context, program, args...)
	command.Dir, command.Stderr = b.Folder, os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", program, err)
	}
	return string(output), nil
}

// ByExit returns an Answer that is answers[i] for exit code i.
func ByExit(answers ...string) func(string, int) string {
	return func(_ string, exit int) string {
		if exit < 0 || exit >= len(answers) {
			return ""
		}
		return answers[exit]
	}
}

// Timing is how one contestant did on a case.
type Timing struct {
	Name string
	// Time is the median of the runs, by the clock; or the limit, if the contestant gave no answer.
	Time time.Duration
	// Memory is the peak resident size of that run in bytes, or 0 where that cannot be measured.
	Memory int64
	Answer string
}
