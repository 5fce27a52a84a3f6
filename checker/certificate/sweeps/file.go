package sweeps

import (
	"math/big"

	"github.com/omeganet/omeganet/internal/yamldoc"
	"github.com/omeganet/omeganet/nets"
)

// Encode writes the layout's keys at the writer's indent. Cells go by their names in the source.
func (l *Layout) Encode(w *yamldoc.Writer, source *nets.Network) {
	var cells []yamldoc.Value
	for i := range min(len(l.Cells), len(source.Cells)) {
		cells = append(cells, yamldoc.Pair(source.Cells[i].Name, yamldoc.String(l.Cells[i].Tape)))
	}
	w.Field("scale", yamldoc.String(l.Scale))
	w.Field("cells", yamldoc.Map(cells...))
	w.Field("boundary", yamldoc.String(l.Boundary))
	w.Field("read", yamldoc.String(l.Read))
	w.Field("marks", yamldoc.Strings(l.Marks))
	list := func(key string, sweeps []Sweep) {
		w.Nest(key, func() {
			for _, sweep := range sweeps {
				w.Item(sweep.encode())
			}
		})
	}
	list("start", l.Start)
	list("step", l.Step)
}

func (s Sweep) encode() yamldoc.Value {
	fields := []yamldoc.Value{yamldoc.Pair("state", yamldoc.String(s.State)), yamldoc.Pair("to", yamldoc.String(s.To))}
	var terms []yamldoc.Value
	for _, term := range s.Terms {
		parts := []yamldoc.Value{yamldoc.Int(term.Weight), yamldoc.String(term.Tape)}
		if term.Gate.Input != "" {
			parts = append(parts, "input", yamldoc.String(term.Gate.Input))
		}
		if term.Gate.Flag != "" {
			parts = append(parts, "flag", yamldoc.String(term.Gate.Flag))
		}
		terms = append(terms, yamldoc.List(parts...))
	}
	if len(terms) > 0 {
		fields = append(fields, yamldoc.Pair("terms", yamldoc.List(terms...)))
	}
	if constant := s.Constant.String(); constant != "0" {
		fields = append(fields, yamldoc.Pair("constant", yamldoc.Value(constant)))
	}
	if s.Divisor != 1 {
		fields = append(fields, yamldoc.Pair("divisor", yamldoc.Int(s.Divisor)))
	}
	return yamldoc.Map(fields...)
}

// DecodeLayout reads the mapping that Encode writes. Whether its claims are true is for Check.
func DecodeLayout(node yamldoc.Node, source *nets.Network) (*Layout, error) {
	node.Only("a layout", "scale", "cells", "boundary", "read", "marks", "start", "step")
	l := &Layout{
		Scale:    node.Required("scale").Text("a tape"),
		Cells:    decodeCells(node.Required("cells"), source),
		Boundary: node.Required("boundary").Text("a state"),
		Read:     node.Required("read").Text("a state"),
		Start:    decodeSweeps(node.Required("start")),
		Step:     decodeSweeps(node.Required("step")),
	}
	for _, mark := range node.Required("marks").List("a list of states") {
		l.Marks = append(l.Marks, mark.Text("a state"))
	}
	if err := node.Err(); err != nil {
		return nil, err
	}
	return l, nil
}

func decodeCells(node yamldoc.Node, source *nets.Network) []Cell {
	tapes := map[string]string{}
	for _, entry := range node.Entries("a mapping from cells to tapes") {
		tapes[entry.Name] = entry.Value.Text("a tape")
	}
	var cells []Cell
	for _, cell := range source.Cells {
		tape, listed := tapes[cell.Name]
		if !listed {
			node.Failf("cell %q has no tape", cell.Name)
		}
		cells = append(cells, Cell{tape, cell.Kind == nets.Sigmoid})
	}
	if len(tapes) > len(cells) {
		node.Failf("%d cells are listed, but the network has %d", len(tapes), len(cells))
	}
	return cells
}

func decodeSweeps(node yamldoc.Node) []Sweep {
	var sweeps []Sweep
	for _, item := range node.List("a list of sweeps") {
		item.Only("a sweep", "state", "to", "terms", "constant", "divisor")
		s := Sweep{State: item.Required("state").Text("a state"), To: item.Required("to").Text("a tape"), Constant: new(big.Int), Divisor: 1}
		for _, term := range item.Field("terms").List("a list of terms") {
			s.Terms = append(s.Terms, decodeTerm(term))
		}
		if constant := item.Field("constant"); constant.Present() {
			if text := constant.Text("a constant"); len(text) > nets.MaxDigits {
				constant.Failf("a constant has more than %d digits", nets.MaxDigits)
			} else if _, ok := s.Constant.SetString(text, 10); !ok || s.Constant.Sign() < 0 {
				constant.Failf("expected a natural number, found %.40q", text)
			}
		}
		if divisor := item.Field("divisor"); divisor.Present() {
			s.Divisor = divisor.Int("a divisor", 1, maxFactor)
		}
		sweeps = append(sweeps, s)
	}
	return sweeps
}

func decodeTerm(node yamldoc.Node) Term {
	const shapes = "a term: [WEIGHT, TAPE], [WEIGHT, TAPE, input, NAME] or [WEIGHT, TAPE, flag, TAPE]"
	parts := node.List(shapes)
	if len(parts) != 2 && len(parts) != 4 {
		node.Failf("expected %s", shapes)
		return Term{}
	}
	term := Term{Weight: parts[0].Int("a weight", -maxFactor, maxFactor), Tape: parts[1].Text("a tape")}
	if len(parts) == 4 {
		const input = 0
		if gate, name := parts[2].Choice("gate", "input", "flag"), parts[3].Text("a name"); gate == input {
			term.Gate.Input = name
		} else {
			term.Gate.Flag = name
		}
	}
	return term
}
