// Command omeganet-release builds the release archives, from a checkout and with Go alone.
//
// The same sources, version and Go give the same bytes: no path, owner or time of the build is recorded.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/omeganet/omeganet/cmd/internal/limit"
	"github.com/omeganet/omeganet/cmd/internal/program"
	"github.com/omeganet/omeganet/internal/textfile"
)

const (
	module     = "github.com/omeganet/omeganet"
	allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
)

var programs = []string{"omeganet", "omeganet-lab"}

// release is one set of archives.
type release struct {
	version, folder string
	// targets are pairs such as linux/amd64.
	targets []string
	// settings are added to the go command's environment.
	settings []string

	checkout, commit string
}

func main() {
	r := release{settings: []string{"CGO_ENABLED=0", "GOFLAGS=-trimpath", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off"}}
	flag.StringVar(&r.version, "version", "", "call the release `VERSION` (default: what git describe says)")
	flag.StringVar(&r.folder, "o", "dist", "write to this `FOLDER`")
	targets := flag.String("targets", allTargets, "build for this `LIST` of systems")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	r.targets = strings.Split(*targets, ",")
	if err := r.write(limit.Interruptible()); err != nil {
		fmt.Fprintln(os.Stderr, "omeganet-release:", err)
		os.Exit(2)
	}
}

// write makes each archive, and then their checksums.
func (r *release) write(ctx context.Context) error {
	if err := r.identify(ctx); err != nil {
		return err
	}
	if err := os.MkdirAll(r.folder, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range r.targets {
		system, processor, found := strings.Cut(target, "/")
		if !found {
			return fmt.Errorf("%q is not a target such as linux/amd64", target)
		}
		files, err := r.contents(ctx, system, processor)
		if err != nil {
			return err
		}
		pack, extension := packTar, ".tar.gz"
		if system == "windows" {
			pack, extension = packZip, ".zip"
		}
		name := fmt.Sprintf("omeganet-%s-%s-%s", r.version, system, processor)
		var archive bytes.Buffer
		if err := pack(&archive, name, files); err != nil {
			return err
		}
		path := filepath.Join(r.folder, name+extension)
		if err := textfile.Write(path, archive.String()); err != nil {
			return err
		}
		fmt.Println("wrote", path)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+extension)
	}
	return textfile.Write(filepath.Join(r.folder, "SHA256SUMS"), sums.String())
}

// identify finds the checkout, its commit and the version. Only the version is a must, so git is not.
func (r *release) identify(ctx context.Context) (err error) {
	if r.checkout, err = r.output(ctx, nil, "go", "list", "-m", "-f", "{{.Dir}}", module); err != nil {
		return fmt.Errorf("run this in a checkout of omeganet: %w", err)
	}
	r.commit, _ = r.output(ctx, nil, "git", "rev-parse", "HEAD")
	if r.version == "" {
		if r.version, err = r.output(ctx, nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("give a -version, since git has none: %w", err)
		}
	}
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(r.version) {
		return fmt.Errorf("the version %q cannot be part of a file's name; give a -version such as v1.2.0", r.version)
	}
	return nil
}

// contents returns the files of one archive.
func (r *release) contents(ctx context.Context, system, processor string) (files []file, err error) {
	built, err := os.MkdirTemp("", "omeganet-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(built)
	target := []string{"GOOS=" + system, "GOARCH=" + processor}
	var packages []string
	for _, name := range programs {
		packages = append(packages, module+"/cmd/"+name)
		for _, shell := range program.Shells() {
			var script bytes.Buffer
			if err := program.WriteCompletion(&script, name, shell); err != nil {
				return nil, err
			}
			files = append(files, file{name: "completions/" + scriptName(name, shell), data: script.Bytes()})
		}
	}
	stamps := fmt.Sprintf("-ldflags=-s -w -X %[1]s.version=%[2]s -X %[1]s.commit=%[3]s", module+"/cmd/internal/program", r.version, r.commit)
	if _, err := r.output(ctx, target, "go", append([]string{"build", "-buildvcs=false", stamps, "-o", built}, packages...)...); err != nil {
		return nil, err
	}
	binaries, err := filesUnder(os.DirFS(built), ".")
	if err != nil {
		return nil, err
	}
	for _, binary := range binaries {
		binary.executable = true
		files = append(files, binary)
	}
	for _, name := range []string{"README.md", "docs"} {
		pages, err := filesUnder(os.DirFS(r.checkout), name)
		if err != nil {
			return nil, err
		}
		files = append(files, pages...)
	}
	notices, err := r.notices(ctx, target, packages)
	return append(files, notices...), err
}

// scriptName is the name under which a shell looks for a program's completion.
func scriptName(name, shell string) string {
	switch shell {
	case "zsh":
		return "_" + name
	case "powershell":
		return name + ".ps1"
	}
	return name + "." + shell
}

// filesUnder reads a file, or all that a folder holds.
func filesUnder(tree fs.FS, root string) (files []file, err error) {
	err = fs.WalkDir(tree, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		files = append(files, file{name: name, data: data})
		return err
	})
	return files, err
}

// output runs a tool in the checkout.
func (r *release) output(ctx context.Context, settings []string, tool string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, tool, args...)
	command.Dir = r.checkout
	command.Env = append(append(os.Environ(), r.settings...), settings...)
	var complaint strings.Builder
	command.Stderr = &complaint
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, strings.TrimSpace(complaint.String()))
	}
	return strings.TrimSpace(string(text)), nil
}
