// Modal forms, and their fields.

import { html, render, useLayoutEffect, useRef, useState } from "../html.js";
import { focus, returnTo } from "../place.js";
import { act, remedyButton } from "./actions.js";
import { notice } from "./states.js";

const home = document.querySelector("#dialog");
let refused = {}; // the last form that was refused, to fill in if it is opened again

/** It closes once `submit` has succeeded. After a failure, what was typed is still there. */
export function dialog(title, content, label, submit) {
  render(null, home);
  render(html`<${Dialog} ...${{ title, content, label, submit }} />`, home);
}

function Dialog({ title, content, label, submit }) {
  const [box, [problem, setProblem]] = [useRef(), useState()];
  const name = `${location.hash} ${title}`;
  const close = () => box.current?.close();
  useLayoutEffect(() => {
    box.current.showModal();
    for (const input of box.current.querySelectorAll("input[name]:not([type]), textarea")) {
      if (refused.name === name) input.value = refused.values[input.name];
    }
    box.current.querySelector("input:not([type])")?.select();
  }, []);
  const onSubmit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.target));
    const send = async () => {
      setProblem((refused = {}).error);
      await submit(values, close);
      close();
    };
    act(send, (error) => setProblem((refused = { name, values, error }).error));
  };
  // Escape is soon pressed by mistake, so a long text is kept as a refused one is.
  const onCancel = ({ target }) => {
    const values = Object.fromEntries(new FormData(box.current.firstChild));
    if (target.querySelector("textarea")) refused = { name, values };
  };
  const onClose = () => {
    if (box.current) render(null, home); // else another dialog has taken its place
    returnTo(focus());
  };
  return html`<dialog ref=${box} aria-label=${title} onClose=${onClose} onCancel=${onCancel}>
    <form onSubmit=${onSubmit}>
      <h2>${title}</h2>
      ${content}
      <div role="alert">${problem && notice(problem.message, " ", remedyButton(problem))}</div>
      <div class="actions">
        <span class="hint waiting" />
        <button type="button" onClick=${close}>Cancel</button>
        <button class="primary">${label}</button>
      </div>
    </form>
  </dialog>`;
}

export const field = (label, control, hint) => html`<label class="field">
  <span>${label}</span>${control}${hint && html`<small>${hint}</small>`}
</label>`;
