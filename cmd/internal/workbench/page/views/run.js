// One model on one stream: the verdict, the firing pattern, and the run step by step.
import { number, streamField } from "../controls.js";
import { code, facts, html } from "../dom.js";
import { activeAt, momentBox, showMoment } from "../moment.js";
import { Graph, Raster } from "../picture.js";
import { Player } from "../player.js";
import { Query } from "../query.js";
import { state } from "../state.js";
import { banner } from "../verdict.js";

function showDecision({ stream, verdict, grounds, without }) {
  if (without) return html("p", { class: "card aside" }, `There is no verdict: ${without}.`);
  if (verdict === "unknown") return banner(verdict, [code(stream), " is not decided: ", grounds], "Nothing is claimed either way. The run below is exact, but shows only a beginning.");
  return banner(verdict, [code(stream), " · proved · ", grounds.replace(/^by /, "method: ")]);
}

export function runView() {
  const player = new Player("t");
  const raster = new Raster(player);
  const moment = momentBox("This step");
  const graph = new Graph("run-graph", () => ({ model: state.model }), { small: true });
  const seed = number("seed", "Seed");
  seed.hidden = true;
  const decision = new Query({
    id: "decision", class: "headline", question: "accepts", doing: "Deciding", cautious: true,
    body: () => ({ model: state.model, stream: state.stream }), show: showDecision,
  });
  const pattern = new Query({
    id: "pattern", question: "pattern", doing: "Seeking the firing pattern",
    body: () => decision.answer && decision.answer.verdict !== "unknown" && { model: state.model, stream: state.stream }, show: facts,
  });
  const run = new Query({
    id: "run", class: "card grows", question: "run", doing: "Running", fades: true,
    body: () => ({ model: state.model, stream: state.stream, steps: state.steps, seed: state.seed }),
    show: ({ figure }) => raster.show(figure, { headed: false }),
  });
  return {
    id: "run", title: "Run", player, queries: [run, graph.query, decision, pattern],
    content: [
      html("div", { class: "toolbar" }, streamField(), number("steps", "Steps", "auto"), seed),
      decision.panel, pattern.panel, run.panel, player.element,
      html("div", { class: "pair short" }, html("div", { class: "card" }, moment), graph.query.panel),
    ],
    draw() {
      const track = run.answer?.track;
      player.sync(track?.last);
      seed.hidden = track ? !track.random : seed.hidden && state.seed === "1";
      pattern.panel.hidden = decision.answer?.verdict === "unknown" || pattern.answer?.length === 0;
      graph.mark(activeAt(track, player.t));
      raster.moveTo(player.t);
      showMoment(moment, track, player.t);
    },
  };
}
