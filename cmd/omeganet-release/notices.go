package main

import (
	"context"
	"embed"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// otherNotices names the files that hold the terms of what a module embeds, where their names do not say so.
var otherNotices = map[string]string{
	"github.com/goccy/go-graphviz": "README.md",               // Graphviz itself
	"golang.org/x/image":           "font/gofont/ttfs/README", // the Go fonts
}

// withinGraphviz has the terms of the C libraries that go-graphviz embeds as WebAssembly, which that module lacks.
// They are the files COPYING of Graphviz 12.2.1 and Expat 2.6.4.
//
//go:embed licences
var withinGraphviz embed.FS

// credits are the statements that the Eclipse Public License and the FreeType License ask of a binary.
const credits = `
Through go-graphviz, omeganet-lab contains Graphviz, under the Eclipse Public License, and Expat, under the
MIT License. Their terms are in the folders graphviz and expat. The source of Graphviz is at
https://gitlab.com/graphviz/graphviz.

omeganet-lab is based in part on the work of the FreeType Team (https://freetype.org). It uses
github.com/golang/freetype under the FreeType License, which is in that folder as licenses/ftl.txt.
`

// notices returns the licences of Go and of each module that is linked into the packages, and a list of them.
func (r *release) notices(ctx context.Context, target, packages []string) (files []file, err error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}"
	listed, err := r.output(ctx, target, "go", append([]string{"list", "-deps", "-f", format}, packages...)...)
	if err != nil {
		return nil, err
	}
	toolchain, err := r.output(ctx, nil, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(toolchain, "\n")
	listed += "\ngo " + strings.Fields(goVersion)[0] + " " + goRoot
	index := "The programs contain these modules, whose terms are in the folders of the same names.\n\n"
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		fields := strings.SplitN(line, " ", 3)
		if len(fields) < 3 {
			continue
		}
		found, err := noticesOf(fields[0], fields[2])
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
		index += fields[0] + " " + fields[1] + "\n"
	}
	copies, err := filesUnder(withinGraphviz, "licences")
	return append(slices.Concat(files, copies), file{name: "licences/README.txt", data: []byte(index + credits)}), err
}

// noticesOf refuses a module that has no licence, which may not be passed on.
func noticesOf(path, folder string) (files []file, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	isNotice := regexp.MustCompile(`(?i)licen[cs]e|^(copying|notice|patents)`).MatchString
	var names []string
	for _, entry := range entries {
		if isNotice(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no licence in %s", path, folder)
	}
	if other, has := otherNotices[path]; has {
		names = append(names, other)
	}
	for _, name := range names {
		found, err := filesUnder(os.DirFS(folder), name)
		if err != nil {
			return nil, err
		}
		for _, notice := range found {
			notice.name = "licences/" + path + "/" + notice.name
			files = append(files, notice)
		}
	}
	return files, nil
}
