// The user's place on a page, to find again after Back or a reload: how far the page and its panes
// are scrolled, and what has the focus.

const main = document.querySelector("main");
const FOCUSABLE = "a[href], button:enabled, input, select, textarea, summary, [tabindex='0']";
let wanted = null;
let last = {}; // a dialog or a disabled button takes the focus away, but not the place

const focusables = () => [...main.querySelectorAll(FOCUSABLE)];
const keyOf = (element) =>
  `${element.tagName} ${element.dataset.key ?? element.ariaLabel ?? element.textContent}`;

const panes = () => [...main.querySelectorAll(".text, .shelf, .original")];

export const focus = () => last;
const place = () => ({ ...last, y: scrollY, tops: panes().map((pane) => pane.scrollTop) });

/** Go back to a place, as soon as the parts that hold it have loaded. */
export function returnTo(found) {
  wanted = found;
  last = { key: found.key, index: found.index };
  settle();
}

export function settle() {
  if (!wanted) return;
  const { key, index, y, tops = [] } = wanted;
  const complete = !main.querySelector("[aria-busy=true]");
  if (y != null) scrollTo(0, y);
  panes().forEach((pane, place) => (pane.scrollTop = tops[place] ?? pane.scrollTop));
  if ([document.body, main].includes(document.activeElement)) {
    const all = focusables();
    const distance = (element) => Math.abs(all.indexOf(element) - index);
    const [same] = all.filter((e) => keyOf(e) === key).sort((a, b) => distance(a) - distance(b));
    const next = same ?? (complete && key && all[Math.min(index, all.length - 1)]);
    (next || main).focus({ preventScroll: true });
  }
  if (complete) wanted = null;
}

export const store = (visit) => sessionStorage.setItem(visit, JSON.stringify(place()));
export const stored = (visit) => JSON.parse(sessionStorage.getItem(visit));

main.addEventListener("focusin", ({ target }) => {
  if (target !== main) last = { key: keyOf(target), index: focusables().indexOf(target) };
});
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  addEventListener(type, () => (wanted = null), { passive: true, capture: true });
}
