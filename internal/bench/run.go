package bench

func runWorkloads() []Workload { return nil }
