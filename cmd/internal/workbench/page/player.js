// The controls that step through a run. The step is the state's t.
import { button, fill, html } from "./dom.js";
import { state, update } from "./state.js";

const playInterval = 300;

export class Player {
  #last = null;
  #timer = null;
  #noun;
  #readout = html("output", { class: "readout", "aria-live": "off" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step", input: () => this.go(this.#slider.valueAsNumber) });
  #play = button("Play", () => this.#toggle(), { class: "play" });

  // Extras are more buttons.
  constructor(noun, ...extras) {
    this.#noun = noun;
    const move = (symbol, name, key, to) => button(symbol, () => this.go(to()), { "aria-label": name, title: `${name} (${key})` });
    this.element = html("fieldset", { class: "player", "aria-label": "Step through the run" },
      move("|◂", "First step", "Home", () => 0), move("◂", "Previous step", "←", () => this.t - 1), this.#play,
      move("▸", "Next step", "→", () => this.t + 1), move("▸|", "Last step", "End", () => this.#last),
      extras, this.#slider, this.#readout);
  }

  get t() {
    return this.#within(Math.trunc(Number(state.t)) || 0);
  }

  #within(t) {
    return Math.max(0, Math.min(t, this.#last ?? 0));
  }

  go(t) {
    if (this.#last !== null) update({ t: this.#within(t) });
  }

  // press takes a key that no control wanted, and reports whether it was used.
  press(key) {
    const to = { ArrowLeft: this.t - 1, ArrowRight: this.t + 1, Home: 0, End: this.#last }[key];
    if (to !== undefined) this.go(to);
    return to !== undefined;
  }

  #toggle() {
    if (this.#timer) return this.#pause();
    this.#timer = setInterval(() => this.go(this.t + 1), playInterval);
    this.#play.textContent = "Pause";
    if (this.t === this.#last) this.go(0);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#play.textContent = "Play";
  }

  // sync takes the last step of the run, or nothing while there is none to show.
  sync(last) {
    this.#last = last ?? null;
    this.element.disabled = this.#last === null;
    if (this.#timer && (this.#last === null || this.t === this.#last)) this.#pause();
    this.#slider.max = this.#last ?? 0;
    this.#slider.value = this.t;
    fill(this.#readout, this.#last !== null && [html("b", {}, `${this.#noun} = ${this.t}`), ` of ${this.#last}`]);
  }
}
