// The search box. Enter asks who bears the name; the suggestions are entities already known.

import { get } from "../api.js";
import { debounced, fill, h } from "../dom.js";
import { counted, typeName } from "../format.js";
import { address, current, refresh } from "../router.js";

const input = document.querySelector("#search");
const list = document.querySelector("#suggestions");
let options = [];
let active = 0;

export function startSearch() {
  const lookUp = debounced(suggest, 100);
  input.addEventListener("input", () => {
    offer(input.value.trim() ? [asking(input.value.trim())] : []);
    lookUp();
  });
  input.addEventListener("keydown", press);
  input.addEventListener("blur", () => offer([]));
  // Else the box would lose its focus, and the list close, before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  addEventListener("hashchange", showName);
  showName();
}

function showName() {
  const [view, { name = "" }] = current();
  if (document.activeElement !== input) input.value = view === "name" ? name : "";
}

const asking = (name) => [address("name", { name }), `Who is “${name}”?`, "Search the documents"];

async function suggest() {
  const query = input.value.trim();
  if (!query) return;
  const page = await get("entities", { query, limit: 6 }).catch(() => ({ items: [] }));
  if (query !== input.value.trim() || document.activeElement !== input) return;
  const found = page.items.map(({ id, label, type, document_count }) => [
    address("entity", { id }),
    label,
    `${typeName(type)} · ${counted(document_count, "document")}`,
  ]);
  const all = [
    address("entities", { query }),
    `All ${counted(page.total ?? 0, "match", "matches")}`,
  ];
  const text = [address("search", { query }), `Passages with “${query}”`, "Search the text"];
  offer([asking(query), ...found, ...(page.total > found.length ? [all] : []), text]);
}

function offer(choices) {
  options = choices;
  const item = ([to, label, detail], place) =>
    h(
      "li",
      { id: `suggestion-${place}`, role: "option", onclick: () => open(to) },
      h("span", label),
      h("small", detail),
    );
  fill(list, options.map(item)).hidden = !options.length;
  input.ariaExpanded = String(!list.hidden);
  activate(0);
}

function activate(place) {
  active = options.length ? (place + options.length) % options.length : 0;
  [...list.children].forEach((item, own) => (item.ariaSelected = String(own === active)));
  input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
}

function press(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step) {
    event.preventDefault();
    activate(active + step);
  } else if (event.key === "Enter" && input.value.trim()) {
    open((options[active] ?? asking(input.value.trim()))[0]);
  } else if (event.key === "Escape") {
    input.blur();
  }
}

function open(to) {
  input.blur();
  if (to === location.hash) refresh();
  else location.assign(to);
}
