package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/modeltest"
)

// The release's own settings are left out, so that the packages come from the cache of any other build.
func TestTheHostsArchiveDoesTheMainJob(t *testing.T) {
	r := release{version: "v9.8.7", folder: t.TempDir(), targets: []string{runtime.GOOS + "/" + runtime.GOARCH}}
	if err := r.write(t.Context()); err != nil {
		t.Fatal(err)
	}
	sum, name, _ := strings.Cut(strings.TrimSpace(string(modeltest.Must(os.ReadFile(filepath.Join(r.folder, "SHA256SUMS")))(t))), "  ")
	archive := modeltest.Must(os.ReadFile(filepath.Join(r.folder, name)))(t)
	if sum != fmt.Sprintf("%x", sha256.Sum256(archive)) {
		t.Error("the checksum is wrong")
	}
	folder := filepath.Join(unpack(t, archive), "omeganet-v9.8.7-"+runtime.GOOS+"-"+runtime.GOARCH)
	for _, name := range []string{
		"README.md", "docs/course/README.md", "completions/omeganet.bash", "completions/_omeganet-lab", "licences/go/LICENSE",
		"licences/github.com/spf13/cobra/LICENSE.txt", "licences/codeberg.org/go-fonts/liberation/LICENSE-SIL",
		"licences/graphviz/COPYING", "licences/expat/COPYING", "licences/github.com/golang/freetype/licenses/ftl.txt",
	} {
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
	for line, want := range map[string]string{
		"omeganet equiv example:leaky example:leaky-8bit": "different: on the stream (01)",
		"omeganet --version":                              "omeganet version v9.8.7 (",
		"omeganet-lab --version":                          "omeganet-lab version v9.8.7 (",
	} {
		words := strings.Fields(line)
		command := exec.Command(filepath.Join(folder, words[0]), words[1:]...)
		command.Dir = t.TempDir()
		if output, err := command.Output(); !strings.HasPrefix(string(output), want) {
			t.Errorf("%s: %v\n%s", line, err, output)
		}
	}
}

func TestBothFormatsHoldTheFiles(t *testing.T) {
	for _, pack := range []func(io.Writer, string, []file) error{packTar, packZip} {
		var archive bytes.Buffer
		if err := pack(&archive, "top", []file{{name: "docs/a.md", data: []byte("text")}}); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(unpack(t, archive.Bytes()), "top/docs/a.md")); string(got) != "text" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAModuleWithNoLicenceIsRefused(t *testing.T) {
	if _, err := noticesOf("example.org/bare", t.TempDir()); err == nil {
		t.Error("no error")
	}
}

func unpack(t *testing.T, archive []byte) (folder string) {
	folder = t.TempDir()
	if bytes.HasPrefix(archive, []byte("PK")) {
		if err := os.CopyFS(folder, modeltest.Must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))(t)); err != nil {
			t.Fatal(err)
		}
		return folder
	}
	members := tar.NewReader(modeltest.Must(gzip.NewReader(bytes.NewReader(archive)))(t))
	for {
		header, err := members.Next()
		if err == io.EOF {
			return folder
		} else if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(folder, header.Name)
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = os.WriteFile(path, modeltest.Must(io.ReadAll(members))(t), header.FileInfo().Mode())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
