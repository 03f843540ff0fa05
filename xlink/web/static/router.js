// The address holds the page's state. #/entity?id=e1 names a view: an async function from the
// address's parameters to a template. After any change the view runs again, and Preact alters only
// what differs, so counts and links cannot go stale, and typed text and scrolling stay.

import { forget, queryString, randomName } from "./api.js";
import { Fragment, html, render } from "./html.js";
import { focus, returnTo, store, stored } from "./place.js";

const main = document.querySelector("main");
const ALL_BUT_STATUS = /^(?!status)/; // that is slow on a large project, and few actions change it
let page; // what `start` was given
let visit; // names the entry of the history
let arriving; // the place to go to, until the visit has been drawn
let drawing;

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

export const remember = (changes) => history.replaceState(history.state, "", changed(changes));

/** Change the view in place, with no new entry in the history. */
export function change(changes) {
  remember(changes);
  return redraw();
}

/** Draw the view from fresh answers: by default all but the project's status. */
export function refresh(pattern = ALL_BUT_STATUS) {
  forget(pattern);
  if (pattern.test("entities")) dispatchEvent(new Event("refreshed"));
  return redraw();
}

export const refreshAll = () => refresh(/^/);

/** Draw the view from the answers that are kept. */
export function redraw() {
  const [view, parameters] = current();
  const draw = Object.hasOwn(page.views, view) ? page.views[view] : unknown;
  const unlessOvertaken = (action) => (result) => (own === drawing ? action(result) : drawing);
  const failed = (error) =>
    arriving || error.status < 500 || error.remedy || main.querySelector(":scope > .failure")
      ? show(view, page.failure(error))
      : ((main.ariaBusy = "false"), page.complain(error)); // a passing fault takes nothing away
  main.ariaBusy = "true";
  const own = draw(parameters).then(
    unlessOvertaken((content) => show(view, content)),
    unlessOvertaken(failed),
  );
  return (drawing = own);
}

function show(view, content) {
  // Some parts load later; until then this height holds the scroll position.
  if (arriving) main.style.minHeight = arriving.y ? `${arriving.y + innerHeight}px` : "";
  render(html`<${Fragment} key=${visit}>${content}<//>`, main);
  main.ariaBusy = "false";
  document.title = [main.querySelector("h1")?.textContent, "xlink"].filter(Boolean).join(" · ");
  for (const link of document.querySelectorAll("[data-views]")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(view) ? "page" : null;
  }
  returnTo(arriving ?? focus());
  arriving = null;
  dispatchEvent(new Event("drawn"));
}

/** `failure` draws an error in place of a view, and `complain` tells of one beside it. */
export function start(given) {
  page = given;
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => arriving || store(visit));
  addEventListener("hashchange", () => {
    if (!arriving) store(visit);
    document.querySelector("dialog")?.close();
    arrive(document.activeElement.closest(".tabs") && focus());
  });
  arrive();
}

function arrive(focused) {
  visit = history.state?.visit ?? randomName();
  history.replaceState({ visit }, "");
  arriving = stored(visit) ?? { ...focused, y: 0 };
  refresh();
}

async function unknown() {
  throw Object.assign(new Error("There is no such page."), { status: 404 });
}
