// What is shown while loading, when there is nothing, and when something fails.

import { html, useLayoutEffect, useState } from "../html.js";
import { settle } from "../place.js";
import { redraw } from "../router.js";
import { remedyButton } from "./actions.js";

export const empty = (heading, advice, ...rest) =>
  html`<div class="empty"><h2>${heading}</h2>${advice && html`<p>${advice}</p>`}${rest}</div>`;
export const notice = (...children) => html`<p class="notice">${children}</p>`;
export const hint = (...children) => html`<p class="hint">${children}</p>`;
export const badge = (words, title) => html`<span class="badge" title=${title}>${words}</span>`;

/** Only a fault of the server or the store may have passed by the next try. */
export const failure = (error) => html`<div class="empty failure" role="alert">
  <h2>${error.status === 404 ? "Not here" : "That did not work"}</h2>
  <p>${error.message}</p>
  <div class="actions">
    ${error.status === 404 && html`<a class="button" href="#/">All entities</a>`}
    ${!(error.status < 500) && html`<button onClick=${redraw}>Try again</button>`}
    ${remedyButton(error)}
  </div>
</div>`;

/** A part that the view does not wait for. It is drawn again whenever the view is. */
export const later = (draw, attributes) => html`<${Later} draw=${draw} ...${attributes} />`;

function Later({ draw, ...attributes }) {
  const [shown, show] = useState({});
  useLayoutEffect(() => {
    let isWanted = true;
    draw()
      .catch(failure)
      .then((content) => isWanted && show({ draw, content }));
    return () => (isWanted = false);
  }, [draw]);
  useLayoutEffect(settle, [shown]);
  return html`<div aria-busy=${shown.draw !== draw} ...${attributes}>${shown.content}</div>`;
}

/** `draw` is called only once it has been opened. */
export const fold = (title, draw) => html`<${Fold} title=${title} draw=${draw} />`;

function Fold({ title, draw }) {
  const [isOpen, setOpen] = useState(false);
  return html`<details onToggle=${({ target }) => setOpen(target.open)}>
    <summary>${title}</summary>${isOpen && later(draw)}
  </details>`;
}
