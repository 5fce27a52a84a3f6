package textfile

import (
	"strings"

	"github.com/natefinch/atomic"
)

func replace(path, text string) error { return atomic.WriteFile(path, strings.NewReader(text)) }
