// Package textfile reads users' files as text, and writes files whole or not at all.
package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes that a file may have.
const MaxSize = 128 << 20

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns how messages refer to the file at a path.
func Name(path string) string {
	if path == Stdin {
		return "<stdin>"
	}
	return path
}

// Read returns the text of a file in UTF-8, or with a byte order mark in UTF-8 or UTF-16.
func Read(path string) (string, error) {
	file := os.Stdin
	if path != Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", failure(path, err)
		}
		defer file.Close()
	}
	var text strings.Builder
	if info, err := file.Stat(); err == nil && info.Size() <= MaxSize {
		text.Grow(int(info.Size()))
	}
	buffered := bufio.NewReaderSize(file, min(max(text.Cap(), 4<<10), 64<<10))
	var decoded io.Reader = buffered
	if start, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return "", nil
	} else if err != nil {
		return "", failure(path, err)
	} else if start[0] >= 0xef { // only a mark needs the slower decoder
		decoded = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	}
	size, err := io.CopyBuffer(&text, io.LimitReader(decoded, MaxSize+1), make([]byte, buffered.Size()))
	if size > MaxSize {
		err = fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	return text.String(), failure(path, err)
}

// failure names the user's file, and not the system call or a temporary file.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", Name(path), err)
}
