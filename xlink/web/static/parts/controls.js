import { debounced, fill, h } from "../dom.js";
import { number } from "../format.js";
import { place, returnTo } from "../place.js";
import { remember } from "../router.js";
import { load } from "./states.js";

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
      h(
        "a",
        { href, "aria-current": chosen, "data-key": text },
        text,
        count && h("small", number(count)),
      ),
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

/**
 * A list that is filtered, sorted and paged in place, with its `state` kept in the address.
 * `draw` is given the state and `pages`, a function from the total to the pager.
 */
export function listing(state, size, draw) {
  const element = h("div");
  state.offset = Number(state.offset) || 0;
  const pages = (total) => pager(total, state.offset, size, (offset) => change({ offset }));
  const content = () => draw({ ...state, limit: size }, pages);
  const change = (changes) => {
    remember(Object.assign(state, { offset: 0 }, changes));
    load(element, content(), () => {
      returnTo({ ...place(), y: null });
      if (!("offset" in changes)) return;
      element.scrollTop = 0;
      if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    });
  };
  return { element, change, drawn: async () => fill(element, await content()) };
}
