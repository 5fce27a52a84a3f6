// A language's place among the Borel classes, and the chain of cycles that gives its Wagner degree.
import { code, facts, html, svg } from "../dom.js";
import { Query } from "../query.js";
import { state } from "../state.js";
import { badge, confinement } from "../verdict.js";

// Each class has its name, a formula that is in no lower one, its centre in the diagram, and the classes just below.
const classes = {
  "bc-pi2": { name: "BC(Π₂⁰)", sample: "GF a & FG b", x: 230, y: 42, below: ["sigma2", "pi2"] },
  sigma2: { name: "Σ₂⁰", sample: "FG a", x: 100, y: 152, below: ["delta2"] },
  pi2: { name: "Π₂⁰", sample: "GF a", x: 360, y: 152, below: ["delta2"] },
  delta2: { name: "Δ₂⁰", sample: "F a & G b", x: 230, y: 262, below: ["open", "closed"] },
  open: { name: "Σ₁⁰ open", sample: "F a", x: 100, y: 372, below: ["clopen"] },
  closed: { name: "Π₁⁰ closed", sample: "G a", x: 360, y: 372, below: ["clopen"] },
  clopen: { name: "Δ₁⁰ clopen", sample: "a", x: 230, y: 482, below: [] },
};

const contains = (upper, lower) => upper === lower || classes[upper].below.some((id) => contains(id, lower));

function diagram(place, exact) {
  const edges = Object.values(classes).flatMap(({ x, y, below }) => below.map((id) => svg("line", { x1: x, y1: y, x2: classes[id].x, y2: classes[id].y })));
  const boxes = Object.entries(classes).map(([id, { name, sample, x, y }]) => {
    const [standing, remark] = id === place ? ["place", exact ? "★ least class" : "★ at most this"]
      : contains(id, place) ? ["above", "✓ in it"] : exact ? ["outside", "✗ not in it"] : ["open-question", "? not known"];
    return svg("g", { class: standing, "data-class": id, transform: `translate(${x} ${y})` },
      svg("rect", { x: -92, y: -38, width: 184, height: 76, rx: 12 }),
      svg("text", { y: -12, class: "title" }, name), svg("text", { y: 8, class: "sample" }, `e.g. ${sample}`), svg("text", { y: 28, class: "remark" }, remark));
  });
  return svg("svg", { class: "borel", viewBox: "0 0 460 524", role: "img", "aria-label": `The Borel classes. The language is in ${classes[place].name}.` }, edges, boxes);
}

// ordinal sets w^2*3+1 as ω²·3 + 1.
const ordinal = (text) =>
  text.replaceAll("w", "ω").replaceAll("*", "·").replaceAll("+", " + ").split(/\^(\d+)/).map((part, i) => (i % 2 ? html("sup", {}, part) : part));

// A chain is drawn as it is meant: each cycle around the one before.
const chain = (cycles) => cycles.reduce((inner, { witness, accepts }) =>
  html("div", { class: `cycle ${accepts ? "accepts" : "rejects"}` }, html("p", {}, badge(accepts ? "accepted" : "rejected"), " ", code(witness)), inner), null);

const reaches = (text) => html("p", { class: "reaches" }, `↓ ${text}`);

const forest = (trees) => html("div", { class: "forest" }, trees.map(({ chains, branches }) =>
  html("div", { class: "tree" }, chains.map((cycles, i) => [i > 0 && reaches("reaches"), chain(cycles)]), branches && [reaches("reaches both"), forest(branches)])));

function showClass({ class: place, meaning, exact, chain: length, degree, side, inputs, trees, message }) {
  const evidence = exact ? [
    facts([["Wagner degree", ordinal(degree)], ["longest chain", length], ["side", side]]),
    html("h2", {}, "Why it is no simpler"),
    html("p", { class: "aside" }, `Each box is a cycle of a deterministic automaton for the language, with a stream that ends in it (inputs: ${inputs?.join(", ") || "none"}). The cycles nest as the boxes do.`),
    forest(trees),
  ] : html("p", {}, `This is only an upper bound, read off the acceptance condition, because ${message}.`);
  return html("div", { class: "pair" }, html("div", { class: "card diagram" }, diagram(place, exact)),
    html("div", { class: "card evidence", tabindex: 0, role: "group", "aria-label": "Evidence" },
      html("p", { class: "class-name" }, !exact && "At most ", classes[place].name), html("p", {}, meaning), confinement() && html("p", {}, confinement()), evidence));
}

export function hierarchyView() {
  const place = new Query({
    id: "place", class: "grows", question: "classify", doing: "Classifying", cautious: true,
    body: () => ({ model: state.model }), show: showClass,
  });
  return { id: "hierarchy", title: "Hierarchy", content: place.panel, queries: [place] };
}
