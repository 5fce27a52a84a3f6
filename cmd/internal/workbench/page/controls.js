// Labelled controls, each tied to one key of the state.
import { html } from "./dom.js";
import { state, update, watch } from "./state.js";

function tied(key, label, control) {
  control.name = key;
  control.addEventListener("input", () => update({ [key]: control.value }));
  watch(() => {
    if (control.value !== state[key]) control.value = state[key];
  });
  return html("label", { class: `field field-${key}` }, html("span", {}, label), control);
}

export const input = (key, label, attributes = {}) =>
  tied(key, label, html("input", { type: "text", spellcheck: "false", autocomplete: "off", ...attributes }));

// The server checks what is typed, and says what is wrong with it.
export const number = (key, label, placeholder) => input(key, label, { inputmode: "numeric", class: "number", placeholder });

export const choice = (key, label, options) =>
  tied(key, label, html("select", {}, options.map(([value, text]) => html("option", { value }, text))));

export const streamField = () => input("stream", "Stream", { placeholder: "such as 11(01); empty for a sample" });
