// A model's graph, and the facts that `omeganet info` gives.
import { facts, fill, html } from "../dom.js";
import { Graph } from "../picture.js";
import { cautionList } from "../query.js";
import { state } from "../state.js";

export function modelView(description) {
  const graph = new Graph("graph", () => ({ model: state.model }));
  const list = html("div", { id: "facts", class: "card" });
  return {
    id: "model", title: "Model", content: [graph.query.panel, list], queries: [graph.query],
    draw: () => fill(list, description.answer && [cautionList(description.cautions), facts(description.answer.facts)]),
  };
}
