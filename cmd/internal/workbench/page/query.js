// A question to the server, and the panel that shows its answer.
//
// The question is a function of the state. The moment that it changes, the old answer is withdrawn and the old
// request is aborted, so whatever a panel shows as ready belongs to what is on screen.
import { button, fill, html, sentence } from "./dom.js";
import { refresh, state } from "./state.js";

// A pause this long, in milliseconds, merges a burst of changes into one request.
const debounce = 25;

export const cautionList = (cautions) => cautions.map((text) => html("p", { class: "caution" }, html("b", {}, "⚠ "), sentence(text)));

export class Query {
  answer = null;
  fault = null;
  cautions = [];
  #options;
  #asked = null;
  #request = null;
  #shownSubject;
  #status = html("div", { class: "status", role: "status" });
  #notices = html("div");
  #content = html("div", { class: "content" });

  // body returns what to send, or nothing if there is nothing to ask. show makes the content from an answer.
  // With fades the old content stays, marked as out of date, until there is new: that suits pictures, never verdicts.
  // With subject it stays only while that function's value is the same.
  // With cautious the models' notes and failing certificates come before the content.
  constructor(options) {
    this.#options = options;
    this.panel = html("section", { id: options.id, class: `panel ${options.class ?? ""}`, "data-state": "idle" }, this.#status, this.#notices, this.#content);
  }

  // sync brings the panel into line with the state. One that is out of sight does no work.
  sync(visible) {
    if (!visible && !this.#request) return;
    const fields = visible && this.#options.body();
    const body = fields && { ...fields, alphabet: state.alphabet };
    const asked = body ? JSON.stringify([state.seconds, body]) : null;
    if (asked === this.#asked) return;
    this.#asked = asked;
    if (body) this.#ask(body);
    else this.#withdraw("idle");
  }

  cancel() {
    if (this.#request) this.#offerAgain("cancelled", "Cancelled. There is no answer.");
  }

  #offerAgain(phase, message) {
    const focused = this.panel.contains(document.activeElement);
    const again = button("Ask again", () => {
      this.#asked = null;
      refresh();
    });
    this.#withdraw(phase, html("span", {}, message), again);
    if (focused) again.focus();
  }

  #withdraw(phase, ...status) {
    this.#request?.abort();
    this.#request = this.answer = this.fault = null;
    if (!this.#options.fades || phase === "idle" || this.#options.subject?.() !== this.#shownSubject) fill(this.#content);
    fill(this.#notices);
    this.#enter(phase, status);
  }

  #enter(phase, status) {
    this.panel.dataset.state = phase;
    this.#content.inert = phase !== "ready";
    fill(this.#status, this.#content.inert && this.#content.hasChildNodes() && html("b", {}, "Out of date."), status);
  }

  async #ask(body) {
    this.#withdraw("working", html("span", { class: "spinner" }), html("span", {}, `${this.#options.doing}…`),
      button("Cancel", () => this.cancel(), { class: "cancel", title: "Escape cancels all work" }));
    const { signal } = (this.#request = new AbortController());
    await new Promise((resume) => setTimeout(resume, debounce));
    const reply = await send(this.#options.question, body, signal);
    if (signal.aborted) return;
    this.#request = null;
    if (reply.refusal) this.#offerAgain("failed", reply.refusal);
    else if (reply.fault) this.#fail(reply.fault);
    else this.#succeed(reply);
    refresh();
  }

  #fail(fault) {
    this.#withdraw("failed", (this.#options.showFault ?? showFault)(fault));
    this.fault = fault;
  }

  #succeed({ answer, cautions = [] }) {
    this.answer = answer;
    this.#shownSubject = this.#options.subject?.();
    fill(this.#content, this.#options.show(answer));
    this.cautions = cautions;
    fill(this.#notices, this.#options.cautious && cautionList(cautions));
    this.#enter("ready");
  }
}

// The editor shows what is wrong with a model's text, so while it is in sight the panels only point there.
function showFault({ field, line, message }) {
  if (!field) return html("span", { class: "fault" }, sentence(message));
  return html("span", {}, `${field === "other" ? "Model B" : "The model"} has an error${line ? ` at line ${line}` : ""}`,
    html("span", { class: "cause" }, `: ${message}`), ".");
}

async function send(question, body, signal) {
  try {
    const response = await fetch(`ask/${question}?seconds=${encodeURIComponent(state.seconds)}`, {
      method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal,
    });
    return response.ok ? await response.json() : { refusal: sentence((await response.text()).trim()) };
  } catch {
    return { refusal: "The server does not answer. Is omeganet-lab serve still running?" };
  }
}
