// Preact, with htm's templates. A value in a template is only ever text, never markup.

import htm from "./vendor/htm/htm.mjs";
import { h } from "./vendor/preact/preact.mjs";

export { useLayoutEffect, useRef, useState } from "./vendor/preact/hooks.mjs";
export { Fragment, render } from "./vendor/preact/preact.mjs";

// Zero is dropped like false, so that `count && html`...`` shows nothing.
const shown = (child) => (Array.isArray(child) ? child.map(shown) : child || null);
export const html = htm.bind((type, props, ...children) => h(type, props, ...shown(children)));

export function debounced(action, milliseconds = 150) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
