// Doing things: one at a time, each confirmed, and each judgement with a way back.

import { download, post } from "../api.js";
import { fill, h } from "../dom.js";
import { refresh } from "../router.js";

const toast = document.querySelector("#toast");
let timer;

export function tell(message, { action, failed = false } = {}) {
  const dismiss = () => fill(toast);
  const close = h("button.close", { onclick: dismiss, "aria-label": "Dismiss" }, "×");
  fill(toast, h(failed ? "div.failed" : "div", h("span", message), action, close));
  clearTimeout(timer);
  if (!failed) timer = setTimeout(dismiss, 10_000);
}

/** Presses are ignored while an action runs, so none can answer a question not yet seen. */
export async function act(action) {
  if (document.body.classList.contains("working")) return;
  document.body.classList.add("working");
  try {
    await action();
  } catch (error) {
    tell(error.message, { failed: true });
  } finally {
    document.body.classList.remove("working");
  }
}

export function button(label, action, { key, ...attributes } = {}) {
  const wiring = { type: "button", onclick: () => act(action), "aria-keyshortcuts": key };
  const hint = key && h("kbd", { "aria-hidden": true }, key.toUpperCase());
  return h("button", { ...wiring, ...attributes }, label, hint);
}

export async function judge(kind, body) {
  const { number, description } = await post(kind, body);
  await refresh();
  tell(`Saved: ${description}.`, { action: button("Undo", () => undo(number)) });
}

export async function undo(number) {
  const { description } = await post("undo", { number });
  await refresh();
  tell(`Undone: ${description}.`);
}

export const reportButton = (subject, title) =>
  button("Save report", () => download("report", subject, `${title.slice(0, 80)}.html`), {
    title: "One HTML file to hand to a colleague",
  });
