// A verdict with its grounds, and what it does and does not promise. Each has a word and a sign besides its colour.
import { code, html } from "./dom.js";
import { state } from "./state.js";

const tones = {
  accepted: "yes", equivalent: "yes", holds: "yes",
  rejected: "no", different: "no", fails: "no",
  bounded: "bounded", unknown: "unknown",
};

const signs = { yes: "✓", no: "✗", bounded: "≤", unknown: "?" };

export const badge = (verdict) =>
  html("span", { class: `badge ${tones[verdict]}` }, html("span", { "aria-hidden": "true" }, `${signs[tones[verdict]]} `), html("b", {}, verdict));

export const banner = (verdict, ...lines) =>
  html("div", { class: `verdict ${tones[verdict]}`, role: "status" }, badge(verdict),
    html("div", {}, lines.filter(Boolean).map((line) => html("p", {}, line))));

// An answer about all streams holds only for those of the alphabet, and must say so: the field may be out of sight.
export const confinement = () => state.alphabet.trim() && ["Only streams over the alphabet ", code(state.alphabet), " are considered."];
