package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/omeganet/omeganet/internal/modeltest"
)

const oldText = "old\n"

// writers has a command line for each way to write a file, which is its last word.
var writers = []string{
	"translate example:leaky --to machine -o out.yaml",
	"recognizer ltl:GFu -o out.yaml",
	"recognizer ltl:GFu --horizon 2000 --plot out.svg",
	"draw example:leaky -o out.dot",
	"run example:leaky (01) --plot out.svg",
	"equiv example:leaky example:leaky-8bit --plot out.png",
	"equiv example:leaky example:leaky-8bit --bound 3 --dimacs out.cnf",
	"equiv example:balance example:balance-stack --bound 2 --csv out.csv",
	"noise dither --trials 10 --samples 4 --csv out.csv",
	"noise dither --trials 10 --samples 4 --plot out.svg",
	"noise train logistic --epochs 1 --points 200 -o out.yaml",
}

// attempt is a command in a folder of its own, which is its temporary folder too.
type attempt struct {
	*exec.Cmd
	stderr strings.Builder
}

// prepare returns a command that sh starts after some lines of its own.
func prepare(t *testing.T, before, line string) *attempt {
	a := &attempt{Cmd: exec.Command("/bin/sh", append([]string{"-c", before + "\n" + `exec omeganet "$@"`, "sh"}, strings.Fields(line)...)...)}
	a.Dir, a.Stderr = t.TempDir(), &a.stderr
	a.Env = append(os.Environ(), "TMPDIR="+a.Dir)
	return a
}

func (a *attempt) output() string { return filepath.Join(a.Dir, a.Args[len(a.Args)-1]) }

func (a *attempt) startOverOldFile(t *testing.T) {
	if err := errors.Join(os.WriteFile(a.output(), []byte(oldText), 0o666), a.Start()); err != nil {
		t.Fatal(err)
	}
}

// onlyFile waits for the end, and returns the text of the output, beside which nothing may lie.
func (a *attempt) onlyFile(t *testing.T) string {
	_ = a.Wait() // the callers look at the exit code
	if files := modeltest.Must(os.ReadDir(a.Dir))(t); len(files) != 1 || strings.Contains(a.stderr.String(), "goroutine") {
		t.Errorf("%v left %v\n%s", a.Args[4:], files, &a.stderr)
	}
	return string(modeltest.Must(os.ReadFile(a.output()))(t))
}

func (a *attempt) wantError(t *testing.T, cause string) {
	if code := a.ProcessState.ExitCode(); code != exitError || !strings.Contains(a.stderr.String(), cause) {
		t.Errorf("%v: exit %d, want an error with %q\n%s", a.Args[4:], code, cause, &a.stderr)
	}
}

func TestAFileThatDoesNotFitLeavesTheOldOne(t *testing.T) {
	for _, line := range writers {
		a := prepare(t, "ulimit -f 0", line)
		if a.startOverOldFile(t); a.onlyFile(t) != oldText {
			t.Errorf("%s spoilt the old file", line)
		}
		a.wantError(t, "file too large")
	}
}

func TestLostOutputIsNeverAVerdict(t *testing.T) {
	for _, line := range append([]string{
		"--help", "--version", "help run", "noise", "completion bash", "examples", "info example:leaky --json",
		"accepts example:leaky (01) (1)", "classify ltl:GFa", "attractors example:figure2", "pattern example:figure2 (100)",
		"diff example:leaky example:leaky-8bit", "check example:leaky Gu", "draw example:leaky",
		"equiv example:balance example:balance-stack --bound 2", "equiv example:balance example:balance-stack --bound 2 --csv -",
	}, writers...) {
		full := prepare(t, "exec >/dev/full", line)
		_ = full.Run() // wantError looks at the exit code
		full.wantError(t, "no space left")

		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		reader.Close()
		unread := prepare(t, "", line)
		unread.Stdout = writer
		err = unread.Run()
		writer.Close()
		if unread.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE || unread.stderr.Len() > 0 {
			t.Errorf("%s into a closed pipe: %v\n%s", line, err, &unread.stderr)
		}
	}
}

// The signals are sent as soon as the folder changes, which is while a temporary file exists.
func TestSignalsDuringAWriteLeaveAWholeFile(t *testing.T) {
	whole := prepare(t, "", writers[0])
	whole.startOverOldFile(t)
	newText := whole.onlyFile(t)
	for i := range 30 {
		a := prepare(t, "", writers[0])
		a.startOverOldFile(t)
		for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); {
			text, _ := os.ReadFile(a.output())
			if files, _ := os.ReadDir(a.Dir); len(files) > 1 || string(text) != oldText {
				break
			}
		}
		for _, signal := range [][]os.Signal{{os.Interrupt}, {syscall.SIGTERM}, {os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}}[i%3] {
			_ = a.Process.Signal(signal) // it may have ended
		}
		if text := a.onlyFile(t); text != newText && (text != oldText || a.ProcessState.Success()) {
			t.Errorf("%v left %.40q", a.ProcessState, text)
		}
	}
}

func TestASecondSignalEndsAProgramThatIsStuck(t *testing.T) {
	a := prepare(t, "", "run example:figure2 (100) --steps 100000 --trace")
	unread := modeltest.Must(a.StdoutPipe())(t)
	if err := a.Start(); err != nil {
		t.Fatal(err)
	}
	modeltest.Must(bufio.NewReader(unread).ReadByte())(t)
	_ = errors.Join(a.Process.Signal(syscall.SIGTERM), a.Process.Signal(os.Interrupt), a.Wait())
	if code := a.ProcessState.ExitCode(); code >= 0 && code <= exitUnknown {
		t.Errorf("exit %d\n%s", code, &a.stderr)
	}
}

func TestAFileBehindStandardOutputIsNotReplaced(t *testing.T) {
	a := prepare(t, "echo first >log; exec >>log", "draw example:leaky -o /dev/stdout")
	if err := a.Run(); err != nil {
		t.Fatal(err)
	}
	if text := string(modeltest.Must(os.ReadFile(filepath.Join(a.Dir, "log")))(t)); !strings.HasPrefix(text, "first\n") || !strings.Contains(text, "digraph") {
		t.Errorf("the log holds %q", text)
	}
}
