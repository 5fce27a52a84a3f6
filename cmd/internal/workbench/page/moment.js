// One step of a run: the input, and the cells, tapes, states or rows. A track is a run as the server records it.
import { code, count, fill, html } from "./dom.js";

// No more than these are shown at once.
const mostCells = 60;
const mostOnStack = 8;

const row = (name, ...content) => html("div", { class: "row" }, html("span", { class: "name" }, name), html("div", { class: "values" }, content));

// squares shows the stretch of some symbols that is around the head, in a width of that many rem.
function squares(symbols, head, room, endless) {
  const widest = symbols.reduce((most, symbol) => Math.max(most, symbol.length), 1);
  const mostSquares = Math.max(3, Math.floor(room / Math.max(1.3, 0.5 + 0.6 * widest)));
  const first = Math.max(0, Math.min(head - (mostSquares >> 1), symbols.length - mostSquares));
  const more = html("span", { class: "more" }, "…");
  return html("div", { class: "tape" }, first > 0 && more.cloneNode(true),
    symbols.slice(first, first + mostSquares).map((symbol, i) => html("span", { class: "square", "aria-current": first + i === head && "true" }, symbol)),
    (endless || first + mostSquares < symbols.length) && more);
}

const inputRow = (track, position, room) =>
  track.inputs.length > 0 && row(`input ${track.inputs.join(",")}`, squares(track.spelt, position, room, track.endless));

// The middle of a long fraction is left out; the whole is in its title.
const exact = (value) =>
  html("span", { class: "exact", title: value }, value.split("/").map((part) => (part.length > 16 ? `${part.slice(0, 7)}…${part.slice(-4)}` : part)).join("/"));

function cellRows(cells, title = "cells") {
  const all = Object.entries(cells);
  const shown = (all.length > mostCells / 2 ? all.filter(([, value]) => value !== "0") : all).slice(0, mostCells);
  return row(title,
    shown.map(([name, value]) => html("span", { class: `cell ${value === "1" ? "firing" : value === "0" ? "quiet" : ""}` }, html("span", {}, name), " = ", exact(value))),
    shown.length < all.length && html("span", { class: "more" }, `and ${all.length - shown.length} more${shown.length < mostCells ? ", all 0" : ""}`));
}

const stateRow = (name, ...remarks) => row("state", html("span", { class: "cell firing state" }, name || "(halted)"), remarks);

const configurationRows = ({ state, tapes }, room, ...remarks) =>
  [stateRow(state, remarks), tapes.map(({ name, symbols, head }) => row(`tape ${name}`, squares(symbols, head, room)))];

// lastBoundary is the latest moment of a compiled model, up to t, at which it holds a configuration of its source.
const lastBoundary = (track, t) => track.run.trace?.findLast((moment) => moment.t <= t && moment.source);

// A register is the sum of its cells, so those that are not 0 are all there is to it.
function stack(title, symbols, register, tape, cells) {
  const held = register.filter((name) => cells[name] !== "0").map((name) => exact(cells[name]));
  const digits = symbols.slice(0, mostOnStack).map((symbol) => tape.digits[symbol]);
  return row(title,
    html("div", { class: "tape stack" }, symbols.slice(0, mostOnStack).map((symbol) => html("span", { class: "square" }, symbol)),
      symbols.length === 0 && html("span", { class: "more" }, "empty"), symbols.length > mostOnStack && html("span", { class: "more" }, "…")),
    html("span", { class: "cell" }, held.length ? held.flatMap((value) => [" + ", value]).slice(1) : "0",
      digits.length > 0 && [` = 0.${digits.join(tape.base > 10 ? " " : "")}${symbols.length > mostOnStack ? "…" : ""}`, html("sub", {}, tape.base)]));
}

function stackRows(track, t) {
  const boundary = lastBoundary(track, t);
  if (!boundary) return row("machine", html("span", { class: "more" }, "the clock is starting; no configuration is held yet"));
  const { source, cells } = boundary;
  return [
    stateRow(source.state, html("span", { class: "more" }, `step ${source.t}, decoded at t\u00a0=\u00a0${boundary.t}`)),
    source.tapes.map(({ name, symbols, head }, i) => [
      stack(`${name}: left stack`, symbols.slice(0, head).reverse(), track.stacks[i].left, track.stacks[i], cells),
      row(`${name}: scanned`, squares([symbols[head]], 0, 0)),
      stack(`${name}: right stack`, symbols.slice(head + 1), track.stacks[i].right, track.stacks[i], cells),
    ]),
  ];
}

const halting = (track, t, words) => track.run.halted && t === track.last && html("b", {}, words);

const rowsOf = {
  network(track, t, room) {
    const cells = Object.entries(track.run.trace[t].cells);
    const part = (outputs) => Object.fromEntries(cells.filter(([name]) => track.outputs.includes(name) === outputs));
    return [track.stacks ? stackRows(track, t) : inputRow(track, t, room), cellRows(part(true), "outputs"),
      cells.length > track.outputs.length && cellRows(part(false), "hidden")];
  },
  machine(track, t, room) {
    const moment = track.run.trace[t];
    const boundary = lastBoundary(track, t);
    return [boundary && cellRows(boundary.source, `decoded at t\u00a0=\u00a0${boundary.t}`), inputRow(track, moment.read, room),
      configurationRows(moment, room, halting(track, t, "halts: no rule fits"))];
  },
  automaton: (track, t, room) => [inputRow(track, t, room), stateRow(track.run.states[t] ?? "(none)", halting(track, t, "no run goes on from here"))],
  language: (track, t, room) => [inputRow(track, t, room), Object.entries(track.run.rows).map(([name, passed]) => row(code(name), `${count(passed[t], "row")} passed`))],
};

// activeAt names the cells that are at 1, or the states that the run is in.
export function activeAt(track, step) {
  if (!track) return [];
  const t = Math.min(step, track.last);
  if (track.kind === "language") return [];
  if (track.kind !== "network") {
    const state = track.run.states[t] ?? "";
    return /^\{.*\}$/.test(state) ? state.slice(1, -1).split(", ") : [state];
  }
  const firing = Object.entries(track.run.trace[t].cells).filter(([, value]) => value === "1").map(([name]) => name);
  return [...firing, ...track.inputs.filter((_, i) => track.letters[t]?.[i] === "1")];
}

// showMoment fills a box with step t, or with the last step of a run that ended sooner. With no track it is emptied.
export function showMoment(box, track, t) {
  if (!track) return fill(box);
  const room = (0.7 * box.clientWidth) / parseFloat(getComputedStyle(box).fontSize) - 3.2;
  return fill(box, rowsOf[track.kind](track, Math.min(t, track.last), room));
}

export const momentBox = (label) => html("div", { class: "moment", tabindex: 0, role: "group", "aria-label": label });
