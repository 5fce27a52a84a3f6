package stacks

import (
	"github.com/omeganet/omeganet/automata"
	"github.com/omeganet/omeganet/automata/turing"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// Limits on the numbers in a layout.
const maxStart, maxBase = 1 << 30, 1 << 30

// Encode writes the layout's keys at the writer's indent. The source names the inputs.
func (l *Layout) Encode(w *yamldoc.Writer, source *turing.Machine) {
	w.Field("start", yamldoc.Int(l.Start))
	w.Field("ones", yamldoc.Strings(l.Ones))
	w.Field("halted", yamldoc.String(l.Halted))
	w.Field("proceeds", l.Proceeds.value())
	w.Nest("states", func() {
		for _, state := range l.States {
			w.Field(state.Name, yamldoc.Map(yamldoc.Pair("cell", yamldoc.String(state.Cell)),
				yamldoc.Pair("enter", state.Enter.value()), yamldoc.Pair("fits", yamldoc.Strings(state.Fits))))
		}
	})
	if len(l.Tapes) > 0 {
		w.Nest("tapes", func() {
			for _, tape := range l.Tapes {
				w.Nest(tape.Name, func() { tape.encode(w) })
			}
		})
	}
	if len(l.Queue.Tracks) > 0 {
		w.Nest("queue", func() { l.Queue.encode(w, source.Inputs) })
	}
}

func (e Effect) value() yamldoc.Value { return yamldoc.String(string(e)) }

func (t *Tape) encode(w *yamldoc.Writer) {
	w.Field("base", yamldoc.Int(t.Base))
	w.Field("left", yamldoc.Strings(t.Left))
	w.Field("right", yamldoc.Strings(t.Right))
	w.Field("moves_left", t.MovesLeft.value())
	w.Field("moves_right", t.MovesRight.value())
	w.Field("writes", t.Writes.value())
	w.Nest("symbols", func() {
		for _, symbol := range t.Symbols {
			w.Item(yamldoc.Map(yamldoc.Pair("name", yamldoc.String(symbol.Name)),
				yamldoc.Pair("write", symbol.Write.value()), yamldoc.Pair("scanned", yamldoc.Strings(symbol.Scanned))))
		}
	})
}

func (q *Queue) encode(w *yamldoc.Writer, inputs []string) {
	w.Field("advance", q.Advance.value())
	w.Field("end", yamldoc.Strings(q.End))
	w.Field("arriving", yamldoc.Strings(q.Arriving))
	w.Nest("tracks", func() {
		for _, track := range q.Tracks {
			w.Item(yamldoc.Map(yamldoc.Pair("bit", yamldoc.String(track.Bit.Format(inputs))),
				yamldoc.Pair("current", yamldoc.Strings(track.Current)), yamldoc.Pair("waiting", yamldoc.Strings(track.Waiting)),
				yamldoc.Pair("window", yamldoc.Strings(track.Window[:]))))
		}
	})
}

// DecodeLayout reads the mapping that Encode writes. Whether its claims are true is for Check to say.
func DecodeLayout(node yamldoc.Node, source *turing.Machine) (*Layout, error) {
	node.Only("a layout", "start", "ones", "halted", "proceeds", "states", "tapes", "queue")
	l := &Layout{
		Start:    node.Required("start").Int("a tick", 0, maxStart),
		Ones:     cellsAt(node, "ones"),
		Halted:   cellAt(node, "halted"),
		Proceeds: Effect(cellAt(node, "proceeds")),
	}
	for _, entry := range node.Required("states").Entries("the states") {
		state := entry.Value
		state.Only("a state", "cell", "enter", "fits")
		l.States = append(l.States, State{Name: entry.Name, Cell: cellAt(state, "cell"), Enter: Effect(cellAt(state, "enter")), Fits: cellsAt(state, "fits")})
	}
	for _, entry := range node.Field("tapes").Entries("the tapes") {
		l.Tapes = append(l.Tapes, decodeTape(entry.Name, entry.Value))
	}
	if queue := node.Field("queue"); queue.Present() {
		l.Queue = decodeQueue(queue, source.Inputs)
	}
	if err := node.Err(); err != nil {
		return nil, err
	}
	return l, nil
}

func cellAt(node yamldoc.Node, key string) string { return node.Required(key).Text("a cell") }

func cellsAt(node yamldoc.Node, key string) []string {
	var names []string
	for _, item := range node.Required(key).List("cells") {
		names = append(names, item.Text("a cell"))
	}
	return names
}

func decodeTape(name string, node yamldoc.Node) Tape {
	node.Only("a tape", "base", "left", "right", "moves_left", "moves_right", "writes", "symbols")
	tape := Tape{
		Name: name, Base: node.Required("base").Int("a base", 2, maxBase),
		Left: cellsAt(node, "left"), Right: cellsAt(node, "right"),
		MovesLeft: Effect(cellAt(node, "moves_left")), MovesRight: Effect(cellAt(node, "moves_right")), Writes: Effect(cellAt(node, "writes")),
	}
	for _, symbol := range node.Required("symbols").List("symbols") {
		symbol.Only("a symbol", "name", "write", "scanned")
		tape.Symbols = append(tape.Symbols, Symbol{Name: symbol.Required("name").Text("a symbol"), Write: Effect(cellAt(symbol, "write")), Scanned: cellsAt(symbol, "scanned")})
	}
	return tape
}

func decodeQueue(node yamldoc.Node, inputs []string) Queue {
	node.Only("the queue", "advance", "end", "arriving", "tracks")
	queue := Queue{Advance: Effect(cellAt(node, "advance")), End: cellsAt(node, "end"), Arriving: cellsAt(node, "arriving")}
	names := yamldoc.Names{Noun: "input"}
	for _, input := range inputs {
		names.Intern(input)
	}
	for _, item := range node.Required("tracks").List("tracks") {
		item.Only("a track", "bit", "current", "waiting", "window")
		bit, err := automata.ParseFormula(item.Required("bit").Text("a formula"), names.Resolve)
		item.Fail(err)
		track := Track{Bit: bit, Current: cellsAt(item, "current"), Waiting: cellsAt(item, "waiting")}
		window := cellsAt(item, "window")
		if len(window) != Period {
			item.Failf("a window has %d cells, not %d", Period, len(window))
		}
		copy(track.Window[:], window)
		queue.Tracks = append(queue.Tracks, track)
	}
	return queue
}
