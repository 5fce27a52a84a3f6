package bench

import "slices"

// Workloads returns all workloads, in the order of the report.
func Workloads() []Workload {
	return slices.Concat(automataWorkloads(), diffWorkloads(), runWorkloads())
}
