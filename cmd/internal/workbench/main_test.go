package workbench

import (
	"fmt"
	"os"
	"testing"
)

// The test binary is its own worker.
const workerArgument = "workbench-worker"

func workerCommand() []string { return []string{os.Args[0], workerArgument} }

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == workerArgument {
		if err := Work(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		return
	}
	m.Run()
	closeBrowser()
}
