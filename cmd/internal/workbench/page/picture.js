// Pictures that the server draws: a model's graph, with what is active marked, and a raster, with a cursor.
import { button, download, html, svg } from "./dom.js";
import { Query } from "./query.js";

// crop chooses the part of a picture that is shown. The style sheet limits its scale.
function crop(drawing, { x, y, width, height }) {
  drawing.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  const frame = drawing.closest(".picture");
  frame.style.setProperty("--width", width);
  frame.style.setProperty("--height", height);
}

// framed returns a picture's svg element, and a frame that fits it to its panel, or zooms it, and can save it.
function framed(text, name, saved = text) {
  const drawing = document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  drawing.removeAttribute("width");
  drawing.removeAttribute("height");
  const canvas = html("div", { class: `canvas ${name}`, role: "group", "aria-label": name }, drawing);
  const zoom = button("Zoom", () => {
    const zoomed = canvas.classList.toggle("zoomed");
    zoom.setAttribute("aria-pressed", zoomed);
    if (zoomed) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
  }, { "aria-pressed": "false", "aria-label": `Zoom the ${name}` });
  const save = button("SVG", () => download(`${name}.svg`, "image/svg+xml", saved), { "aria-label": `Save the ${name} as SVG` });
  const frame = html("div", { class: "picture" }, canvas, html("div", { class: "picture-tools" }, zoom, save));
  crop(drawing, drawing.viewBox.baseVal);
  return [drawing, frame];
}

export class Graph {
  #nodes = [];
  #uncropped = null;
  #small;

  // body is as for a Query. A small graph goes without its caption and legend.
  constructor(id, body, { small = false } = {}) {
    this.#small = small;
    this.query = new Query({ id, class: "card grows", question: "graph", doing: "Drawing", fades: true, body, show: (answer) => this.#show(answer) });
  }

  #show({ svg: text, nodes }) {
    const [drawing, frame] = framed(text, "graph");
    this.#nodes = (nodes ?? []).filter(({ kind }) => kind !== "set")
      .map(({ id, name, members }) => ({ element: drawing.getElementById(id), names: members ?? [name] }));
    // Several graphs share the page, and their ids would clash.
    drawing.querySelectorAll("[id]").forEach((element) => element.removeAttribute("id"));
    if (this.#small) {
      drawing.querySelectorAll("g.graph > text, g.graph > polygon").forEach((element) => element.remove());
      this.#uncropped = drawing;
    }
    return frame;
  }

  // mark gives a heavy outline to the nodes that stand for any of these names.
  mark(active) {
    // Only what is on screen can be measured.
    if (this.#uncropped?.checkVisibility()) {
      const { x, y, width, height } = this.#uncropped.getBBox();
      crop(this.#uncropped, { x: x - 6, y: y - 6, width: width + 12, height: height + 12 });
      this.#uncropped = null;
    }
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

  // The heading repeats the verdict, so where the page shows that, the room is better spent on the rows.
  show({ svg: text, columns }, { headed = true, saved } = {}) {
    const [drawing, frame] = framed(text, "raster", saved);
    if (!headed) {
      const y = columns.top - 4;
      crop(drawing, { x: 0, y, width: columns.width, height: columns.height - y });
      drawing.setAttribute("preserveAspectRatio", "xMidYMin");
    }
    frame.classList.toggle("tall", columns.height > 1.25 * columns.width);
    this.#columns = columns;
    drawing.append(this.#cursor);
    drawing.addEventListener("click", ({ clientX, clientY }) => {
      const { x } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
      this.#player.go(Math.floor((x - columns.left) / columns.pitch));
    });
    return frame;
  }

  // showRows gives all the room to the rows and the axis, and returns the notes beneath them as text.
  showRows(figure, saved) {
    const { top, bottom, width } = figure.columns;
    const frame = this.show(figure, { saved });
    const [drawing, end, margin] = [frame.querySelector("svg"), bottom + 20, 10];
    const lines = [...drawing.querySelectorAll("text")];
    const notes = lines.filter((line) => line.getAttribute("y") > end);
    [...notes, ...lines.filter((line) => line.getAttribute("y") < top - 4)].forEach((line) => line.remove());
    crop(drawing, { x: margin, y: top - 4, width: width - 2 * margin, height: end - top + 4 });
    return { frame, notes: notes.map((line) => line.textContent).join(" ") };
  }

  moveTo(t) {
    if (!this.#columns) return;
    const { left, pitch, top, bottom } = this.#columns;
    for (const [name, value] of Object.entries({ x: left + t * pitch, y: top, width: pitch, height: bottom - top })) this.#cursor.setAttribute(name, value);
  }
}
