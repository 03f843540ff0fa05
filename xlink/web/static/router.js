// An address such as #/entity?id=e1 names a view: an async function from parameters to a page.

import { queryString } from "./api.js";
import { fill, h } from "./dom.js";
import { failure } from "./parts/states.js";

const main = document.querySelector("main");
let views;
let latest = 0;

export const address = (view, parameters) => `#/${view}${queryString(parameters)}`;
export const go = (view, parameters) => location.assign(address(view, parameters));

export function current() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)(.*)$/s);
  return [view || "entities", Object.fromEntries(new URLSearchParams(query))];
}

/** The present address with some parameters changed. */
export function changed(changes) {
  const [view, parameters] = current();
  return address(view, { ...parameters, ...changes });
}

/** Keep a part's state in the address, so that it outlives a reload or a judgement. */
export const remember = (changes) => history.replaceState(null, "", changed(changes));

export async function refresh() {
  const turn = ++latest;
  const [view, parameters] = current();
  main.ariaBusy = "true";
  const show = Object.hasOwn(views, view) ? views[view] : unknown;
  const page = await show(parameters).catch((error) => failure(error, remedy(error)));
  if (turn !== latest) return;
  // Parts of the new page load later; until then the old height holds the scroll position.
  main.style.minHeight = `${main.offsetHeight}px`;
  fill(main, page).ariaBusy = "false";
  document.title = [main.querySelector("h1")?.textContent, "xlink"].filter(Boolean).join(" · ");
  for (const link of document.querySelectorAll("[data-views]")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(view) ? "page" : null;
  }
}

export function start(given) {
  views = given;
  addEventListener("hashchange", async () => {
    await refresh();
    main.style.minHeight = "";
    scrollTo(0, 0);
    if (document.activeElement === document.body) main.focus({ preventScroll: true });
  });
  refresh();
}

/** Only a fault of the server or the store may have passed by the next try. */
const remedy = ({ status }) =>
  status < 500
    ? h("a.button", { href: "#/" }, "All entities")
    : h("button", { onclick: refresh }, "Try again");

async function unknown() {
  throw Object.assign(new Error("There is no such page."), { status: 404 });
}
