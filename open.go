// Package omeganet opens, translates and writes models of languages of infinite streams: recurrent
// neural networks and Muller Turing machines. Package checker answers questions about them.
package omeganet

import (
	"strings"

	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/textfile"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Model is a model of any kind: a *Network or a *Machine.
type Model interface {
	// Inputs names the bits of a letter.
	Inputs() []string
	// Language returns the model as package checker takes it, without regard to any certificate.
	Language() (checker.Model, error)
	// Certificate returns the model's claim about where it came from, or nil. See Certified.
	Certificate() Certificate
	// ToNetwork returns a network with the same language.
	ToNetwork() (*Network, error)
	// ToMachine returns a machine with the same language.
	ToMachine() (*Machine, error)
	// String returns the model's file.
	String() string

	encode(w *yamldoc.Writer)
	// decodeLayout reads the rest of a certificate whose source is this model.
	decodeLayout(node yamldoc.Node) (Certificate, error)
}

func fileOf(model Model) string {
	var w yamldoc.Writer
	model.encode(&w)
	return string(w.Bytes())
}

// Open reads a model from a path, from standard input if that is "-", or from "example:NAME".
func Open(source string) (Model, error) {
	read := textfile.Read
	path := source
	if name, found := strings.CutPrefix(source, "example:"); found {
		read, path = examples.Text, name
	}
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	return Parse(textfile.Name(source), text)
}

// Parse reads a model from the text of its file, whose name is used in errors.
func Parse(file, text string) (Model, error) {
	root, err := yamldoc.Parse(file, text)
	if err != nil {
		return nil, err
	}
	return decode(root)
}

func decode(root yamldoc.Node) (Model, error) {
	root.Entries("a model, which starts with a line such as `kind: network`")
	kind := root.Required("kind").Choice("kind", "network", "machine")
	if err := root.Err(); err != nil {
		return nil, err
	}
	return []func(yamldoc.Node) (Model, error){decodeNetwork, decodeMachine}[kind](root)
}
