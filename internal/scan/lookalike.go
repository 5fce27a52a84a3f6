package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/omeganet/omeganet/internal/suggest"
)

// Advice says what to do about the first character of a text, if that is one that word processors
// put in place of a plain one. It is empty, or else ready to append to a message.
func Advice(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == utf8.RuneError && size == 1:
		return "; the text is not UTF-8, so save it in that encoding"
	case r < utf8.RuneSelf:
		return ""
	case Styled(r):
		return "; it is a letter or digit in a special font, so type the plain one"
	case unicode.Is(unicode.Cf, r):
		return "; it is an invisible character, so delete it"
	}
	for _, lookalikes := range []string{`"“”„‟″«»‘’`, "-‐‑‒–—−", "*∗⋆", "|∣│｜¦", "(（", ")）", ",，", ";；", "&＆", "!！", "^ˆ"} {
		if strings.ContainsRune(lookalikes, r) {
			return fmt.Sprintf("; type a plain %c in its place", lookalikes[0])
		}
	}
	return ""
}

// DidYouMean names the keyword that a word is a slip for. It is empty, or else ready to append to a message.
func DidYouMean(word string, keywords ...string) string {
	for _, matches := range []func(string, string) bool{strings.EqualFold, suggest.IsNear} {
		for _, keyword := range keywords {
			if word != keyword && matches(word, keyword) {
				return fmt.Sprintf("; did you mean %q?", keyword)
			}
		}
	}
	return ""
}

// Styled reports whether a character is a letter or digit as an equation editor writes it, such as
// the italic 𝐺, or is one of full width.
func Styled(r rune) bool {
	return 0x1D400 <= r && r <= 0x1D7FF || 0xFF10 <= r && r <= 0xFF5A && continuesWord(r)
}

// Omegas returns the ways to write the power ω.
func Omegas() []string {
	return []string{"^w", "^ω", "ω", "^W", "^omega", `^\omega`, "^{w}", "^{ω}", `^{\omega}`, "^𝜔", "𝜔", "ʷ"}
}
