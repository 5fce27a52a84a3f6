package hoa

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestShortTextEndsAtTheFirstBracket(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := string(rapid.SliceOfN(rapid.SampledFrom([]byte("01&]\\^\x00\xdd")), 8, 12).Draw(t, "text"))
		wantLength, want := strings.IndexByte(text[:8], ']')+1, uint64(0)
		for i := range wantLength {
			want |= uint64(text[i]) << (8 * i)
		}
		if word, length := shortText(text, ']'); word != want || length != wantLength {
			t.Fatalf("got %x of length %d", word, length)
		}
	})
}
