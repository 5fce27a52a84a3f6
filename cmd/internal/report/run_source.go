package report

import (
	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/checker/certificate/stacks"
	"github.com/omeganet/omeganet/nets"
)

// sourceDecoder returns a function that gives the configuration of the machine that the network
// simulates, or nil at a tick that holds none.
func (v networkView) sourceDecoder(options RunOptions) func(tick int, run *nets.Run) *MachineMoment {
	certificate, compiled := v.Origin.(*omeganet.StackCertificate)
	if !compiled || !options.Source {
		return func(int, *nets.Run) *MachineMoment { return nil }
	}
	decoder := stacks.NewDecoder(certificate.Layout, v.Net)
	return func(tick int, run *nets.Run) *MachineMoment {
		steps, boundary := certificate.Layout.Steps(tick)
		if !boundary {
			return nil
		}
		configuration, err := decoder.Decode(steps, run.Value)
		if err != nil {
			return nil
		}
		moment := &MachineMoment{Time: steps, State: configuration.State, Read: configuration.Read, Tapes: []TapeContent{}}
		for i, tape := range configuration.Tapes {
			moment.Tapes = append(moment.Tapes, TapeContent{certificate.Layout.Tapes[i].Name, tape.Symbols, tape.Head})
		}
		return moment
	}
}

// sourceDecoder returns a function that gives the values of the network that the machine simulates,
// or nil in the middle of a step.
func (v machineView) sourceDecoder(options RunOptions) func(*turing.Run) *CellValues {
	none := func(*turing.Run) *CellValues { return nil }
	certificate, compiled := v.Origin.(*omeganet.SweepCertificate)
	if !compiled || !options.Source {
		return none
	}
	decoder, err := certificate.Layout.Decoder(v.Table)
	if err != nil {
		return none
	}
	names := certificate.Source.Net.CellNames()
	return func(run *turing.Run) *CellValues {
		if !decoder.AtBoundary(run) {
			return nil
		}
		values, err := decoder.Values(run)
		if err != nil {
			return nil
		}
		return new(valuesOf(names, values))
	}
}
