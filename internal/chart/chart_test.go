package chart

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"strings"
	"testing"
)

func sample(log bool, points ...Point) Chart {
	return Chart{Title: "a < b", X: Axis{"noise σ", log}, Y: Axis{"errors", log}, Series: []Series{
		Line{"theory", points}, Points{"measured", points, true},
	}}
}

func TestEveryKindOfDataRendersInBothFormats(t *testing.T) {
	for name, points := range map[string][]Point{
		"none":    nil,
		"one":     {{X: 1, Y: 1}},
		"plain":   {{X: 1, Y: 2, Below: 1, Above: 1}, {X: 10, Y: 30}, {X: 200, Y: 40}, {X: 300, Y: 4}},
		"hostile": {{X: 0, Y: -1}, {X: math.NaN(), Y: 1}, {X: 1, Y: math.Inf(1)}, {X: 2, Y: 1e-30, Below: 5}, {X: 3, Y: 1, Below: 1}},
	} {
		for _, log := range []bool{false, true} {
			svg, err := sample(log, points...).Render("plot.SVG")
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			for _, label := range []string{">a &lt; b<", ">noise σ<", ">theory<", ">measured<"} {
				if !bytes.Contains(svg, []byte(label)) {
					t.Errorf("%s: no text %s", name, label)
				}
			}
			if err := xml.Unmarshal(svg, &struct{}{}); err != nil || bytes.Contains(svg, []byte("Inf")) {
				t.Errorf("%s: the SVG is malformed or holds an infinity: %v", name, err)
			}
			if again, _ := sample(log, points...).Render("plot.svg"); !bytes.Equal(svg, again) || bytes.Contains(svg, []byte("NaN")) {
				t.Errorf("%s: the SVG varies or holds a NaN", name)
			}
			file, err := sample(log, points...).Render("plot.png")
			if size, fault := png.DecodeConfig(bytes.NewReader(file)); err != nil || fault != nil || size.Width != 1050 {
				t.Errorf("%s: PNG %+v: %v, %v", name, size, err, fault)
			}
		}
	}
}

func TestOtherExtensionsAreRefused(t *testing.T) {
	if _, err := (Chart{}).Render("plot.pdf"); err == nil || !strings.Contains(err.Error(), ".svg or .png") || CheckPath("plot") == nil {
		t.Errorf("got %v", err)
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, span := range map[string][2]float64{"0 5000 10000 15000 20000": {0, 20600}, "-0.1 0 0.1 0.2 0.3 0.4": {-0.13, 0.4}} {
		var labels []string
		for _, tick := range roundTicks(span[0], span[1]) {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v: got %s, want %s", span, got, want)
		}
	}
}
