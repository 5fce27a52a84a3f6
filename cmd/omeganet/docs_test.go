package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/omeganet/omeganet/internal/modeltest"
	"github.com/omeganet/omeganet/internal/textfile"
)

var update = flag.Bool("update", false, "rewrite the outputs and pictures of the docs that are out of date")

var (
	elision     = regexp.MustCompile(`\.\.\.|…`)
	exitLine    = regexp.MustCompile(`^\[exit \d+\]$`)
	pictureLink = regexp.MustCompile(`!\[[^\]]*\]\(([^)]+\.svg)\)`)
)

// TestDocs runs the commands in README.md and under docs. Each page has an empty folder and one shell.
//
//   - In a console block, "$ " begins a command, and the lines below it are its output and error text.
//   - A last line "[exit N]" gives its exit code. If there is none the code must be 0 in the course,
//     and elsewhere that of any verdict.
//   - "..." stands for any text within a line, and alone on its line for any number of lines.
//   - Any other block that begins "# file: NAME" is written to that file.
//   - An SVG picture must equal the file of its name that the page's commands wrote.
//
// With -update it rewrites pictures, and those outputs that leave out no whole lines.
func TestDocs(t *testing.T) {
	root := modeltest.Path("..")
	lab := filepath.Join(t.TempDir(), "omeganet-lab.exe")
	buildLab := sync.OnceValues(func() (string, error) {
		output, err := exec.Command("go", "build", "-buildvcs=false", "-o", lab, "../omeganet-lab").CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("building omeganet-lab: %w\n%s", err, output)
		}
		return lab, nil
	})
	for _, name := range pagesOf(t, os.DirFS(root)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := page{path: filepath.Join(root, name), inCourse: strings.HasPrefix(name, "docs/course/"), update: *update, buildLab: buildLab}
			for _, fault := range p.check(t) {
				t.Errorf("%s:%s", name, fault)
			}
		})
	}
}

// A page is a Markdown file whose commands are being run.
type page struct {
	path             string
	inCourse, update bool
	buildLab         func() (path string, err error)

	shell  *interp.Runner
	output bytes.Buffer // of the latest command
	faults []string     // each begins with its line number
}

func (p *page) faultf(index int, format string, args ...any) {
	p.faults = append(p.faults, fmt.Sprintf("%d: %s", index+1, fmt.Sprintf(format, args...)))
}

// check runs the page and returns what is wrong with it.
func (p *page) check(t *testing.T) []string {
	folder := t.TempDir()
	p.shell = modeltest.Must(interp.New(interp.Dir(folder), interp.StdIO(nil, &p.output, &p.output), interp.ExecHandlers(p.programs)))(t)
	lines := linesOf(string(modeltest.Must(os.ReadFile(p.path))(t)))
	var current []string
	for i := 0; i < len(lines); {
		if !strings.HasPrefix(lines[i], "```") {
			if strings.HasSuffix(lines[i], " ```console") {
				p.faultf(i, "a console block must begin at the margin")
			}
			p.checkPictures(i, lines[i], folder)
			current = append(current, lines[i])
			i++
			continue
		}
		length := slices.Index(lines[i+1:], "```")
		if length < 0 {
			p.faultf(i, "the block does not end")
			return p.faults
		}
		block := lines[i+1 : i+1+length]
		if lines[i] == "```console" {
			block = p.runBlock(t.Context(), i+1, block)
		} else if name, isFile := strings.CutPrefix(lines[i+1], "# file: "); isFile {
			if err := writeShownFile(filepath.Join(folder, name), block); err != nil {
				p.faultf(i, "%v", err)
			}
		}
		current = slices.Concat(current, lines[i:i+1], block, []string{"```"})
		i += length + 2
	}
	if !slices.Equal(current, lines) {
		if err := textfile.Write(p.path, textOf(current)); err != nil {
			t.Fatal(err)
		}
	}
	return p.faults
}

func writeShownFile(path string, lines []string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(textOf(lines)), 0o666))
}

// programs gives the shell the two commands and cat. A page can start nothing else, so it needs only Go.
func (p *page) programs(start interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if len(args) > 2 && args[0] == "go" && args[1] == "run" {
			args = append([]string{filepath.Base(args[2])}, args[3:]...)
		}
		switch args[0] {
		case "omeganet":
			return start(ctx, args)
		case "omeganet-lab":
			lab, err := p.buildLab()
			if err != nil {
				return err
			}
			return start(ctx, append([]string{lab}, args[1:]...))
		case "mkdir":
			return os.Mkdir(filepath.Join(interp.HandlerCtx(ctx).Dir, args[1]), 0o777)
		case "cat":
			shell := interp.HandlerCtx(ctx)
			for _, name := range args[1:] {
				text, err := os.ReadFile(filepath.Join(shell.Dir, name))
				if err == nil {
					_, err = shell.Stdout.Write(text)
				}
				if err != nil {
					return err
				}
			}
			return nil
		}
		return fmt.Errorf("a console block cannot run %s", args[0])
	}
}

