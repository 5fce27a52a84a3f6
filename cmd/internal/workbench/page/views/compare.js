// Two models: the verdict on all streams, and the witness replayed on both.
import { choice, number } from "../controls.js";
import { code, html, sentence } from "../dom.js";
import { momentBox, showMoment } from "../moment.js";
import { Graph, Raster } from "../picture.js";
import { Player } from "../player.js";
import { Query } from "../query.js";
import { state } from "../state.js";
import { badge, banner, confinement } from "../verdict.js";

const names = ["A", "B"];

function showComparison({ verdict, method, bound, witness, inputs, obstacle, sides }) {
  const covered = `No lasso of size up to ${bound} is a witness.`;
  if (witness) {
    return banner(verdict,
      ["The witness ", html("code", { id: "witness" }, witness), inputs.length > 1 && ` (inputs ${inputs.join(", ")})`, " was decided on both models:"],
      sides.map((side, i) => html("span", { class: "side" }, html("b", {}, `${names[i]} `), badge(side.verdict), ` ${side.grounds}`)));
  }
  if (verdict === "bounded") return banner(verdict, covered, "That is no proof. The models may differ on a longer lasso, or only on streams that never repeat.", confinement());
  if (verdict === "unknown") return banner(verdict, sentence(obstacle), bound > 0 && covered, "Nothing else is claimed: the models may agree or differ. A longer time limit or a smaller bound may help.", confinement());
  return banner(verdict, `Proved on every infinite stream, by ${method}.`, confinement());
}

export function compareView() {
  const player = new Player("t");
  const rasters = names.map(() => new Raster(player));
  const moments = names.map((name) => momentBox(`This step of ${name}`));
  const comparison = new Query({
    id: "comparison", class: "headline", question: "compare", doing: "Searching for a proof or a witness", cautious: true,
    body: () => ({ model: state.model, other: state.other, claim: state.claim, bound: state.bound, inputs: state.inputs }),
    show: showComparison,
  });
  const replay = new Query({
    id: "replay", class: "grows", question: "replay", doing: "Replaying the witness",
    body: () => comparison.answer?.witness &&
      { model: state.model, other: state.other, streams: comparison.answer.sides.map((side) => side.stream), steps: state.steps },
    show: ({ figure, halves }) => halves.map((half, i) => {
      const { frame, notes } = rasters[i].showRows(half, figure.svg);
      return html("div", { class: "card half" }, frame,
        html("div", { class: "beside" }, html("h2", {}, `Model ${names[i]}`), moments[i], html("p", { class: "aside" }, notes)));
    }),
  });
  const stage = html("div", { class: "stage" }, replay.panel, player.element);
  // With no witness to replay, the room goes to the two graphs.
  const unrefuted = () => comparison.answer && !comparison.answer.witness;
  const graphs = ["model", "other"].map((key) => new Graph(`${key}-graph`, () => unrefuted() && { model: state[key] }));
  const gallery = html("div", { class: "stage" }, graphs.map(({ query }) => query.panel));
  return {
    id: "compare", title: "Compare", player, queries: [comparison, replay, ...graphs.map(({ query }) => query)],
    content: [
      html("div", { class: "toolbar" },
        choice("claim", "Claim", [["equiv", "A and B are equivalent"], ["implies", "A implies B"]]),
        number("bound", "Bound", "none"), choice("inputs", "Inputs", [["name", "by name"], ["position", "by position"]]), number("steps", "Steps", "auto")),
      comparison.panel, stage, gallery,
    ],
    draw() {
      const tracks = replay.answer?.tracks;
      stage.hidden = !comparison.answer?.witness;
      gallery.hidden = !unrefuted();
      player.sync(tracks && Math.max(...tracks.map((track) => track.last)));
      rasters.forEach((raster) => raster.moveTo(player.t));
      moments.forEach((moment, i) => showMoment(moment, tracks?.[i], player.t));
    },
  };
}
