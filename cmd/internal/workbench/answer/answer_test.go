package answer

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/cmd/internal/report"
	"github.com/omeganet/omeganet/internal/examples"
	"github.com/omeganet/omeganet/internal/modeltest"
)

func ask(ctx context.Context, t *testing.T, name string, q question) (r reply) {
	t.Helper()
	if err := json.Unmarshal(To(ctx, name, modeltest.Must(json.Marshal(q))(t)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func example(t *testing.T, name string) string { return modeltest.Must(examples.Text(name))(t) }

func TestEveryExampleIsDescribedAndRun(t *testing.T) {
	for _, e := range Examples() {
		if r := ask(t.Context(), t, "describe", question{Model: e.Text}); r.Fault != nil {
			t.Errorf("%s: %v", e.Name, r.Fault)
		}
		p, err := (&question{Model: e.Text, Steps: "8"}).run(t.Context())
		if err != nil || p.Track.Kind == "" || p.Track.Last > 8 || p.Figure.Columns.Steps < p.Track.Last {
			t.Errorf("%s: %+v, %v", e.Name, p, err)
		}
	}
}

func TestFaults(t *testing.T) {
	leaky, path := example(t, "leaky"), filepath.Join(t.TempDir(), "set.ltl")
	if err := os.WriteFile(path, []byte("ltl:G F u"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name string
		q    question
		want fault
	}{
		{"describe", question{}, fault{"model", 0, "empty"}},
		{"describe", question{Model: "# a comment\nltl:G ("}, fault{"model", 2, ""}},
		{"describe", question{Model: "HOA: v1\nStates: x\n"}, fault{"model", 2, ""}},
		{"describe", question{Model: path}, fault{"model", 1, ""}},
		{"describe", question{Model: "kind: language\ninputs: [u]\nsets:\n  s: {model: " + strconv.Quote(path) + "}\nlanguage: s\n"}, fault{"model", 4, "file"}},
		{"compare", question{Model: leaky, Other: "\nkind: net", Claim: "equiv"}, fault{"other", 2, "network"}},
		{"compare", question{Model: leaky, Other: "ltl:GFa", Claim: "equiv"}, fault{"", 0, "only A has the input u, and only B has a"}},
		{"compare", question{Model: leaky, Other: leaky, Claim: "equiv", Bound: "0"}, fault{"", 0, "bound must be"}},
		{"compare", question{Model: leaky, Other: leaky}, fault{"", 0, "claim"}},
		{"compare", question{Model: leaky, Other: leaky, Claim: "equiv", Inputs: "Position"}, fault{"", 0, "match inputs"}},
		{"accepts", question{Model: "ltl:GFa", Alphabet: "a,a"}, fault{"", 0, "each once"}},
		{"accepts", question{Model: "ltl:GFa", Alphabet: "a,b", Stream: "(ac)"}, fault{"", 0, "not in the alphabet"}},
		{"run", question{Model: leaky, Steps: "1001"}, fault{"", 0, "steps must be"}},
		{"run", question{Model: leaky, Stream: "1(2)"}, fault{"", 0, "2"}},
		{"cut", question{Model: leaky, Stream: "10"}, fault{"", 0, "brackets"}},
		{"translate", question{Model: leaky, To: "tape"}, fault{"", 0, "target"}},
	} {
		r := ask(t.Context(), t, c.name, c.q)
		if r.Answer != nil || r.Fault == nil || r.Fault.Field != c.want.Field || r.Fault.Line != c.want.Line || !strings.Contains(r.Fault.Message, c.want.Message) {
			t.Errorf("%s %+v: got %s and %#v, want %#v", c.name, c.q, r.Answer, r.Fault, c.want)
		}
	}
}

func TestCautionsComeWithVerdicts(t *testing.T) {
	compiled := modeltest.Must((&question{Model: example(t, "balance")}).translate(t.Context()))(t)
	tampered := strings.Replace(compiled.Text, "meaningful: Inf(level)", "meaningful: Fin(level)", 1)
	for text, want := range map[string]string{
		tampered: "the certificate fails and is ignored",
		example(t, "leaky") + "note: handle with care\n": "note: handle with care",
	} {
		if r := ask(t.Context(), t, "accepts", question{Model: text, Stream: "(10)"}); len(r.Cautions) != 1 || !strings.Contains(r.Cautions[0], want) {
			t.Errorf("got %q and %v, want %q", r.Cautions, r.Fault, want)
		}
	}
	if both := modeltest.Must((&question{Model: tampered}).together(t.Context()))(t); both.Source != nil || both.Track.Stacks != nil {
		t.Error("a failing certificate was used to decode a run")
	}
}

func TestWorkThatIsCutShortClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := ask(ctx, t, "compare", question{Model: example(t, "balance"), Other: example(t, "balance-stack"), Claim: "equiv", Bound: "30"})
	if r.Fault == nil && !strings.Contains(string(r.Answer), `"verdict":"unknown"`) {
		t.Errorf("the answer is %s", r.Answer)
	}
}

// The page shows the source at step s beside the translation at boundary s.
func TestBoundariesMatchTheSourcesSteps(t *testing.T) {
	for _, name := range []string{"balance", "balance-stack"} {
		compiled := modeltest.Must((&question{Model: example(t, name)}).translate(t.Context()))(t)
		both := modeltest.Must((&question{Model: compiled.Text, Stream: "1(1100)"}).together(t.Context()))(t)
		var machine struct{ Trace []report.MachineMoment }
		var network struct {
			Trace []struct{ Source *report.MachineMoment }
		}
		if json.Unmarshal(both.Source.Run, &machine) != nil || json.Unmarshal(both.Track.Run, &network) != nil || len(both.Boundaries) < 10 {
			t.Fatalf("%s: the boundaries are %v", name, both.Boundaries)
		}
		for step, tick := range both.Boundaries {
			if got, want := *network.Trace[tick].Source, machine.Trace[step]; !reflect.DeepEqual(got, want) {
				t.Errorf("%s: tick %d holds %+v, and the machine %+v", name, tick, got, want)
			}
		}
	}
}

func TestCutPartsOnlyAfterItsHorizon(t *testing.T) {
	for _, bits := range []string{"0", "41", "120"} {
		c := modeltest.Must((&question{Model: example(t, "four-rows"), Stream: "1011(0)", Bits: bits, Ticks: "700"}).cut(t.Context()))(t)
		if c.Parts == nil || c.Spent == nil || *c.Parts <= c.Horizon || *c.Parts > *c.Spent || len(c.Sets[0].Cut) >= len(c.Sets[0].Exact) {
			t.Errorf("%s bits: %+v", bits, c)
		}
	}
}

func TestAlphabet(t *testing.T) {
	for _, c := range []struct {
		name string
		q    question
		want string
	}{
		{"accepts", question{Model: "re:(a|b|c)*a^w", Stream: "bc(a)"}, `"stream":"bc(a)","verdict":"accepted"`},
		{"accepts", question{Model: "re:(a|b|c)*a^w"}, `"stream":"(acca)","verdict":"rejected"`},
		{"accepts", question{Model: "ltl:GFu"}, `"stream":"(0110)"`},
		{"accepts", question{Model: "ltl:GFb", Stream: "b(ac)"}, `"verdict":"rejected"`},
		{"run", question{Model: "re:(a|b|c)*a^w", Stream: "bc(a)", Steps: "2"}, `"spelt":["b","c","a"]`},
		{"compare", question{Model: "ltl:FGa", Other: "ltl:FG!(b|c)", Claim: "equiv"}, `"verdict":"equivalent"`},
		{"compare", question{Model: "ltl:FGa", Other: "ltl:FG!b", Claim: "equiv"}, `"witness":"(c)"`},
		{"classify", question{Model: "ltl:GF(a|b|c)"}, `"class":"clopen"`},
	} {
		c.q.Alphabet = "a, b, c"
		if r := ask(t.Context(), t, c.name, c.q); !strings.Contains(string(r.Answer), c.want) {
			t.Errorf("%s %+v: got %.300s and %v, want %s", c.name, c.q, r.Answer, r.Fault, c.want)
		}
	}
}
