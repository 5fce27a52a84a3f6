package hoa

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// maxCached bounds a cache of texts, which is of no use in a file that seldom repeats them.
const maxCached = 1 << 17

// textCache remembers what the texts between one kind of brackets stood for. A text includes its
// closing bracket.
type textCache struct {
	all map[string]int32
	// short holds some of those that fit a machine word.
	short [256]struct {
		word  uint64
		value int32
	}
}

// shortText returns the text up to the closing bracket as a word, and its length; or 0 and 0.
func shortText(rest string, closing kind) (word uint64, length int) {
	if len(rest) < 8 {
		return 0, 0
	}
	const ones = 0x0101010101010101
	word = binary.LittleEndian.Uint64([]byte(rest[:8]))
	differences := word ^ ones*uint64(closing)
	found := (differences - ones) &^ differences & (ones << 7) // its lowest bit is in the first zero byte
	if found == 0 {
		return 0, 0
	}
	return word & (found ^ (found - 1)), bits.TrailingZeros64(found)/8 + 1
}

// enclosed reads from the current token, an opening bracket, over the closing one. Parse reads what
// is between them, unless the same text has been read before.
func (r *reader) enclosed(closing kind, cache *textCache, parse func(*reader) int32) int32 {
	inside := r.end
	word, length := shortText(r.text[inside:], closing)
	short := &cache.short[word*0x9E3779B97F4A7C15>>56]
	if length > 0 && short.word == word {
		r.end += length
		r.next()
		return short.value
	}
	length = max(strings.IndexByte(r.text[inside:], byte(closing)), 0)
	text := r.text[inside:min(inside+length+1, len(r.text))]
	value, known := cache.all[text]
	if known {
		short.word, short.value = word, value
		r.end += len(text)
		r.next()
		return value
	}
	r.next()
	value = parse(r)
	if r.kind != closing {
		r.unexpected(string(rune(closing)))
	} else if r.start == inside+length && len(cache.all) < maxCached { // else a comment holds a bracket
		if cache.all == nil {
			cache.all = map[string]int32{}
		}
		cache.all[text] = value
	}
	r.next()
	return value
}
