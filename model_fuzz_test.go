package omeganet_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/omeganet/omeganet"
	"github.com/omeganet/omeganet/checker"
	"github.com/omeganet/omeganet/checker/membership"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func FuzzModel(f *testing.F) {
	const longest = 12 << 10
	for _, name := range examples.Names() {
		f.Add(modeltest.Must(examples.Text(name))(f))
	}
	for _, path := range modeltest.Must(filepath.Glob(modeltest.Path("format1/*")))(f) {
		if text := modeltest.Must(os.ReadFile(path))(f); len(text) <= longest {
			f.Add(string(text))
		}
	}
	located, sealed := regexp.MustCompile(`^f:[1-9]\d*:`), omeganet.Opener{NoFiles: true}
	f.Fuzz(func(t *testing.T, text string) {
		// An honest model, such as one with a formula, may take any time.
		ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
		defer cancel()
		model, err := sealed.Parse(ctx, "f", text[:min(len(text), longest)])
		if err != nil {
			if ctx.Err() == nil && !located.MatchString(err.Error()) {
				t.Fatalf("no line in %v", err)
			}
			return
		}
		// An automaton is written as HOA, which may be renumbered when it is read.
		written := model.String()
		_, isRegular := model.(*omeganet.Regular)
		again, err := sealed.Parse(ctx, "f", written)
		if ctx.Err() != nil {
			return
		}
		if err != nil || !isRegular && !strings.Contains(written, "HOA:") && again.String() != written {
			t.Fatalf("%v; this does not read back:\n%s", err, written)
		}
		verdictsAgree(ctx, t, model, again)
	})
}

// verdictsAgree runs both models briefly on one stream, the first with its certificate.
func verdictsAgree(ctx context.Context, t *testing.T, model, again omeganet.Model) {
	certified, _, err := omeganet.Certified(ctx, model)
	if err != nil {
		return
	}
	plain, err := again.Language(t.Context())
	if err != nil || !slices.Equal(model.Inputs(), again.Inputs()) {
		t.Fatalf("the written model has the inputs %q, and %v", again.Inputs(), err)
	}
	width := len(model.Inputs())
	stream := modeltest.Lasso(t, "("+strings.Repeat("1", width)+strings.Repeat("0", width)+")", model.Inputs())
	ctx, cancel := context.WithTimeout(ctx, 5*time.Millisecond)
	defer cancel()
	first, firstErr := checker.Accepts(ctx, certified, stream)
	second, secondErr := checker.Accepts(ctx, plain, stream)
	if firstErr == nil && secondErr == nil && first.Verdict != second.Verdict && first.Verdict != membership.Unknown && second.Verdict != membership.Unknown {
		t.Fatalf("%v is %v, but %v once the model is written", stream, first.Verdict, second.Verdict)
	}
}
