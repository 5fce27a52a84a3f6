package workbench

import "testing"

func TestAlphabetConfinesAndIsKeptInTheAddress(t *testing.T) {
	p := newTab(t)
	p.visit("view", "compare", "model", "ltl:G(a | b) & F G a", "other", "ltl:F G (a & !b)")
	p.expect("#comparison", "different")
	p.replace("[name=alphabet]", "", "a,b")
	p.expect("#comparison", "equivalent", "Only streams over the alphabet a,b")
	p.await(`new URLSearchParams(location.hash.slice(1)).get("alphabet") === "a,b"`)
	p.click("#tab-run")
	p.replace("[name=stream]", "", "bb(a)")
	p.expect("#decision", "accepted", "bb(a)")
	p.expect(".moment .tape", "bbaa")
}

func TestTranslateToHOA(t *testing.T) {
	p := newTab(t)
	p.visit("view", "translate", "model", "ltl:G F u", "to", "hoa")
	p.expect("#translation", "an automaton of")
	p.expect(".target", "The automaton made from it")
	p.click("[title='Make it model B']")
	p.expect("#comparison", "equivalent")
	p.await(`document.getElementById("other-text").value.startsWith("HOA: v1")`)
}
