import { number } from "../format.js";
import { debounced, html } from "../html.js";
import { address, change, current, redraw, remember } from "../router.js";

export const link = (label, view, parameters, attributes) =>
  html`<a href=${address(view, parameters)} ...${attributes}>${label}</a>`;
export const linkButton = (label, view, parameters) =>
  link(label, view, parameters, { class: "button" });
export const entityLink = ({ id, label }) => link(label, "entity", { id });
export const actions = (...buttons) => html`<div class="actions">${buttons}</div>`;
export const section = (title) => html`<h2 class="section">${title}</h2>`;
export const table = (rows, head) =>
  html`<table class="list">${head && html`<thead>${head}</thead>`}<tbody>${rows}</tbody></table>`;
export const chips = (items) =>
  html`<p class="terms">${items.map((item) => html`<span>${item}</span>`)}</p>`;

/** Facts on one line, with dots between them. */
export const facts = (...items) =>
  html`<p class="facts">${items.map((item) => item && html`<span>${item}</span>`)}</p>`;

export const heading = (title, details, ...buttons) =>
  html`<header class="heading"><div><h1>${title}</h1>${details}</div>${actions(buttons)}</header>`;

/** `choices` are [value, label, count], and `href` gives a value's address. */
export function tabs(name, choices, chosen, href) {
  const tab = ([value, label, count]) =>
    html`<a href=${href(value)} aria-current=${value === chosen} data-key=${label}>
      ${label}${count && html`<small>${number(count)}</small>`}
    </a>`;
  return html`<nav class="tabs" aria-label=${name}>${choices.map(tab)}</nav>`;
}

/** `choices` maps each value to its label. */
export function menu(attributes, choices, chosen) {
  const option = ([value, label]) =>
    html`<option key=${value} value=${value} selected=${value === chosen}>${label}</option>`;
  return html`<select ...${attributes}>${Object.entries(choices).map(option)}</select>`;
}

const redrawSoon = debounced(redraw);

/** A box for one parameter of the address, which has each letter as soon as it is typed. */
export function filterBox(label, name = "query") {
  const onInput = ({ target }) => {
    remember({ [name]: target.value, offset: "" });
    redrawSoon();
  };
  const given = { "aria-label": label, placeholder: label, defaultValue: current()[1][name] ?? "" };
  return html`<input type="search" ...${given} onInput=${onInput} />`;
}

export function orderMenu(orders, order) {
  const onChange = ({ target }) => change({ order: target.value, offset: "" });
  return menu({ "aria-label": "Order", onChange }, orders, order);
}

/** Two boxes for dates, each a year, a month or a day. */
export const period = () =>
  Object.entries({ since: "From", until: "To" }).map(
    ([name, label]) => html`<input class="day" aria-label="${label} date"
      placeholder="${label} 2020-06" defaultValue=${current()[1][name] ?? ""}
      onChange=${({ target }) => change({ [name]: target.value.trim(), offset: "" })} />`,
  );

const turnPage = (offset) => change({ offset }).then(() => scrollTo(0, 0));

/** Nothing, if all fits on one page. `turn` is given the offset of the page that is wanted. */
export function pager(total, given, size, turn = turnPage) {
  const offset = Number(given) || 0;
  if (total <= size && !offset) return null;
  const last = Math.max(0, Math.ceil(total / size) - 1) * size;
  const step = (label, to, disabled) =>
    html`<button disabled=${disabled} onClick=${() => turn(to)}>${label}</button>`;
  const range = `${number(offset + 1)}–${number(Math.min(offset + size, total))}`;
  return html`<nav class="pager" aria-label="Pages">
    ${step("Previous", Math.min(Math.max(offset - size, 0), last), !offset)}
    <span>${offset < total ? `${range} of ${number(total)}` : "Past the end"}</span>
    ${step("Next", offset + size, offset >= last)}
  </nav>`;
}

/** Text that is typed and not yet saved. It outlasts a change of view, and a reload. */
export function draft(name) {
  const key = `${location.pathname} ${name}`;
  const onInput = ({ target }) => sessionStorage.setItem(key, target.value);
  return {
    text: (saved) => sessionStorage.getItem(key) ?? saved,
    box: (saved) => ({ defaultValue: sessionStorage.getItem(key) ?? saved, onInput }),
    drop: () => sessionStorage.removeItem(key),
  };
}
