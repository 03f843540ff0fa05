// Elements are built, never parsed, so a string can only ever become text.

/** `h("a.button", {href}, "Open")`. The attributes may be left out. */
export const h = (selector, ...rest) => build(selector, "http://www.w3.org/1999/xhtml", rest);
export const svg = (selector, ...rest) => build(selector, "http://www.w3.org/2000/svg", rest);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

function build(selector, namespace, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}

/** Make `chosen` the only current one of `elements`. */
export function choose(elements, chosen) {
  for (const element of elements) element.setAttribute("aria-current", element === chosen);
}

export function debounced(action, milliseconds = 150) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
