package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"strings"

	_ "github.com/omeganet/omeganet/cmd/omeganet/internal/quiet" // for a start under ulimit -v
)

// memoryLimit is the value of --memory, in bytes. Setting it sets the runtime's limit.
type memoryLimit int64

const (
	defaultMemory memoryLimit = 4 << 30
	leastMemory   memoryLimit = 16 << 20
)

func (m *memoryLimit) String() string { return fmt.Sprintf("%.4gG", float64(*m)/(1<<30)) }

func (m *memoryLimit) Type() string { return "size" }

func (m *memoryLimit) Set(text string) error {
	number := strings.TrimRight(strings.ToUpper(text), "KMGTIB ")
	unit := strings.TrimRight(strings.TrimSpace(text[len(number):]), "iIbB")
	size, err := strconv.ParseFloat(number, 64)
	shift, known := map[string]int{"": 0, "K": 10, "M": 20, "G": 30, "T": 40}[strings.ToUpper(unit)]
	size *= float64(int64(1) << shift)
	if err != nil || !known || !(size >= float64(leastMemory) && size < 1<<62) {
		return errors.New("expected a size of at least 16M, such as 500M or 8G")
	}
	*m = memoryLimit(size)
	m.enforce()
	return nil
}

// enforce keeps well within the address space, since a heap with gaps spans more than it holds.
func (m *memoryLimit) enforce() {
	debug.SetMemoryLimit(min(int64(*m), max(freeAddressSpace()/2, int64(leastMemory))))
}
