package yamldoc

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/omeganet/omeganet/internal/suggest"
)

// Names numbers the names that a file declares, in order.
type Names struct {
	Noun  string // what each one is, as in "state"
	List  []string
	index map[string]int
}

// Declare adds the name that the node holds. Declaring one twice is a fault.
func (s *Names) Declare(n Node) {
	name := n.Text("a name")
	if _, taken := s.index[name]; taken {
		n.Failf("the name %q is declared twice", name)
	}
	n.Fail(CheckName(name))
	s.add(name)
}

// CheckName reports a text that a file cannot have as a name.
func CheckName(name string) error {
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q cannot be a name: it is empty or holds a control character", name)
	}
	return nil
}

// DeclareAll adds a list of names. One bare name counts as a list of one.
func (s *Names) DeclareAll(n Node) {
	if !n.IsEmpty() && !n.IsList() && !n.IsMapping() && !strings.ContainsAny(n.raw.text, ",; ") {
		s.Declare(n)
		return
	}
	for _, item := range n.List("a list of names in brackets, such as [a, b]") {
		if item.raw.form == plain && strings.Contains(item.raw.text, ";") {
			item.Failf("separate the names in %q with commas, or quote it if it is one name", item.raw.text)
		}
		s.Declare(item)
	}
}

// Intern returns the number of a name, adding it if it is new.
func (s *Names) Intern(name string) int {
	if _, known := s.index[name]; !known {
		s.add(name)
	}
	return s.index[name]
}

func (s *Names) add(name string) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[name] = len(s.List)
	s.List = append(s.List, name)
}

// Resolve returns the number of a declared name.
func (s *Names) Resolve(name string) (int, error) {
	index, known := s.index[name]
	if !known {
		return 0, suggest.Unknown(s.Noun, name, s.List)
	}
	return index, nil
}

// Lookup returns the number of the name that the node holds, or records a fault.
func (s *Names) Lookup(n Node) (index int, ok bool) {
	name := n.Text("a name")
	if index, ok = s.index[name]; !ok && n.Err() == nil { // a suggestion looks at every name
		n.Fail(suggest.Unknown(s.Noun, name, s.List))
	}
	return index, ok
}

// LookupAll is Lookup for one name or a list of them.
func (s *Names) LookupAll(n Node) (indices []int) {
	items := []Node{n}
	if n.IsList() {
		items = n.List("names")
	}
	for _, item := range items {
		index, _ := s.Lookup(item)
		indices = append(indices, index)
	}
	return indices
}
