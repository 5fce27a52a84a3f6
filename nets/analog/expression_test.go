package analog

import (
	"context"
	"math/big"
	"strings"
	"testing"
	"time"
)

func FuzzReal(f *testing.F) {
	for _, text := range []string{"sqrt(2)/2", "1/(1 + pi)", "sqrt(e - 1/sqrt(3))*pi*pi", "1/(sqrt(2) + sqrt(3)) - 1e-9", "sqrt(sqrt(8)) − 0.1", "sqrt(-1)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Some honest numbers, such as the root of a tiny one, take long.
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		x, err := newScope().parse(ctx, text[:min(len(text), 200)])
		if err != nil || x.Size() > 10_000 {
			return
		}
		again, err := newScope().parse(ctx, x.String())
		if err != nil && ctx.Err() == nil && !strings.Contains(err.Error(), "limit") || err == nil && !again.Same(x) {
			t.Fatalf("%s came back as %s, %v", x, again, err)
		}
		rough, roughErr := x.Enclose(ctx, 20)
		fine, fineErr := x.Enclose(ctx, 120)
		if roughErr == nil && fineErr == nil && (fine.Coarser(100).Low.Cmp(rough.High) > 0 || fine.Coarser(100).High.Cmp(rough.Low) < 0) {
			t.Fatalf("%s lies in both %v and %v", x, rough, fine)
		}
	})
}

func TestNestedRootsKeepTheirDigits(t *testing.T) {
	const depth, bits = 30, 300
	for _, factor := range []string{"3", "1e-60"} {
		x, err := newScope().parse(t.Context(), strings.Repeat("sqrt("+factor+"*", depth)+"2"+strings.Repeat(")", depth))
		if err != nil {
			t.Fatal(err)
		}
		bounds, err := x.Enclose(t.Context(), bits)
		if err != nil {
			t.Fatal(err)
		}
		want := big.NewFloat(2).SetPrec(4 * bits)
		scale, _ := new(big.Float).SetPrec(4 * bits).SetString(factor)
		for range depth {
			want.Sqrt(want.Mul(want, scale))
		}
		if floor, _ := want.SetMantExp(want, bits).Int(nil); floor.Cmp(bounds.Low) < 0 || floor.Cmp(bounds.High) >= 0 {
			t.Errorf("%s: %v is outside %v", factor, floor, bounds)
		}
	}
}
