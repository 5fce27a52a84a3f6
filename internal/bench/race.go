package bench

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// Rules say how a case is timed.
type Rules struct {
	// Limit is the time after which a process is stopped.
	Limit time.Duration
	// Runs is the most times that each contestant runs. One that has used up Patience runs no more.
	Runs     int
	Patience time.Duration
	// Meter is a command that calls Meter on the rest of its arguments.
	Meter []string
}

// Outcome is a case that has been run.
type Outcome struct {
	Ours Timing
	// Best is the quickest peer, if any was installed.
	Best *Timing
	// Missing names the peers that were not.
	Missing []string
}

// Ratio returns how many times faster omeganet was. It is a lower bound if the peer gave no answer,
// and an upper bound if omeganet gave none.
func (o Outcome) Ratio() float64 { return float64(o.Best.Time) / float64(o.Ours.Time) }

// Race runs a case. It is an error for two answers to differ.
func (b *Bench) Race(c Case, rules Rules) (Outcome, error) {
	var outcome Outcome
	if c.Limit > 0 {
		rules.Limit = min(rules.Limit, c.Limit)
	}
	contestants := []Contestant{c.Ours}
	for _, peer := range c.Peers {
		if _, err := exec.LookPath(peer.Command[0]); err != nil {
			outcome.Missing = append(outcome.Missing, peer.Command[0])
		} else {
			contestants = append(contestants, peer)
		}
	}
	runs, spent := make([][]Timing, len(contestants)), make([]time.Duration, len(contestants))
	var agreed Timing
	bestPeer := rules.Limit
	for range rules.Runs {
		for i, contestant := range contestants {
			if spent[i] >= rules.Patience {
				continue
			}
			limit := rules.Limit
			if i > 0 {
				limit = min(limit, 3*bestPeer+100*time.Millisecond) // only the quickest peer counts
			}
			timing, err := b.time(contestant, rules.Meter, limit)
			switch {
			case err != nil:
				return outcome, err
			case timing.Answer == "":
				spent[i] = rules.Patience
				if i == 0 { // a peer that gives up or crashes is known to need only the time that it took
					timing.Time = rules.Limit
				}
			case agreed.Answer != "" && timing.Answer != agreed.Answer:
				return outcome, fmt.Errorf("%s says %.200q, but %s says %.200q", agreed.Name, agreed.Answer, timing.Name, timing.Answer)
			default:
				agreed = timing
				if i > 0 {
					bestPeer = min(bestPeer, timing.Time)
				}
			}
			runs[i], spent[i] = append(runs[i], timing), spent[i]+timing.Time
		}
	}
	outcome.Ours = median(runs[0])
	for _, peer := range runs[1:] {
		if timing := median(peer); outcome.Best == nil || timing.beats(*outcome.Best) {
			outcome.Best = &timing
		}
	}
	return outcome, nil
}

// beats puts any answer before none, and then the shorter time first.
func (t Timing) beats(other Timing) bool {
	if answered := t.Answer != ""; answered != (other.Answer != "") {
		return answered
	}
	return t.Time < other.Time
}

func median(runs []Timing) Timing {
	slices.SortFunc(runs, func(a, b Timing) int { return cmp.Compare(a.Time, b.Time) })
	return runs[(len(runs)-1)/2]
}

func (b *Bench) time(c Contestant, meter []string, limit time.Duration) (Timing, error) {
	outputFile := filepath.Join(b.Folder, "output")
	command := exec.CommandContext(b.Context, meter[0], slices.Concat(meter[1:], []string{limit.String(), outputFile}, c.Command)...)
	command.Dir = b.Folder
	reading, err := command.Output()
	if err != nil {
		return Timing{}, fmt.Errorf("running %s: %w", c.Name, err)
	}
	timing, exit := Timing{Name: c.Name}, 0
	if _, err := fmt.Fscan(bytes.NewReader(reading), &timing.Time, &timing.Memory, &exit); err != nil {
		return Timing{}, err
	}
	output, err := os.ReadFile(outputFile)
	if exit >= 0 {
		timing.Answer = c.Answer(string(output), exit)
	}
	return timing, err
}

// Meter runs one command, and prints its time, peak memory and exit code. The arguments
// are a time limit, a file for the output, and the command. It must be a process of its own, since a
// child's peak memory starts at that of its parent.
func Meter(args []string) error {
	limit, err := time.ParseDuration(args[0])
	if err != nil {
		return err
	}
	output, err := os.Create(args[1])
	if err != nil {
		return err
	}
	defer output.Close()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	command := exec.CommandContext(ctx, args[2], args[3:]...)
	command.Stdout = output
	start := time.Now()
	if err := command.Run(); command.ProcessState == nil {
		return err
	}
	elapsed, state := time.Since(start), command.ProcessState
	_, err = fmt.Println(int64(elapsed), peakMemory(state), state.ExitCode())
	return err
}
