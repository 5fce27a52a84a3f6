// Theorem 2: a recognizer beside its cut to some bits, and the horizon through which they must agree.
import { number, streamField } from "../controls.js";
import { code, count, fill, html, svg } from "../dom.js";
import { Query } from "../query.js";
import { state, update } from "../state.js";

const chart = { width: 760, left: 104, right: 736, top: 62, line: 40, gap: 22 };

function axis(ticks, x, y) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(ticks / 10, 1)));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((size) => ticks / size <= 10);
  return [
    Array.from({ length: Math.floor(ticks / step) + 1 }, (_, i) =>
      [svg("line", { class: "rule", x1: x(i * step), x2: x(i * step), y1: y, y2: y + 6 }), svg("text", { class: "centred", x: x(i * step), y: y + 23 }, i * step)]),
    svg("line", { class: "rule", x1: chart.left, x2: chart.right, y1: y, y2: y }), svg("text", { class: "label", x: chart.left - 24, y: y + 23 }, "tick"),
  ];
}

function timeline({ ticks, horizon, parts, sets, spent }) {
  const { width, left, right, top, line, gap } = chart;
  const x = (tick) => left + (Math.min(tick, ticks) / ticks) * (right - left);
  const lane = (y, label, marks) =>
    [svg("line", { class: "lane", x1: left, x2: right, y1: y, y2: y }), svg("text", { class: "label", x: left - 12, y: y - 4 }, label), marks];
  const pulse = (y, kind) => (tick) => svg("rect", { class: `pulse ${kind}`, x: x(tick) - 1.5, y: y - 26, width: 3, height: 26 }, svg("title", {}, `tick ${tick}`));
  const lanes = sets.map(({ name, exact, cut }, i) => {
    const y = top + gap + line + i * (2 * line + gap);
    return [
      svg("text", { class: "set", x: 4, y: y - line + 6 }, name),
      lane(y, "exact", exact.map(pulse(y, "exact"))),
      lane(y + line, "cut", [cut.map(pulse(y + line, "cut")),
        exact.filter((tick) => !cut.includes(tick)).map((tick) => svg("text", { class: "missed centred", x: x(tick), y: y + line - 6 }, "✗"))]),
    ];
  });
  const last = top + sets.length * (2 * line + gap) + line + 6;
  const bottom = last + 14;
  // A flag's words go on the side of its line that has the room.
  const flag = (kind, tick, y, words) => svg("g", { class: kind }, svg("line", { x1: x(tick), x2: x(tick), y1: y - 14, y2: bottom }),
    svg("text", { x: x(tick) + (tick > 0.7 * ticks ? -7 : 7), y, "text-anchor": tick > 0.7 * ticks ? "end" : "start" }, words));
  const drawing = svg("svg", { class: "timeline", viewBox: `0 0 ${width} ${bottom + 32}`, role: "img", "aria-label": "The pulses of the exact network and of the cut one" },
    svg("rect", { class: "proved", x: left, y: top - 8, width: x(horizon) - left, height: bottom - top + 8 }),
    horizon > ticks / 6 && svg("text", { class: "promise", x: left + 6, y: top + 8 }, "proved equal"),
    lanes, lane(last, "cut: spent", spent != null && svg("rect", { class: "spent", x: x(spent), y: last - 14, width: right - x(spent), height: 14 })),
    axis(ticks, x, bottom), flag("horizon", horizon, 18, `horizon ${horizon}`), parts != null && flag("parting", parts, 42, `outputs part at ${parts}`));
  drawing.style.setProperty("--height", bottom + 32);
  return drawing;
}

function showCut(answer) {
  const { bits, horizon, parts, stream, ticks, cells } = answer;
  return [
    html("p", { class: "lead" }, `With ${count(bits, "bit")} in each weight, the cut network has the exact one's outputs on `, html("em", {}, "every"), " stream through tick ",
      html("b", { id: "horizon" }, horizon), ". On ", code(stream), parts != null ? [" they part at tick ", html("b", {}, parts), "."] : ` they have not parted by tick ${ticks}.`),
    html("div", { class: "chart" }, timeline(answer)),
    html("p", { class: "aside" }, `The recognizer has ${cells} cells, and one real weight for each Π₂⁰ set. It gives a pulse for each row of the set that the stream passes; `,
      "a stream is in the set if the pulses never end. When a cut weight runs out of digits, ", code("spent"), " fires and that set's later pulses are missed (✗), however many bits were kept."),
  ];
}

export function precisionView() {
  const readout = html("output", { class: "readout", "aria-live": "off" });
  const slider = html("input", { id: "bits", type: "range", min: 0, max: 500, step: 2, input: () => update({ bits: slider.value }) });
  const cut = new Query({
    id: "cut", class: "card grows", question: "cut", doing: "Running both networks", fades: true, cautious: true,
    subject: () => JSON.stringify([state.model, state.alphabet, state.stream]),
    body: () => ({ model: state.model, stream: state.stream, bits: state.bits, ticks: state.ticks }), show: showCut,
  });
  return {
    id: "precision", title: "Precision", queries: [cut],
    content: [
      html("div", { class: "toolbar" }, streamField(), number("ticks", "Ticks")),
      html("div", { class: "player" }, html("label", { for: slider.id }, "Bits in each weight"), slider, readout), cut.panel,
    ],
    draw() {
      slider.max = Math.max(cut.answer?.most_bits ?? slider.max, Number(state.bits) || 0);
      slider.value = state.bits;
      fill(readout, html("b", {}, state.bits), " bits");
    },
  };
}
