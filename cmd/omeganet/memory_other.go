//go:build !linux

package main

import "math"

// freeAddressSpace knows of no limit here.
func freeAddressSpace() int64 { return math.MaxInt64 }
