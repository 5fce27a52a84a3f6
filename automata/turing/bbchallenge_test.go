package turing_test

import (
	"strings"
	"testing"

	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/modeltest"
)

// stepsToHalt returns limit for a machine that is still running then.
func stepsToHalt(m *turing.Machine, limit int) (steps int) {
	for run := m.Begin(); steps < limit && run.Step("") != nil; {
		steps++
	}
	return steps
}

// The counts are the values of Radó's function S for two, three and four states, and for three symbols.
func TestTheHaltingStepOfABeaverCounts(t *testing.T) {
	for code, want := range map[string]int{
		"------": 1, "1RB1LB_1LA1RZ": 6, "1RB1LB_1LA---": 6, " 1rb1lb_1la1rh\r\n": 6, "1RB1RZ_1LB0RC_1LC1LA": 21,
		"1RB1LB_1LA0LC_---1LD_1RD0RA": 107, "1RB2LB1RZ_2LA2RB1LB": 38,
		"0RB---_0RC---_0RD---_0RE---_0RF---_0RG---_0RH---_0RH---": 1000, // here H is a state
	} {
		if got := stepsToHalt(modeltest.Must(turing.ParseBeaver(code))(t), 1000); got != want {
			t.Errorf("%q takes %d steps, want %d", code, got, want)
		}
	}
}

func TestAWrongBeaverNamesItsFault(t *testing.T) {
	for code, want := range map[string]string{
		"": "should have 3", "1RB1LB_1LA": `state B: "1LA" has 3 characters, and should have 6`, "1RB1LB 1LA1RZ": "no spaces",
		"1RB1LB_1LA1RC": "state B, symbol 1: \"1RC\" leads to a state that has no row", "2RA1RZ": "from 0 to 1", "1SA1RZ": "L or R",
		strings.Repeat("0RA_", 25) + "0RA": "25 states", strings.Repeat("0RA", 11): "10 symbols",
	} {
		if _, err := turing.ParseBeaver(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", code, err, want)
		}
	}
}

func FuzzBeaver(f *testing.F) {
	f.Add("1RB1LB_1LA---")
	f.Add("1rb2lb1rh_2la2rb1lb")
	f.Fuzz(func(t *testing.T, code string) {
		m, err := turing.ParseBeaver(code)
		if err != nil {
			return
		}
		again := modeltest.Must(turing.Parse("written", m.String()))(t)
		if got, want := stepsToHalt(again, 200), stepsToHalt(m, 200); got != want {
			t.Errorf("its file takes %d steps, and the machine %d", got, want)
		}
	})
}
