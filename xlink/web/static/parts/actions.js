// Doing things: one at a time, each confirmed, and each judgement with a way back.

import { download, post } from "../api.js";
import { counted, inPageWords } from "../format.js";
import { html, render } from "../html.js";
import { refresh, refreshAll } from "../router.js";

const toast = document.querySelector("#toast");
const outdated = document.querySelector("#outdated");
const GLANCE = 400; // milliseconds; nobody reads what has been shown for less
const dismiss = () => render(null, toast);
let timer;
let settling;
let saving = Promise.resolve();

export const closeButton = (label, close) =>
  html`<button class="close" aria-label=${label} onClick=${close}>×</button>`;

export function tell(message, { action, failed = false } = {}) {
  const parts = [action, closeButton("Close the message", dismiss)];
  const words = html`<span>${inPageWords(message)}</span>`;
  render(html`<div class=${failed && "failed"}>${words}${parts}</div>`, toast);
  clearTimeout(timer);
  if (!failed) timer = setTimeout(dismiss, 10_000);
}

export const complain = (error) =>
  tell(error.message, { failed: true, action: remedyButton(error) });

/** Presses are ignored while an action runs, so none can answer a question not yet seen. */
export async function act(action, refused = complain) {
  if (document.body.classList.contains("working")) return;
  document.body.classList.add("working");
  try {
    await action();
  } catch (error) {
    refused(error);
  } finally {
    document.body.classList.replace("working", "settling");
    clearTimeout(settling);
    settling = setTimeout(() => document.body.classList.remove("settling"), GLANCE);
  }
}

/** For answers to a list, which come too fast for `act`: each waits for the one before it. */
export const inTurn = (action) => (saving = saving.then(action, action));

/** A double click or keystroke counts once: by the second, another row or question may be there. */
export const once = (action) => (event) =>
  (event.detail ? event.detail > 1 : document.body.classList.contains("settling")) || action();

export function button(label, action, { key, repeatable, ...attributes } = {}) {
  const press = () => act(action);
  const wiring = { onClick: repeatable ? press : once(press), "aria-keyshortcuts": key };
  const hint = key && html`<kbd aria-hidden="true">${key.toUpperCase()}</kbd>`;
  return html`<button type="button" ...${wiring} ...${attributes}>${label}${hint}</button>`;
}

/** A button that changes the project, and so is not shown to a reader. */
export const edit = (label, action, more = {}) =>
  button(label, action, { ...more, class: `editing ${more.class ?? ""}` });

export const strip = (words, ...actions) =>
  html`<div class="strip"><span>${words}</span>${actions}</div>`;

export const outdate = (words) =>
  render(strip(words, button("Show it as it is now", refreshAll)), outdated);
addEventListener("refreshed", () => render(null, outdated));

/** What the server says would get past a failure. */
export function remedyButton({ remedy, judgement }, again = refreshAll) {
  const [label, action] =
    {
      undo: [`Undo judgement ${judgement}`, () => undo(judgement)],
      reload: ["Show it as it is now", refreshAll],
      "no-embedding": ["Go on without it", () => post("no-embedding", {}).then(() => again())],
    }[remedy] ?? [];
  const closing = () => {
    document.querySelector("dialog")?.close();
    dismiss();
    return action();
  };
  return label && button(label, closing);
}

/** For a judgement's `seen`, so that it is refused if these are no longer as they were shown. */
export const seen = (...shown) =>
  Object.fromEntries(shown.map((one) => [one.reference ?? one.id, one.version ?? one.digest]));

/** The same, for some ids, from the `seen` that came with a list. */
export const seenIn = (all, ...ids) => Object.fromEntries(ids.map((id) => [id, all[id]]));

const words = ({ description, together: { length } }) =>
  length > 1 ? `${description}, and ${counted(length - 1, "judgement")} like it` : description;

export async function judge(kind, body, saved) {
  const made = await post(kind, body);
  saved?.(made);
  await refresh();
  tell(`Saved: ${words(made)}.`, { action: button("Undo", () => undo(made.together)) });
}

/** `number` may be a list. */
export async function undo(number, saved) {
  const undone = await post("undo", { number });
  const implied = undone.implied_by;
  saved?.();
  await refreshAll();
  const still = implied.length ? ` Judgement ${implied.join(" and ")} still has its effect.` : "";
  tell(`Undone: ${words(undone)}.${still}`);
}

export function reportButtons(subject, title, hasPages) {
  const save = (more) => () =>
    download("report", { ...subject, ...more }, `${title.slice(0, 80)}.html`);
  return [
    button("Save report", save(), { title: "One HTML file to hand to a colleague" }),
    hasPages && button("…with pages", save({ pictures: true }), { title: "With pictures of the quoted pages" }),
    button("…with notes", save({ notes: true }), { title: "With the team’s notes" }),
  ];
}
