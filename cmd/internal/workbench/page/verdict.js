// A verdict with its grounds, and what it does and does not promise. Each has a word and a sign besides its colour.
import { html } from "./dom.js";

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
