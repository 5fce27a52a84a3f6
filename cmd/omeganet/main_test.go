package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/omeganet/omeganet/internal/modeltest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"omeganet": main}) }

// TestScripts runs testdata/scripts. There, "exits N COMMAND..." checks an exit code,
// "replace FILE OLD NEW COPY" writes a changed copy, and $CASES is the testdata folder.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: modeltest.Path("scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", modeltest.Path("."))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace},
	})
}

func replace(script *testscript.TestScript, _ bool, args []string) {
	text := script.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		script.Fatalf("%s does not hold %q", args[0], args[1])
	}
	script.Check(os.WriteFile(script.MkAbs(args[3]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

func exits(script *testscript.TestScript, _ bool, args []string) {
	code, err := 0, script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	script.Check(err)
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
	if code == exitError && script.ReadFile("stderr") != "" && script.ReadFile("stdout") != "" {
		script.Fatalf("an error came with standard output")
	}
}
