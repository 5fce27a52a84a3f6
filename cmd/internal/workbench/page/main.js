// Puts the page together: tabs, tools, editors and views, and the keys that work everywhere.
import { choice, input } from "./controls.js";
import { button, fill, html } from "./dom.js";
import { Editor } from "./editor.js";
import { link, refresh, showAddress, state, update, watch } from "./state.js";
import { compareView } from "./views/compare.js";
import { hierarchyView } from "./views/hierarchy.js";
import { modelView } from "./views/model.js";
import { precisionView } from "./views/precision.js";
import { runView } from "./views/run.js";
import { translateView } from "./views/translate.js";

const editors = { model: new Editor("model"), other: new Editor("other") };

// A view has an id, a title, its content, and its queries, each after those whose answers it uses. It may have a
// player, and a draw function for what changes without a new answer.
const views = [modelView(editors.model.query), runView(), compareView(), translateView(), hierarchyView(), precisionView()];

const current = () => views.find((view) => view.id === state.view) ?? views[0];

function open(view) {
  if (view !== current()) update({ view: view.id, t: 0 });
  view.tab.focus();
}

views.forEach((view, i) => {
  const keydown = (event) => {
    const to = { ArrowLeft: i - 1, ArrowRight: (i + 1) % views.length, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    open(views.at(to));
  };
  view.tab = button(view.title, () => open(view), { id: `tab-${view.id}`, role: "tab", "aria-controls": `view-${view.id}`, keydown });
  view.element = html("div", { id: `view-${view.id}`, class: "view", role: "tabpanel", "aria-labelledby": view.tab.id }, view.content);
});

const copy = button("Copy link", async () => {
  showAddress();
  copy.textContent = !link() ? "Too large for a link" : await navigator.clipboard.writeText(link()).then(() => "Copied", () => "See the address");
  setTimeout(() => (copy.textContent = "Copy link"), 1500);
}, { "aria-live": "polite" });

const fold = button("", () => update({ editor: state.editor === "hidden" ? "shown" : "hidden" }), { id: "fold" });

const sidebar = fill(document.getElementById("editors"), editors.model.element, editors.other.element,
  input("alphabet", "Alphabet", { placeholder: "such as a,b,c", title: "Inputs of which just one is 1 at each step" }));
fill(document.getElementById("tabs"), views.map((view) => view.tab));
fill(document.getElementById("views"), views.map((view) => view.element));
fill(document.getElementById("tools"), choice("seconds", "Time limit", [1, 5, 30, 120].map((seconds) => [seconds, `${seconds} s`])), fold, copy);

watch(() => {
  const comparing = current().id === "compare";
  sidebar.hidden = state.editor === "hidden";
  fold.textContent = sidebar.hidden ? "Show editor" : "Hide editor";
  editors.model.sync(comparing ? "Model A" : "Model");
  editors.other.sync(comparing && "Model B");
  for (const view of views) {
    const visible = view === current();
    view.tab.setAttribute("aria-selected", visible);
    view.tab.tabIndex = visible ? 0 : -1;
    view.element.hidden = !visible;
    view.queries.forEach((query) => query.sync(visible));
    if (visible) view.draw?.();
    else view.player?.sync();
  }
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    current().queries.forEach((query) => query.cancel());
    refresh();
  }
  const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, .zoomed");
  if (!taken && current().player?.press(event.key)) event.preventDefault();
});

refresh();
