// The whole state of the page, and its form in the URL's fragment. Everything on screen follows from it.

export const examples = await (await fetch("examples.json")).json();

export const exampleText = (name) => examples.find((example) => example.name === name)?.text;

export const exampleName = (text) => examples.find((example) => example.text === text)?.name;

const defaults = {
  view: "model",
  model: exampleText("leaky"),
  other: exampleText("leaky-8bit"),
  alphabet: "",
  stream: "",
  steps: "",
  seed: "1",
  t: "0",
  claim: "equiv",
  bound: "",
  inputs: "name",
  to: "",
  bits: "120",
  ticks: "1000",
  seconds: "5",
  editor: "shown",
};

const holdsModel = (key) => key === "model" || key === "other";

function decode(fragment) {
  const decoded = { ...defaults };
  for (const [key, value] of new URLSearchParams(fragment.slice(1))) {
    const example = holdsModel(key) && value.startsWith("example:") && exampleText(value.slice("example:".length));
    if (Object.hasOwn(defaults, key)) decoded[key] = example || value;
  }
  return decoded;
}

// Every value is a string.
export const state = decode(location.hash);

// Browsers refuse a longer address.
const longestLink = 2_000_000;

// link is the address of the state, or nothing if it would be too long.
export function link() {
  const fields = new URLSearchParams();
  for (const [key, value] of Object.entries(state)) {
    const example = holdsModel(key) && exampleName(value);
    if (value !== defaults[key]) fields.set(key, example ? `example:${example}` : value);
  }
  const readable = fields.toString().replace(/%3A|%28|%29/g, decodeURIComponent);
  const address = `${location.origin}${location.pathname}#${readable}`;
  return address.length > longestLink ? undefined : address;
}

// An address that cannot hold the state holds none, and never an earlier one.
const address = () => link() ?? `${location.pathname}#`;

export const showAddress = () => history.replaceState(null, "", address());

const watchers = [];

// watch has a function called on every change, in the order of the calls to watch.
export const watch = (watcher) => watchers.push(watcher);

export const refresh = () => watchers.forEach((watcher) => watcher());

// Browsers limit how often the address may change.
const addressDelay = 350;
let addressTimer;

export function update(changes) {
  for (const [key, value] of Object.entries(changes)) state[key] = String(value);
  refresh();
  addressTimer ??= setTimeout(() => {
    addressTimer = null;
    showAddress();
  }, addressDelay);
}

// overwrite is update for a change that replaces a model's text. The browser's Back brings the text back.
export function overwrite(changes) {
  showAddress();
  update(changes);
  history.pushState(null, "", address());
}

addEventListener("hashchange", (event) => update(decode(new URL(event.newURL).hash)));
