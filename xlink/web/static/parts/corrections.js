// Judgements on whole entities: on one, or on those that are ticked in a list.

import { get, path } from "../api.js";
import { counted, typeName } from "../format.js";
import { debounced, html, useState } from "../html.js";
import { redraw } from "../router.js";
import { button, edit, judge, seen } from "./actions.js";
import { actions, chips, menu } from "./controls.js";
import { dialog, field } from "./dialog.js";
import { hint, later } from "./states.js";

export async function typeMenu(chosen, { other = true } = {}) {
  const learned = (await get("concepts")).map(({ name }) => name.toUpperCase());
  const types = ["PERSON", "ORG", "PLACE", ...learned, ...(other ? ["OTHER"] : [])];
  return menu({ name: "type" }, Object.fromEntries(types.map((t) => [t, typeName(t)])), chosen);
}

export function rename(entity) {
  const given = { name: "label", defaultValue: entity.label, required: true, maxlength: 300 };
  dialog("Rename", html`<input ...${given} aria-label="Label" />`, "Save", ({ label }, close) =>
    judge("rename", { entity: entity.id, label, seen: seen(entity) }, close),
  );
}

export async function retype(entities, saved) {
  const content = [labels(entities), field("Type", await typeMenu(entities[0].type))];
  dialog("Change the type", content, "Save", ({ type }, close) =>
    judge("retype", { ...those(entities), type }, () => [close(), saved?.()]),
  );
}

const labels = (entities) => chips(entities.map(({ label }) => label));
const those = (entities) => ({ entities: entities.map(({ id }) => id), seen: seen(...entities) });
export const dismiss = (entities, saved) => judge("dismiss", those(entities), saved);
export const merge = (entities, saved) => judge("merge", those(entities), saved);

export function mergeWith(entity) {
  const ask = `Who else is ${entity.label}?`;
  pickEntity("Merge", ask, "Merge", entity, (other, close) => merge([entity, other], close));
}

/** A dialog in which to find another entity than this one. It first offers those `near`. */
export function pickEntity(title, question, label, { id, name, near }, submit, query = name) {
  const offered = new Map();
  const choice = (other) => {
    offered.set(other.id, other);
    const { type, document_count: count, terms = [] } = other;
    const size = count ? counted(count, "document") : "on this page";
    const details = [typeName(type), size, terms.slice(0, 4).join(", ")].filter(Boolean);
    return html`<label key=${other.id}>
      <input type="radio" name="other" value=${other.id} required />
      <span>${other.label}<small>${details.join(" · ")}</small></span>
    </label>`;
  };
  const choices = async (query) => {
    const found = near && !query ? near : (await get("entities", { query, limit: 30 })).items;
    const others = found.filter((other) => other.id !== id);
    return others.length ? others.map(choice) : hint("No other entity matches.");
  };
  const content = [hint(question), html`<${Finder} first=${query} choices=${choices} />`];
  dialog(title, content, label, ({ other }, close) => {
    if (!other) throw new Error("Find the other entity, and choose it.");
    return submit(offered.get(other), close);
  });
}

function Finder({ first = "", choices }) {
  const [query, setQuery] = useState(first);
  const [onInput] = useState(() => debounced(({ target }) => setQuery(target.value)));
  const label = "Find an entity";
  const given = { "aria-label": label, placeholder: label, defaultValue: first, onInput };
  const found = later(() => choices(query), { class: "choices" });
  return html`<input type="search" ...${given} />${found}`;
}

const selections = new Map();

/** What is ticked in the list of this name. It outlasts a change of filter, page or view. */
export function selection(name) {
  if (!selections.has(name)) selections.set(name, new Set());
  const ticked = selections.get(name);
  const toggle = (key) => redraw(ticked.delete(key) || ticked.add(key));
  const box = (key, label) => html`<input type="checkbox" class="tick" checked=${ticked.has(key)}
    aria-label="Select ${label}" data-key=${key} onChange=${() => toggle(key)} />`;
  return { ticked, toggle, box, clear: () => ticked.clear() };
}

export const selectionBar = (count, summary, ...buttons) =>
  html`<div class="selection">${count && html`<div>${summary}${actions(buttons)}</div>`}</div>`;

/** Tick boxes for the `shown` entities, and the bar that acts on those ticked, as they are now. */
export async function ticking(name, shown, extra) {
  const { ticked, box, clear } = selection(name);
  const now = async (id) => {
    const gone = (error) => (error.status === 404 ? {} : Promise.reject(error));
    const entity =
      shown.find((one) => one.id === id) ?? (await get(path`entities/${id}`).catch(gone)).entity;
    return entity?.id === id ? entity : ticked.delete(id) && null;
  };
  const all = (await Promise.all([...ticked].map(now))).filter(Boolean);
  const title = "These are no names at all, and are to stay out of the list";
  const bar = selectionBar(
    all.length,
    html`<div><strong>${all.length} selected</strong>${labels(all)}</div>`,
    extra?.(all),
    all.length > 1 && edit("Merge", () => merge(all, clear), { class: "primary" }),
    edit("Change type", () => retype(all, clear)),
    edit("Not a name", () => dismiss(all, clear), { title }),
    button("Clear", () => redraw(clear())),
  );
  return { bar, box: ({ id, label }) => box(id, label) };
}
