package checker

import "github.com/omeganet/omeganet/nets/analog"

// Enclosed is Analog, with no attempt at a reduction.
func Enclosed(n *analog.Network) Model { return &analogNetwork{net: n} }
