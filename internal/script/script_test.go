package script_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/omeganet/omeganet/internal/script"
	"github.com/omeganet/omeganet/internal/yamldoc"
)

// weight calls a script whose first line is line 3 of a file.
func weight(ctx context.Context, source string) (string, error) {
	root, err := yamldoc.Parse("net.yaml", "kind: network\nscript: |\n  "+strings.ReplaceAll(source, "\n", "\n  ")+"\n")
	if err != nil {
		return "", err
	}
	f := script.Decode(ctx, root.Field("script"), "weight", "t")
	if f == nil {
		return "", root.Err()
	}
	result, err := f.Call(ctx, script.Int(3))
	if err != nil {
		return "", err
	}
	return result.Number()
}

func TestGuardsKeepTheMeaning(t *testing.T) {
	for body, want := range map[string]string{
		"return '1/%d' % (t + 1)": "1/4",
		"a = ['%(t)d', 7]; a[0] %= {'t': t}; a[1] %= 4; return a[0] + str(2 * a[1] % 4 * 5)": "310",
		"return t > 2": "1",
		"return 2 * '1' + '0' * t + str(t * t) + '1' * -1":                       "110009",
		"a = [1]; b = a; a += [2]; a *= 2; return len(b) * 10 + len(a)":          "24",
		"return max(key = lambda x: -x, *[1, t]) + int(0.5 * 4)":                 "3",
		"return 1 if t == 0 else t * weight(t - 1)":                              "6",
		"return ''.join([c.replace('a', '{}').format(t) for c in 'a1'.elems()])": "31",
	} {
		if got, err := weight(t.Context(), "def weight(t):\n  "+body); got != want || err != nil {
			t.Errorf("%s: got %q, %v", body, got, err)
		}
	}
}

func TestFaultsHaveTheirLineAndCause(t *testing.T) {
	const doubling = "def weight(t):\n  x = %s\n  for i in range(99): "
	for source, want := range map[string][2]string{
		"def weight(t):\n  while True: pass":                                    {"3", "does it loop forever?"},
		"def weight(t):\n  return weight(t)":                                    {"4", "does it recurse forever?"},
		"def weight(t):\n  return 1/3":                                          {"3", `return the string "1/3"`},
		"def weight(t):\n  return [1]":                                          {"3", "type list"},
		"def weight(t):\n  return 1 // 0":                                       {"4", "in weight(3): floored division by zero"},
		"def weight(t):\n  return (":                                            {"5", "in the script"},
		"def weight(t):\n  return time.now()":                                   {"4", "undefined: time"},
		"def weight(t):\n  print(t)":                                            {"4", "cannot print"},
		"x = 1\nload('other', 'y')":                                             {"4", "cannot load"},
		"def weight(): pass":                                                    {"2", "must define"},
		"seen = []\ndef weight(t): seen.append(t)":                              {"4", "frozen"},
		"def weight(t):\n  return '1' * 999999999":                              {"4", "memory"},
		"def weight(t):\n  return '%(a)s' * 99999 % {'a': '1' * 999999}":        {"4", "memory"},
		"def weight(t):\n  x = ['%(a)s' * 99999]; x[0] %= {'a': '1' * 999999}":  {"4", "memory"},
		"def weight(t):\n  return list(range(1 << 40))":                         {"4", "range is longer"},
		"def weight(t):\n  return ('1' * 99999).join(['1'] * 99999)":            {"4", "memory"},
		strings.Replace(doubling, "%s", "'1'", 1) + "x += x":                    {"5", "memory"},
		strings.Replace(doubling, "%s", "3", 1) + "x = x * x":                   {"5", "memory"},
		strings.Replace(doubling, "%s", "[1]", 1) + "x.extend(x)":               {"5", "memory"},
		strings.Replace(doubling, "%s", "1", 1) + "x = [x, x]\n  return str(x)": {"6", "memory"},
	} {
		_, err := weight(t.Context(), source)
		if err == nil || !strings.HasPrefix(err.Error(), "net.yaml:"+want[0]+": ") || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%s: got %v, want %v", source, err, want)
		}
	}
}

func TestAnEndedContextStopsAScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	root, err := yamldoc.Parse("net.yaml", "script: |\n  def f():\n    while True: pass\n")
	if err != nil {
		t.Fatal(err)
	}
	f := script.Decode(ctx, root.Field("script"), "f")
	if f == nil {
		t.Fatal(root.Err())
	}
	cancel()
	if _, err := f.Call(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
