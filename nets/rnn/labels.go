package rnn

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/omeganet/omeganet/internal/suggest"
	"github.com/omeganet/omeganet/internal/table"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// listing is one list of the inputs, of the cells or of the outputs: an axis of a file, or the user's names.
type listing struct {
	table.Axis
	// source is how errors refer to the list.
	file, source string
	// order receives, for each input, cell or output, its place in this list. It stays nil if that is the same.
	order *[]int
}

// names reports whether the labels say more than their places.
func (l listing) names() bool { return l.Labels != nil && !table.Counting(l.Labels) }

// places maps each label to its place, or returns an error if one cannot be a name.
func (l listing) places() (map[string]int, error) {
	places := make(map[string]int, len(l.Labels))
	for place, label := range l.Labels {
		if err := yamldoc.CheckName(label); err != nil {
			return nil, fmt.Errorf("%s: %w", l.source, err)
		}
		if !utf8.ValidString(label) {
			return nil, fmt.Errorf("%s: the label %q is not in UTF-8; save the file in that encoding", l.source, label)
		}
		if _, repeated := places[label]; repeated {
			return nil, fmt.Errorf("%s: the label %q is used twice", l.source, label)
		}
		places[label] = place
	}
	return places, nil
}

// align sets the orders of some lists of the same things, and returns the list whose labels name them, if any. The
// words of a comment may be a title, so they need not match; but no label is ever taken for another of the same list.
func align(noun string, lists []listing) (leader listing, err error) {
	for i := range lists {
		if _, err := lists[i].places(); err != nil && !lists[i].Commented {
			return listing{}, err
		} else if err != nil {
			lists[i].Labels = nil
		}
		if list := lists[i]; list.names() && (leader.Labels == nil || leader.Commented && !list.Commented) {
			leader = list
		}
	}
	if leader.Labels == nil {
		return leader, nil
	}
	standard := leader.source
	// Shuffled numbers are places, which a list without labels has in rising order.
	if sorted := slices.SortedFunc(slices.Values(leader.Labels), shorterFirst); table.Counting(sorted) {
		leader.Labels, standard = sorted, "that of their numbers"
	}
	var moved, unmatched string
	doubted := false
	for _, list := range lists {
		order, stranger, anyMoved := match(leader.Labels, list)
		switch {
		case list.Labels == nil || stranger != "" && !list.names():
			unmatched = list.source
		case stranger != "" && (anyMoved || !list.Commented):
			return listing{}, fmt.Errorf("%s must name the same %ss as %s: %w", list.source, noun, leader.source, suggest.Unknown(noun, stranger, leader.Labels))
		case stranger != "":
			unmatched, doubted = list.source, true
		case anyMoved:
			moved, *list.order = list.source, order
		}
	}
	if moved != "" && unmatched != "" {
		return listing{}, fmt.Errorf("%s have the %ss in another order than %s, so the order of %s is not known; label them all, or use one order", moved, noun, standard, unmatched)
	}
	if !leader.names() || leader.Commented && (doubted || leader.file != lists[0].file) {
		return listing{}, nil
	}
	return leader, nil
}

func shorterFirst(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// match finds each name in a list. It returns the first label that is none of the names, and whether some name has
// another place there.
func match(names []string, list listing) (order []int, stranger string, anyMoved bool) {
	places, _ := list.places() // the list was checked
	for i, name := range names {
		place, found := places[name]
		order, anyMoved = append(order, place), anyMoved || found && place != i
		delete(places, name)
	}
	if at := slices.IndexFunc(list.Labels, func(label string) bool { _, left := places[label]; return left }); at >= 0 {
		stranger = list.Labels[at]
	}
	return order, stranger, anyMoved
}

// rename puts the user's names in place of the labels. If they are the labels in another order, each keeps its weights,
// and the lists are put in the user's order.
func rename(flag string, names []string, leader listing, lists []listing) (listing, error) {
	if names == nil {
		return leader, nil
	}
	if len(lists) == 0 {
		return listing{}, fmt.Errorf("%s needs --input", flag)
	}
	given := listing{Axis: table.Axis{Size: len(names), Labels: names}, source: flag}
	if len(names) != lists[0].Size {
		return listing{}, fmt.Errorf("the number of names in %s is %d, and %s call for %d", flag, len(names), lists[0].source, lists[0].Size)
	}
	if _, err := given.places(); err != nil {
		return listing{}, err
	}
	order, stranger, anyMoved := match(names, leader)
	if anyMoved && stranger != "" {
		return listing{}, fmt.Errorf("%s moves some labels of %s and leaves out %q; give all of them, or keep their places", flag, leader.source, stranger)
	}
	if anyMoved {
		for _, list := range lists {
			*list.order = mapped(order, func(place int) int { return placeOf(*list.order, place) })
		}
	}
	return given, nil
}

func placeOf(order []int, i int) int {
	if order == nil {
		return i
	}
	return order[i]
}

// namesOf returns the labels of each list, but for a comment's if they would clash, as one title on two files does.
func namesOf(lists ...listing) (names [][]string) {
	uses := map[string]int{}
	for _, list := range lists {
		for _, label := range list.Labels {
			uses[label]++
		}
	}
	for _, list := range lists {
		if list.Commented && slices.ContainsFunc(list.Labels, func(label string) bool { return uses[label] > 1 }) {
			list.Labels = nil
		}
		names = append(names, list.Labels)
	}
	return names
}
