// Theorem 1: a model's translation, and the two run side by side.
import { choice, number, streamField } from "../controls.js";
import { button, download, fill, html } from "../dom.js";
import { activeAt, momentBox, showMoment } from "../moment.js";
import { Graph, Raster } from "../picture.js";
import { Player } from "../player.js";
import { Query } from "../query.js";
import { overwrite, state } from "../state.js";

function showTranslation({ kind, from, size, text, certified }) {
  return html("div", { class: "card translation" },
    html("p", {}, `From ${from}: `, html("b", {}, size), ". ",
      certified && "Its certificate passes."),
    button("Download", () => download(kind === "hoa" ? "automaton.hoa" : `${kind}.yaml`, "text/plain", text), { id: "download" }),
    button("Compare", () => overwrite({ other: text, view: "compare", t: 0 }), { title: "Make it model B" }),
    button("Edit", () => overwrite({ model: text, view: "model", to: "", t: 0 }), { title: "Put it in the editor, in place of the model" }));
}

export function translateView() {
  // The times at which the translation holds its source's steps 0, 1, 2, …
  const boundaries = () => run.answer?.boundaries ?? [];
  const leap = button("▸▸ Source step", () => player.go(boundaries().find((t) => t > player.t) ?? player.t), { id: "leap", title: "Go on to the source's next step" });
  const player = new Player("t", leap);
  const raster = new Raster(player);
  const titles = [html("h2"), html("h2")];
  const moments = [momentBox("This step of the source"), momentBox("This step of the translation")];
  const translation = new Query({
    id: "translation", class: "headline", question: "translate", doing: "Translating", cautious: true,
    body: () => ({ model: state.model, to: state.to }), show: showTranslation,
  });
  const run = new Query({
    id: "together", class: "card grows", question: "together", doing: "Running",
    body: () => translation.answer && { model: translation.answer.text, stream: state.stream, steps: state.steps },
    show: ({ figure }) => raster.show(figure),
  });
  // An automaton has no run of its source beside it, so its own graph is shown.
  const drawn = () => (translation.answer?.kind === "hoa" ? translation.answer.text : run.answer?.source_text);
  const graph = new Graph("source-graph", () => drawn() && { model: drawn() }, { small: true });
  const cards = moments.map((moment, i) => html("div", { class: `card ${i ? "target" : "source"}` }, titles[i], moment));
  const stage = html("div", { class: "stage" },
    html("div", { class: "pair" }, html("div", { class: "column configurations" }, cards), html("div", { class: "column pictures" }, graph.query.panel, run.panel)),
    player.element);
  return {
    id: "translate", title: "Translate", player, queries: [translation, run, graph.query],
    content: [
      html("div", { class: "toolbar" },
        choice("to", "Into", [["", "the other kind"], ["network", "a network"], ["machine", "a machine"], ["language", "Π₂⁰ sets"], ["hoa", "HOA"]]),
        streamField(), number("steps", "Steps", "auto")),
      translation.panel, stage,
    ],
    draw() {
      const { track, source } = run.answer ?? {};
      stage.hidden = !translation.answer;
      player.sync(track?.last);
      const step = Math.max(0, boundaries().findLastIndex((t) => t <= player.t));
      cards[0].hidden = Boolean(track && !source);
      graph.query.panel.hidden = Boolean(track && !drawn());
      leap.hidden = !source;
      fill(titles[0], source && `The ${source.kind}, at step ${Math.min(step, source.last)}`);
      fill(titles[1], track && `The ${track.kind} made from it, at t\u00a0=\u00a0${player.t}`);
      showMoment(moments[0], source, step);
      showMoment(moments[1], track, player.t);
      graph.mark(source ? activeAt(source, step) : activeAt(track, player.t));
      raster.moveTo(player.t);
    },
  };
}
