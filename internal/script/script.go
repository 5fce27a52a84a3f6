// Package script runs the Starlark functions that model files hold.
//
// A script cannot load modules, print, or reach files, the network or the clock, and its globals are
// frozen once it is read. So a call depends on its arguments alone, and calls may be concurrent. Each
// is limited in steps, depth and the size of what one step builds, by counts that are the same on every
// run. It stops within a step of the end of its context, which is how its memory as a whole is bounded.
package script

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/omeganet/omeganet/internal/yamldoc"
)

// maxSteps is how many Starlark instructions one call may take.
const maxSteps = 10_000_000

// maxText is how many bytes a script may have, and maxNumber a number that it returns.
const maxText, maxNumber = 256 << 10, 1 << 20

// Function is a function that a script defines.
type Function struct {
	// Source is the whole script.
	Source   string
	name     string
	callable *starlark.Function
	// place puts a fault at a line of the script, or at the script as a whole for line 0.
	place func(line int, cause error) error
}

// Decode reads a script that must define the function name(parameters...). On a fault, which it records
// in the node's document, it returns nil.
func Decode(ctx context.Context, node yamldoc.Node, name string, parameters ...string) *Function {
	f := &Function{Source: node.Text("a script that starts with " + heading(name, parameters)), name: name, place: node.ErrorIn}
	if node.Err() == nil {
		node.Adopt(f.compile(ctx, parameters))
	}
	if node.Err() != nil {
		return nil
	}
	return f
}

func heading(name string, parameters []string) string {
	return fmt.Sprintf("`def %s(%s):`", name, strings.Join(parameters, ", "))
}

func (f *Function) compile(ctx context.Context, parameters []string) error {
	const doing = "the script"
	if len(f.Source) > maxText {
		return f.place(0, fmt.Errorf("the script is longer than the limit of %d KiB", maxText>>10))
	}
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse("script", f.Source, 0)
	if err != nil {
		return f.explain(doing, err)
	}
	insertGuards(file)
	guards := guards()
	program, err := starlark.FileProgram(file, guards.Has)
	if err != nil {
		return f.explain(doing, err)
	}
	if program.NumLoads() > 0 {
		_, position := program.Load(0)
		return f.place(int(position.Line), errors.New("a script cannot load other files"))
	}
	var globals starlark.StringDict
	if err := limited(ctx, func(thread *starlark.Thread) (err error) {
		globals, err = program.Init(thread, guards)
		return err
	}); err != nil {
		return f.explain(doing, err)
	}
	for _, global := range globals {
		if _, isTuple := global.(starlark.Tuple); isTuple && sizeOf(global, 0) > maxValue { // Freeze visits shared tuples again and again
			return f.place(0, fmt.Errorf("in %s: %w", doing, errMemory))
		}
	}
	globals.Freeze()
	f.callable, _ = globals[f.name].(*starlark.Function)
	if f.callable == nil || f.callable.NumParams() < len(parameters) {
		return f.place(0, fmt.Errorf("the script must define %s", heading(f.name, parameters)))
	}
	return nil
}

// limited runs work on a fresh thread. If a limit or the context stops it, that is the cause.
func limited(ctx context.Context, work func(*starlark.Thread) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(maxSteps)
	thread.SetLocal(budgetKey, &budget{maxAllocated})
	defer context.AfterFunc(ctx, func() { thread.Cancel("interrupted") })()
	err := work(thread)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok && thread.ExecutionSteps() >= maxSteps {
		failure.Msg = fmt.Sprintf("it did not finish within the limit of %d steps; does it loop forever?", maxSteps)
	}
	return err
}

// explain gives Starlark's error a line. The end of a context passes through as it is.
func (f *Function) explain(doing string, err error) error {
	var position syntax.Position
	var message string
	switch err := err.(type) {
	case syntax.Error:
		position, message = err.Pos, err.Msg
	case resolve.ErrorList:
		position, message = err[0].Pos, err[0].Msg
	case *starlark.EvalError:
		message = err.Msg
		for _, frame := range err.CallStack {
			if frame.Pos.Line > 0 {
				position = frame.Pos
			}
		}
	default:
		return err
	}
	return f.place(int(position.Line), fmt.Errorf("in %s: %.300s", doing, message))
}

// Argument is a value to call a function with.
type Argument = starlark.Value

// Int returns a whole number as an argument.
func Int(n int) Argument { return starlark.MakeInt(n) }

// String returns a text as an argument.
func String(text string) Argument { return starlark.String(text) }

// Result is what a call returned.
type Result struct {
	function  *Function
	arguments starlark.Tuple
	value     starlark.Value
}

// Call calls the function. An error names the call and the line of the model's file.
func (f *Function) Call(ctx context.Context, arguments ...Argument) (Result, error) {
	result := Result{function: f, arguments: arguments}
	if err := limited(ctx, func(thread *starlark.Thread) (err error) {
		result.value, err = starlark.Call(thread, f.callable, arguments, nil)
		return err
	}); err != nil {
		return result, f.explain(result.call(), err)
	}
	return result, nil
}

func (r Result) call() string {
	shown := make([]string, len(r.arguments))
	for i, argument := range r.arguments {
		shown[i] = argument.String()
		if len(shown[i]) > 40 {
			shown[i] = shown[i][:40] + "..."
		}
	}
	return fmt.Sprintf("%s(%s)", r.function.name, strings.Join(shown, ", "))
}

// Errorf returns a fault in the result, with the call and the line of the function.
func (r Result) Errorf(format string, args ...any) error {
	return r.function.place(int(r.function.callable.Position().Line), fmt.Errorf("in %s: %w", r.call(), fmt.Errorf(format, args...)))
}

func (r Result) mismatch(wanted string) error {
	return r.Errorf("expected %s, but it returned a value of type %s", wanted, r.value.Type())
}

// IsNone reports whether the function returned None.
func (r Result) IsNone() bool { return r.value == starlark.None }

// Text returns a string. The noun says what was expected, as in "a string of bits".
func (r Result) Text(noun string) (string, error) {
	text, ok := r.value.(starlark.String)
	if !ok {
		return "", r.mismatch(noun)
	}
	return string(text), nil
}

// Bool returns True or False. It also takes 1 and 0.
func (r Result) Bool() (bool, error) {
	number, err := starlark.AsInt32(r.value)
	isBit := err == nil && (number == 0 || number == 1)
	if isBit || r.value.Type() == "bool" {
		return bool(r.value.Truth()), nil
	}
	return false, r.mismatch("True or False")
}

// Number returns the text of an exact number: a whole number, a Boolean as 0 or 1, or a string.
func (r Result) Number() (string, error) {
	if sizeOf(r.value, 0) > maxNumber {
		return "", r.Errorf("it returned more than the limit of %d MiB", maxNumber>>20)
	}
	switch value := r.value.(type) {
	case starlark.Int:
		return value.String(), nil
	case starlark.Bool:
		if value {
			return "1", nil
		}
		return "0", nil
	case starlark.Float:
		return "", r.Errorf(`it returned the float %v, and a weight must be exact. In a script 1/3 is a float; return the string "1/3"`, value)
	}
	return r.Text(`a whole number or a string such as "1/3"`)
}
