package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadNamesOtherFormats(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for want, content := range map[string]string{
		".npy": "\x93NUMPY\x01\x00", ".docx": "PK\x03\x04\x14\x00", "pickle": "\x80\x04\x95", "HDF5": "\x89HDF\r\n", "gzip": "\x1f\x8b\x08\x00",
		"safetensors": "\x50\x00\x00\x00\x00\x00\x00\x00{", "RTF": `{\rtf1\ansi kind: automaton}`, "PDF": "%PDF-1.7\n",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); !errors.Is(err, ErrFormat) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
