package layout_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestCompiledCodeIsNotSharedBetweenUsers(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere each user has a temporary folder")
	}
	shared, own := t.TempDir(), t.TempDir()
	start := exec.Command(os.Args[0], "-test.run=^$")
	start.Env = append(os.Environ(), "TMPDIR="+shared, "XDG_CACHE_HOME="+own)
	if output, err := start.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if left, _ := os.ReadDir(shared); len(left) > 0 {
		t.Errorf("the temporary folder holds %v", left)
	}
	if _, err := os.Stat(filepath.Join(own, "omeganet", "go-graphviz")); err != nil {
		t.Error(err)
	}
}
