package main

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTextIsNotTakenForRandomBytes(t *testing.T) {
	for _, text := range []string{"\x1b[1mdice\n" + strings.Repeat("42\r\n", 100) + "\x1a", strings.Repeat("4\x00\n\x00", 128), "\xff\xfe\x14\x04"} {
		if looksRandom([]byte(text)) {
			t.Errorf("%.20q looks random", text)
		}
	}
	source, head := rand.NewChaCha8([32]byte{}), make([]byte, 512)
	for range 1000 {
		if _, _ = source.Read(head); !looksRandom(head) {
			t.Fatalf("%q looks like text", head)
		}
	}
}
