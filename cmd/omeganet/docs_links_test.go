package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/omeganet/omeganet/internal/modeltest"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```.*?^```$")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pagesOf lists README.md and the pages under docs.
func pagesOf(t *testing.T, tree fs.FS) []string {
	pages := []string{"README.md"}
	err := fs.WalkDir(tree, "docs", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".md") {
			pages = append(pages, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// proseOf returns a page without its fenced blocks.
func proseOf(t *testing.T, tree fs.FS, page string) string {
	text := strings.ReplaceAll(string(modeltest.Must(fs.ReadFile(tree, page))(t)), "\r\n", "\n")
	return fencedBlock.ReplaceAllString(text, "")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(prose string) (anchors []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(prose, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

// brokenLinks lists the relative links whose file or heading does not exist.
func brokenLinks(t *testing.T, tree fs.FS) (broken []string) {
	for _, page := range pagesOf(t, tree) {
		for _, link := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(proseOf(t, tree, page), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			_, err := fs.Stat(tree, target)
			if err != nil || anchor != "" && !slices.Contains(anchorsOf(proseOf(t, tree, target)), anchor) {
				broken = append(broken, page+": "+link[1])
			}
		}
	}
	return broken
}

func TestDocsLinksResolve(t *testing.T) {
	for _, link := range brokenLinks(t, os.DirFS(modeltest.Path(".."))) {
		t.Errorf("%s leads nowhere", link)
	}
}

func TestDocsLinksNoticeEachFault(t *testing.T) {
	tree := fstest.MapFS{
		"README.md": {Data: []byte("# Top\n[a](docs/a.md#what-bounded-is) [`b`](docs/b.md) [c](docs/a.md#comment) `[d](code)`\n")},
		"docs/a.md": {Data: []byte("## What `bounded` is\n```\n# comment\n```\n[e](../README.md#top) [f](#top) [g](https://example.org)\n")},
	}
	want := []string{"README.md: docs/b.md", "README.md: docs/a.md#comment", "docs/a.md: #top"}
	if got := brokenLinks(t, tree); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
