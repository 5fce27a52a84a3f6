package main

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// freeAddressSpace returns how many more bytes ulimit -v lets the process map.
func freeAddressSpace() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	var pages int64
	if sizes, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(sizes), &pages) // if it cannot be read, nothing counts as mapped
	}
	return int64(limit.Cur) - pages*int64(os.Getpagesize())
}