// runBlock runs the console block that begins at this index of the page, and returns it as it should stand.
func (p *page) runBlock(ctx context.Context, index int, block []string) (current []string) {
	isCommand := func(line string) bool { return strings.HasPrefix(line, "$ ") }
	if len(block) == 0 || !isCommand(block[0]) {
		p.faultf(index, "a console block must begin with a command")
		return block
	}
	for start, end := 0, 0; start < len(block); start = end {
		for end = start + 1; end < len(block) && !isCommand(block[end]); {
			end++
		}
		command, shown := block[start], block[start+1:end]
		printed, err := p.run(ctx, command[2:], p.inCourse || slices.ContainsFunc(shown, exitLine.MatchString))
		switch {
		case err != nil:
			p.faultf(index+start, "%s\n%v", command, err)
		case agrees(shown, printed):
		case p.update && !slices.ContainsFunc(shown, elidesLines):
			shown = keepingElisions(shown, printed)
		default:
			p.faultf(index+start, "%s\n--- the page shows\n%s--- the command prints\n%s", command, textOf(shown), textOf(printed))
		}
		current = append(append(current, command), shown...)
	}
	return current
}

// run returns what a command prints, and then a line for its exit code unless that is 0.
// The code of a verdict gets its line only with showVerdicts.
func (p *page) run(ctx context.Context, command string, showVerdicts bool) ([]string, error) {
	program, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil, err
	}
	p.output.Reset()
	err = p.shell.Run(ctx, program)
	printed := linesOf(p.output.String())
	code, exited := errors.AsType[interp.ExitStatus](err)
	if !exited {
		return printed, err
	}
	if showVerdicts || code == exitError || code > exitUnknown {
		printed = append(printed, fmt.Sprintf("[exit %d]", code))
	}
	return printed, nil
}

// checkPictures compares the pictures on a line with the files in the page's folder.
func (p *page) checkPictures(index int, line, folder string) {
	for _, link := range pictureLink.FindAllStringSubmatch(line, -1) {
		path := filepath.Join(filepath.Dir(p.path), link[1])
		drawn, err := os.ReadFile(filepath.Join(folder, filepath.Base(path)))
		if err == nil && p.update {
			err = textfile.Write(path, string(drawn))
		}
		if err != nil {
			p.faultf(index, "%v", err)
		} else if kept, _ := os.ReadFile(path); !slices.Equal(linesOf(string(kept)), linesOf(string(drawn))) {
			p.faultf(index, "%s is not what the page's command draws; -update rewrites it", link[1])
		}
	}
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

func textOf(lines []string) string { return strings.Join(lines, "\n") + "\n" }

func elidesLines(line string) bool {
	return strings.TrimSpace(elision.ReplaceAllString(line, "...")) == "..."
}

// agrees reports whether the shown lines describe the printed ones. No elision hides an exit code.
func agrees(shown, printed []string) bool {
	if len(shown) > 0 && elidesLines(shown[0]) {
		return agrees(shown[1:], printed) || len(printed) > 0 && !exitLine.MatchString(printed[0]) && agrees(shown, printed[1:])
	}
	if len(shown) == 0 || len(printed) == 0 {
		return len(shown) == len(printed)
	}
	return lineAgrees(shown[0], printed[0]) && agrees(shown[1:], printed[1:])
}

func lineAgrees(shown, printed string) bool {
	parts := elision.Split(strings.TrimRight(shown, " "), -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return regexp.MustCompile("^" + strings.Join(parts, ".*") + " *$").MatchString(printed)
}

// keepingElisions returns the printed lines, each in the form of a shown one that still describes it.
func keepingElisions(shown, printed []string) []string {
	for i, line := range printed {
		if at := slices.IndexFunc(shown, func(old string) bool { return lineAgrees(old, line) }); at >= 0 {
			printed[i] = shown[at]
		}
	}
	return printed
}

func TestDocsNoticeEachFault(t *testing.T) {
	right := textOf([]string{
		"```yaml", "# file: copy.yaml", "{kind: network, inputs: [u], outputs: {y: u}, meaningful: Inf(y)}", "```",
		"```console",
		"$ omeganet accepts copy.yaml '(0)' '(1)'", "(0)  rejected: attractor {0}, by ...", "...", "[exit 1]",
		"$ echo drawn > run.svg",
		"```",
		"![A run](run.svg)",
	})
	for name, c := range map[string]struct {
		old, new string
		mendable bool
	}{
		"verdict":          {old: "rejected", new: "accepted"},
		"exit code":        {old: "[exit 1]", new: "[exit 3]"},
		"elided exit code": {old: "[exit 1]\n"},
		"missing line":     {old: "\n...\n", new: "\n", mendable: true},
		"extra line":       {old: "> run.svg\n", new: "> run.svg\nmore\n", mendable: true},
		"file":             {old: "y: u", new: "y: 1 - u"},
		"picture":          {old: "drawn", new: "redrawn", mendable: true},
		"undrawn picture":  {old: "> run.svg", new: "> other.svg"},
		"other program":    {old: "echo", new: "sed"},
		"no command":       {old: "$ omeganet", new: "omeganet"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "page.md")
			passes := func(update bool) bool { return (&page{path: path, inCourse: true, update: update}).check(t) == nil }
			write := func(text string) {
				if err := textfile.Write(path, text); err != nil {
					t.Fatal(err)
				}
			}
			if write(right); !passes(true) || !passes(false) {
				t.Fatal("the right page fails")
			}
			if write(strings.Replace(right, c.old, c.new, 1)); passes(false) {
				t.Fatal("the wrong page passes")
			}
			if mended := passes(true) && passes(false); mended != c.mendable {
				t.Errorf("-update mends it: %t, want %t", mended, c.mendable)
			}
		})
	}
}
