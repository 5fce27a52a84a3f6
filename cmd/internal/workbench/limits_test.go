package workbench

import "testing"

// paste replaces the model's text by the value of a script.
func (p *tab) paste(script string) {
	p.Helper()
	evaluate[bool](p, `((field) => (field.value = `+script+`, field.dispatchEvent(new Event("input"))))(document.getElementById("model-text"))`)
}

func TestLargeTextsLeaveThePageWorking(t *testing.T) {
	p := newTab(t)
	p.visit("model", "ltl:F earlier", "editor", "hidden")
	p.paste(`"\n".repeat(6000) + "ltl:G ("`)
	p.expect("#graph", "error at line 6001")
	p.await(`document.querySelector(".mirror").children.length === 0`)
	p.paste(`"#" + "ω".repeat(400000) + "\nltl:F later"`)
	p.expect("#graph", "later")
	p.await(`location.hash === ""`)
	p.click("#tools > button:last-child")
	p.await(`document.getElementById("tools").textContent.includes("Too large")`)
}

func TestHorizonGoesWithItsModel(t *testing.T) {
	p := newTab(t)
	p.visit("view", "precision", "model", "example:four-rows", "ticks", "50")
	p.expect("#cut", "through tick")
	p.paste(`"ltl:G ("`)
	p.expectNo("#horizon")
}
