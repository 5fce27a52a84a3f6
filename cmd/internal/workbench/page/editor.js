// A model's text, with line numbers, the examples, and its error at its line.
import { button, fill, html, sentence } from "./dom.js";
import { Query } from "./query.js";
import { exampleName, exampleText, examples, overwrite, state, update } from "./state.js";

const starters = [
  ["ltl", "an LTL formula", "ltl:G F u\n"],
  ["re", "an ω-regular expression", "re:(0|1)*0^w\n"],
];

// A mirror of more lines or characters than these would stall the page, so such a text goes without.
const mostLines = 5000;
const mostCharacters = 500_000;

export class Editor {
  #key;
  // The mirror lies under the text and wraps as it does, so its lines can carry the numbers and the mark.
  #mirror = html("div", { class: "mirror", "aria-hidden": "true" });
  #mirrored = null;
  #marked = null;
  #title = html("span");
  #picker;
  #text;

  constructor(key) {
    this.#key = key;
    this.#text = html("textarea", {
      id: `${key}-text`, spellcheck: "false", autocapitalize: "off", "aria-describedby": `${key}-summary`,
      input: () => update({ [key]: this.#text.value }),
    });
    this.#picker = html("select", { id: `${key}-example`, "aria-label": "Example", change: () => this.#pick(this.#picker.value) },
      html("option", { value: "", disabled: true }, "Pick an example…"),
      html("optgroup", { label: "Examples" }, examples.map(({ name, summary }) => html("option", { value: name, title: summary }, name))),
      html("optgroup", { label: "Start from" }, starters.map(([value, label]) => html("option", { value }, label))));
    this.query = new Query({
      id: `${key}-summary`, class: "summary", question: "describe", doing: "Reading",
      body: () => ({ model: state[key] }),
      show: ({ size }) => html("p", {}, html("b", {}, "✓ "), sentence(size)),
      showFault: ({ line, message }) => html("span", { class: "fault" },
        line > 0 && button(`Line ${line}`, () => this.#jumpTo(line), { class: "jump", title: "Go to this line" }), message),
    });
    this.element = html("div", { class: "editor" },
      html("div", { class: "bar" }, html("label", { for: this.#text.id }, this.#title), this.#picker),
      html("div", { class: "sheet" }, html("div", {}, this.#mirror, this.#text)), this.query.panel);
  }

  #pick(name) {
    overwrite({ [this.#key]: exampleText(name) ?? starters.find(([value]) => value === name)[2], t: 0 });
    this.#mirror.firstChild?.scrollIntoView({ block: "nearest" });
  }

  #jumpTo(line) {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#marked?.scrollIntoView({ block: "center" });
  }

  #reflect(text) {
    if (text === this.#mirrored) return;
    let lines = (this.#mirrored = text).split("\n", mostLines + 1);
    const plain = lines.length > mostLines || text.length > mostCharacters;
    this.element.classList.toggle("plain", plain);
    if (plain) lines = [];
    const rows = [...this.#mirror.children];
    rows.slice(lines.length).forEach((row) => row.remove());
    lines.forEach((line, i) => {
      const row = rows[i] ?? this.#mirror.appendChild(html("div", { "data-line": i + 1 }));
      if (row.textContent !== line) row.textContent = line;
    });
  }

  // sync hides the editor if it is given no title.
  sync(title) {
    const text = state[this.#key];
    this.element.hidden = !title;
    this.query.sync(Boolean(title));
    fill(this.#title, title);
    if (this.#text.value !== text) this.#text.value = text;
    this.#picker.value = exampleName(text) ?? "";
    this.#reflect(this.#text.value);
    const { fault } = this.query;
    this.#text.setAttribute("aria-invalid", Boolean(fault));
    this.#marked?.classList.remove("marked");
    this.#marked = fault?.line ? this.#mirror.children[fault.line - 1] ?? this.#mirror.lastChild : null;
    this.#marked?.classList.add("marked");
  }
}
