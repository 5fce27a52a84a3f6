package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/omeganet/omeganet/internal/bench"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == meterArgument {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestThePeersThatAreInstalledAgreeOnEveryWorkload(t *testing.T) {
	var table strings.Builder
	root := command()
	root.SetOut(&table)
	root.SetArgs([]string{"--small", "--runs=1", "--limit=5m"})
	if err := root.ExecuteContext(t.Context()); err != nil || strings.Contains(table.String(), "no answer") {
		t.Fatalf("%v\n%s", err, &table)
	}
	for _, workload := range bench.Workloads() {
		if !strings.Contains(table.String(), "| "+workload.Name+" |") {
			t.Errorf("%s has no row", workload.Name)
		}
	}
}

func TestAnswersThatDifferEndTheRace(t *testing.T) {
	saying := func(answer string) bench.Contestant {
		return bench.Contestant{Name: answer, Command: []string{"go", "version"}, Answer: bench.ByExit(answer)}
	}
	b := bench.Bench{Context: t.Context(), Folder: t.TempDir()}
	self, _ := os.Executable()
	rules := bench.Rules{Limit: time.Minute, Runs: 1, Patience: time.Minute, Meter: []string{self, meterArgument}}
	if _, err := b.Race(bench.Case{Ours: saying("yes"), Peers: []bench.Contestant{saying("no")}}, rules); err == nil || !strings.Contains(err.Error(), `no says "no"`) {
		t.Errorf("got %v", err)
	}
}

func TestNoAnswerMeetsNoGoal(t *testing.T) {
	var table strings.Builder
	r, workload := &race{out: &table}, bench.Workload{Goal: 0.5}
	neither := bench.Outcome{Ours: bench.Timing{Time: time.Second}, Best: &bench.Timing{Time: time.Second}}
	r.report(workload, bench.Case{}, neither)
	r.reportMean(workload, []bench.Outcome{neither})
	for _, want := range []string{"| neither | 0.5, **missed** |", "omeganet gave no answer in 1"} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("%q is not in\n%s", want, &table)
		}
	}
}
