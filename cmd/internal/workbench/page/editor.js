// A model's text, with line numbers, the examples, and its error at its line.
import { button, fill, html, sentence } from "./dom.js";
import { Query } from "./query.js";
import { exampleName, exampleText, examples, state, update } from "./state.js";

const starters = [
  ["ltl", "an LTL formula", "ltl:G F u\n"],
  ["re", "an ω-regular expression", "re:(0|1)*0^w\n"],
];

export class Editor {
  #key;
  #numbers = html("pre", { class: "numbers" });
  #mark = html("div", { class: "mark", hidden: true }, "✗");
  #gutter = html("div", { class: "gutter", "aria-hidden": "true" }, this.#numbers, this.#mark);
  #title = html("span");
  #picker;
  #text;
  #lines = 0;

  constructor(key) {
    this.#key = key;
    this.#text = html("textarea", {
      id: `${key}-text`, wrap: "off", spellcheck: "false", autocapitalize: "off", "aria-describedby": `${key}-summary`,
      input: () => update({ [key]: this.#text.value }),
      scroll: () => (this.#gutter.style.translate = `0 ${-this.#text.scrollTop}px`),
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
      html("div", { class: "sheet" }, this.#gutter, this.#text), this.query.panel);
  }

  #pick(name) {
    update({ [this.#key]: exampleText(name) ?? starters.find(([value]) => value === name)[2], t: 0 });
    this.#text.scrollTo(0, 0);
  }

  #jumpTo(line) {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#text.scrollTo(0, this.#mark.offsetTop - this.#text.clientHeight / 2);
  }

  // sync hides the editor if it is given no title.
  sync(title) {
    const text = state[this.#key];
    this.element.hidden = !title;
    this.query.sync(Boolean(title));
    fill(this.#title, title);
    if (this.#text.value !== text) this.#text.value = text;
    this.#picker.value = exampleName(text) ?? "";
    const lines = text.split("\n").length;
    if (lines !== this.#lines) fill(this.#numbers, Array.from({ length: (this.#lines = lines) }, (_, i) => i + 1).join("\n"));
    const line = Math.min(this.query.fault?.line ?? 0, lines);
    this.#text.setAttribute("aria-invalid", Boolean(this.query.fault));
    this.#mark.hidden = !line;
    this.#mark.dataset.line = line;
    this.#mark.style.setProperty("--line", line);
  }
}
