// Pictures that the server draws: a model's graph, with what is active marked, and a raster, with a cursor.
import { button, download, html, svg } from "./dom.js";
import { Query } from "./query.js";

// framed returns a picture's svg element, and a frame that fits it to its panel, or zooms it, and can save it.
function framed(text, name, most) {
  const drawing = document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  const { width, height } = drawing.viewBox.baseVal;
  drawing.removeAttribute("width");
  drawing.removeAttribute("height");
  const canvas = html("div", { class: "canvas", role: "group", "aria-label": name }, drawing);
  for (const [key, value] of Object.entries({ width, height, most })) canvas.style.setProperty(`--${key}`, value);
  const zoom = button("Zoom", () => {
    const zoomed = canvas.classList.toggle("zoomed");
    zoom.setAttribute("aria-pressed", zoomed);
    canvas.tabIndex = zoomed ? 0 : -1;
  }, { "aria-pressed": "false", "aria-label": `Zoom the ${name}` });
  const save = button("SVG", () => download(`${name}.svg`, "image/svg+xml", text), { "aria-label": `Save the ${name} as SVG` });
  return [drawing, html("div", { class: "picture" }, canvas, html("div", { class: "picture-tools" }, zoom, save))];
}

export class Graph {
  #nodes = [];

  // body is as for a Query.
  constructor(id, body, options = {}) {
    this.query = new Query({
      id, question: "graph", doing: "Drawing", fades: true, body, show: (answer) => this.#show(answer),
      ...options, class: `graph ${options.class ?? ""}`,
    });
  }

  #show({ svg: text, nodes }) {
    const [drawing, frame] = framed(text, "graph", "0.14rem");
    this.#nodes = (nodes ?? []).filter(({ kind }) => kind !== "set")
      .map(({ id, name, members }) => ({ element: drawing.getElementById(id), names: members ?? [name] }));
    // Several graphs share the page, and their ids would clash.
    drawing.querySelectorAll("[id]").forEach((element) => element.removeAttribute("id"));
    return frame;
  }

  // mark gives a heavy outline to the nodes that stand for any of these names.
  mark(active) {
    const wanted = new Set(active);
    for (const { element, names } of this.#nodes) element?.classList.toggle("active", names.some((name) => wanted.has(name)));
  }
}

export class Raster {
  #player;
  #columns = null;
  #cursor = svg("rect", { class: "cursor" });

  constructor(player) {
    this.#player = player;
  }

  show({ svg: text, columns }) {
    const [drawing, frame] = framed(text, "raster", "0.14rem");
    this.#columns = columns;
    drawing.append(this.#cursor);
    drawing.addEventListener("click", ({ clientX, clientY }) => {
      const { x } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
      this.#player.go(Math.floor((x - columns.left) / columns.pitch));
    });
    return frame;
  }

  moveTo(t) {
    if (!this.#columns) return;
    const { left, pitch, top, bottom } = this.#columns;
    for (const [name, value] of Object.entries({ x: left + t * pitch, y: top, width: pitch, height: bottom - top })) this.#cursor.setAttribute(name, value);
  }
}
