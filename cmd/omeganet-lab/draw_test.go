package main

import (
	"errors"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/cmd/internal/limit"
)

func runDraw(t *testing.T, args ...string) error {
	command := drawCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetArgs(args)
	return command.ExecuteContext(t.Context())
}

func TestDrawWritesBothFormats(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(runDraw(t, "example:leaky", "-o", "a.PNG"), runDraw(t, "re:(ab)^w", "--alphabet", "a,b", "-o", "a.svg")); err != nil {
		t.Fatal(err)
	}
	if svg, _ := os.ReadFile("a.svg"); !strings.HasPrefix(string(svg), "<svg") || !strings.Contains(string(svg), `id="state1"`) {
		t.Errorf("the SVG is %s", svg)
	}
	picture, _ := os.ReadFile("a.PNG")
	if _, err := png.Decode(strings.NewReader(string(picture))); err != nil {
		t.Error(err)
	}
}

func TestFailedDrawingWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.png")
	for want, args := range map[string][]string{
		"usage":                {"example:leaky"},
		"ends in .svg or .png": {"example:leaky", "-o", path + ".pdf"},
		"has no parts":         {"example:leaky", "-o", path, "--part", "clock"},
		"too large":            {"ltl:G(a -> XXXXXXXXXb)", "-o", path, "--full"},
		"--timeout":            {"ltl:G(a -> XXXXXXXb)", "-o", path, "--full", "--timeout", "1ms"},
	} {
		err := runDraw(t, args...)
		if _, stopped := errors.AsType[limit.StoppedError](err); err == nil || !strings.Contains(err.Error(), want) || stopped != (want == "--timeout") {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("%v left a file", args)
		}
	}
}
