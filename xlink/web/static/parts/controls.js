import { debounced, h } from "../dom.js";
import { number } from "../format.js";

/** Facts on one line, with dots between them. */
export const facts = (...items) =>
  h(
    "p.facts",
    items.map((item) => item && h("span", item)),
  );

export const heading = (title, details, ...actions) =>
  h("header.heading", h("div", h("h1", title), details), h("div.actions", actions));

/** Links, each given as [label, address, whether it is the current one, count]. */
export const tabs = (label, choices) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    choices.map(([text, href, chosen, count]) =>
      h("a", { href, "aria-current": chosen }, text, count && h("small", number(count))),
    ),
  );

export function filterBox(label, value, change) {
  const oninput = debounced((event) => event.target.isConnected && change(event.target.value));
  return h("input", { type: "search", "aria-label": label, placeholder: label, value, oninput });
}

/** Nothing, if all fits on one page. `turn` is given the offset of the page that is wanted. */
export function pager(total, offset, size, turn) {
  if (total <= size && !offset) return null;
  const last = Math.max(0, Math.ceil(total / size) - 1) * size;
  const step = (label, to, disabled) => h("button", { disabled, onclick: () => turn(to) }, label);
  const range = `${number(offset + 1)}–${number(Math.min(offset + size, total))}`;
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    step("Previous", Math.min(Math.max(offset - size, 0), last), !offset),
    h("span", offset < total ? `${range} of ${number(total)}` : "Past the end"),
    step("Next", offset + size, offset >= last),
  );
}

/** A modal form. `submit` runs, and the dialog closes, when its submit button is pressed. */
export function dialog(title, content, label, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.target));
    box.close();
  };
  const cancel = h("button", { type: "button", onclick: () => box.close() }, "Cancel");
  const actions = h("div.actions", cancel, h("button.primary", label));
  const form = h("form", { onsubmit }, h("h2", title), content, actions);
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() }, form);
  document.body.append(box);
  box.showModal();
}
