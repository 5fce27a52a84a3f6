package bench

func automataWorkloads() []Workload { return nil }
