package textfile

import (
	"errors"
	"strings"
)

// ErrFormat reports a file in a well-known format other than text.
var ErrFormat = errors.New("not plain text")

// formatOf names the formats in which arrays and documents are often saved, by their first bytes.
func formatOf(file []byte) string {
	switch start := string(file[:min(len(file), 16)]); {
	case strings.HasPrefix(start, "\x93NUMPY"):
		return "a NumPy .npy file"
	case strings.HasPrefix(start, "PK\x03\x04"):
		return "a zip archive, such as a .docx, .xlsx, .pt, .npz or .keras file"
	case strings.HasPrefix(start, "\x80"):
		return "a pickle, such as a .pt or .pkl file"
	case strings.HasPrefix(start, "\x89HDF"):
		return "an HDF5 file"
	case strings.HasPrefix(start, "\x1f\x8b"):
		return "a gzip file"
	case len(start) > 8 && strings.HasPrefix(start[4:], "\x00\x00\x00\x00{"):
		return "a safetensors file"
	case strings.HasPrefix(start, `{\rtf`):
		return "rich text (RTF)"
	case strings.HasPrefix(start, "%PDF-"):
		return "a PDF"
	}
	return ""
}
