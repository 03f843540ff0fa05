// The user's place on a page: how far it is scrolled, and what has the focus. It is kept while
// the page is drawn anew, and found again after Back or a reload.

const main = document.querySelector("main");
const FOCUSABLE = "a[href], button:enabled, input, select, textarea, summary, [tabindex='0']";
let wanted = null;
let last = {}; // a dialog or a disabled button takes the focus away, but not the place

const focusables = () => [...main.querySelectorAll(FOCUSABLE)];
const keyOf = (element) =>
  `${element.tagName} ${element.dataset.key ?? element.ariaLabel ?? element.textContent}`;

export const place = () => ({ ...last, y: scrollY });

/** Go back to a place, as soon as the parts that hold it have loaded. */
export function returnTo(found) {
  wanted = found;
  last = { key: found.key, index: found.index };
  settle();
}

export function settle() {
  if (!wanted) return;
  const { key, index, y } = wanted;
  const complete = !main.querySelector("[aria-busy=true]");
  if (y != null) scrollTo(0, y);
  if ([document.body, main].includes(document.activeElement)) {
    const all = focusables();
    const distance = (element) => Math.abs(all.indexOf(element) - index);
    const [same] = all.filter((e) => keyOf(e) === key).sort((a, b) => distance(a) - distance(b));
    const next = same ?? (complete && key && all[Math.min(index, all.length - 1)]);
    (next || main).focus({ preventScroll: true });
  }
  if (complete) wanted = null;
}

export const store = (address) => sessionStorage.setItem(address, JSON.stringify(place()));
export const stored = (address) => JSON.parse(sessionStorage.getItem(address)) ?? { y: 0 };

main.addEventListener("focusin", ({ target }) => {
  if (target !== main) last = { key: keyOf(target), index: focusables().indexOf(target) };
});
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  addEventListener(type, () => (wanted = null), { passive: true, capture: true });
}
