package bench

func diffWorkloads() []Workload { return nil }
