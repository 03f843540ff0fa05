// The search box. Enter asks who bears the name; the suggestions are entities already known.

import { get } from "../api.js";
import { counted, typeName } from "../format.js";
import { html, render, useLayoutEffect, useRef, useState } from "../html.js";
import { address, current, refresh } from "../router.js";

export const startSearch = () => render(html`<${Search} />`, document.querySelector(".search"));

const asking = (name) => [address("name", { name }), `Who is “${name}”?`, "Search the documents"];

async function suggestions(query) {
  const { total, items } = await get("entities", { query, limit: 6 }).catch(() => ({ items: [] }));
  const found = items.map(({ id, label, type, document_count }) => [
    address("entity", { id }),
    label,
    `${typeName(type)} · ${counted(document_count, "document")}`,
  ]);
  const all = total > found.length && `All ${counted(total, "match", "matches")}`;
  const text = [address("search", { query }), `Passages with “${query}”`, "Search the text"];
  return [asking(query), ...found, ...(all ? [[address("entities", { query }), all]] : []), text];
}

function Search() {
  const input = useRef();
  const [query, setQuery] = useState("");
  const [found, setFound] = useState({});
  const [active, setActive] = useState(0);
  const options = found.query === query ? found.options : query ? [asking(query)] : [];
  useLayoutEffect(() => {
    setActive(0);
    const suggest = async () => query && setFound({ query, options: await suggestions(query) });
    const timer = setTimeout(suggest, 100);
    return () => clearTimeout(timer);
  }, [query]);
  useLayoutEffect(() => {
    const showName = () => {
      const [view, { name = "" }] = current();
      if (document.activeElement !== input.current)
        input.current.value = view === "name" ? name : "";
    };
    addEventListener("hashchange", showName);
    showName();
  }, []);
  const open = ([to]) => {
    input.current.blur();
    if (to === location.hash) refresh();
    else location.assign(to);
  };
  const onKeyDown = (event) => {
    const [step, typed] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], event.target.value.trim()];
    if (event.isComposing) return;
    if (step) {
      event.preventDefault();
      setActive((active + step + options.length) % options.length || 0);
    }
    if (event.key === "Enter" && typed) open(options[active] ?? asking(typed));
    if (event.key === "Escape") event.target.blur();
  };
  const item = (option, place) => html`<li id="suggestion-${place}" role="option"
    aria-selected=${place === active} onClick=${() => open(option)}>
    <span>${option[1]}</span><small>${option[2]}</small>
  </li>`;
  // Else the box would lose its focus, and the list close, before the click.
  const onMouseDown = (event) => event.preventDefault();
  return html`<input ref=${input} id="search" type="search" role="combobox" maxlength="200"
      aria-label="Search a name" placeholder="Search a name" autocomplete="off" spellcheck=${false}
      aria-controls="suggestions" aria-expanded=${options.length > 0}
      aria-activedescendant=${options.length ? `suggestion-${active}` : ""} onKeyDown=${onKeyDown}
      onInput=${({ target }) => setQuery(target.value.trim())} onBlur=${() => setQuery("")} />
    <kbd aria-hidden="true">/</kbd>
    <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden=${!options.length}
      onMouseDown=${onMouseDown}>${options.map(item)}</ul>`;
}
