// Package textfile reads users' files as text, and writes files whole or not at all.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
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

// memoryShare is the inverse of the share of the runtime's memory limit that a file's text may take.
const memoryShare = 8

var errBinary = errors.New("the file contains NUL bytes, so it is not text, or is UTF-16 without a byte order mark, or UTF-32; save it as UTF-8")

// checkSize refuses in advance, since one allocation that is too large ends the program.
func checkSize(size int64) error {
	const small = 1 << 20
	if size > MaxSize {
		return fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	if size > small {
		if most := debug.SetMemoryLimit(-1) / memoryShare; size > most {
			return fmt.Errorf("the file is larger than the %d MiB that the memory limit allows; --memory and ulimit -v set that", most>>20)
		}
	}
	return nil
}

// Read returns the Clean text of a file in UTF-8, or with a byte order mark in UTF-8 or UTF-16.
func Read(path string) (string, error) {
	file := os.Stdin
	if path != Stdin {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", failure(path, err)
		}
		defer file.Close()
	}
	var text textBuilder
	if info, err := file.Stat(); err == nil && checkSize(info.Size()) != nil {
		return "", failure(path, checkSize(info.Size()))
	} else if err == nil {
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
	if _, err := io.Copy(&text, decoded); err != nil {
		return "", failure(path, err)
	}
	return Clean(text.String()), nil
}

// ReadRegular is Read for a path that another file names. It refuses a pipe or a device, which may never end.
func ReadRegular(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", failure(path, errors.New("a model can include only a file, and this is a folder, a pipe or a device"))
	}
	return Read(path)
}

// textBuilder refuses what is too large or is not text, as soon as that shows.
type textBuilder struct{ strings.Builder }

func (b *textBuilder) Write(more []byte) (int, error) {
	if format := formatOf(more); b.Len() == 0 && format != "" {
		return 0, fmt.Errorf("this is %s, and %w", format, ErrFormat)
	}
	if bytes.IndexByte(more, 0) >= 0 {
		return 0, errBinary
	}
	if size := b.Len() + len(more); size > b.Cap() || size > MaxSize {
		if err := checkSize(int64(size)); err != nil {
			return 0, err
		}
	}
	b.Grow(len(more)) // doubles, where Write alone would leave many more copies behind
	return b.Builder.Write(more)
}

// Clean drops a byte order mark, and ends every line with a line feed alone.
func Clean(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\r", "\n")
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
