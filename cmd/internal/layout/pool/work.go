package pool

import (
	"context"
	"encoding/gob"
	"io"
	"runtime/metrics"
	"time"
)

// Answerer does a request's work, and should return soon after its context ends.
type Answerer func(ctx context.Context, name string, body []byte) []byte

// Work is the life of a worker. It returns when in ends or memory is over its limit, perhaps with work still going
// on, so the process must then exit.
func Work(in io.Reader, out io.Writer, answer Answerer) error {
	replies := gob.NewEncoder(out)
	if err := replies.Encode(reply{}); err != nil {
		return err
	}
	orders, answers := readOrders(in), make(chan []byte, 1)
	const memoryInterval = 10 * time.Millisecond
	watch := time.NewTicker(memoryInterval)
	watch.Stop()
	stop, memory := func() {}, int64(0)
	for {
		select {
		case next, open := <-orders:
			stop()
			if !open {
				return nil
			}
			if next.Request != nil {
				memory = next.Memory
				watch.Reset(memoryInterval)
				stop = begin(*next.Request, answer, answers)
			}
		case body := <-answers:
			watch.Stop()
			if err := replies.Encode(reply{Body: body}); err != nil {
				return err
			}
		case <-watch.C:
			if heldMemory() > memory {
				return replies.Encode(reply{OutOfMemory: true})
			}
		}
	}
}

func begin(request Request, answer Answerer, answers chan<- []byte) (stop func()) {
	ctx, cancel := context.WithTimeout(context.Background(), request.Time)
	go func() {
		defer cancel()
		answers <- answer(ctx, request.Name, request.Body)
	}()
	return cancel
}

func readOrders(in io.Reader) <-chan order {
	orders := make(chan order)
	go func() {
		defer close(orders)
		for decoder := gob.NewDecoder(in); ; {
			var next order
			if decoder.Decode(&next) != nil {
				return
			}
			orders <- next
		}
	}()
	return orders
}

// heldMemory is what the runtime has from the system and has not given back.
func heldMemory() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}
