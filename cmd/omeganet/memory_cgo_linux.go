//go:build cgo

package main

import (
	"math"
	"os"
	"syscall"
)

// A build with cgo links the C library, which reserves 64 MiB of address space for each new thread. Under
// ulimit -v that takes the heap's room unseen, and the runtime crashes before --memory can stop the work.
// The library reads its setting only as a program starts, so the program starts again.
func init() {
	const arenas = "MALLOC_ARENA_MAX"
	if os.Getenv(arenas) != "" || freeAddressSpace() == math.MaxInt64 {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), arenas+"=1")) // it returns only if it fails
	}
}
