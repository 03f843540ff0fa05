// Modal forms, and their fields.

import { fill, h } from "../dom.js";
import { settle } from "../place.js";
import { act, remedyButton } from "./actions.js";

/** It closes once `submit` has succeeded. After a failure, what was typed is still there. */
export function dialog(title, content, label, submit) {
  const problem = h("div", { role: "alert" });
  const refused = (error) => fill(problem, h("p.notice", error.message, " ", remedyButton(error)));
  const onsubmit = (event) => {
    event.preventDefault();
    fill(problem);
    const values = Object.fromEntries(new FormData(event.target));
    act(async () => {
      await submit(values, () => box.close());
      box.close();
    }, refused);
  };
  const cancel = h("button", { type: "button", onclick: () => box.close() }, "Cancel");
  const actions = h("div.actions", h("span.hint.waiting"), cancel, h("button.primary", label));
  const form = h("form", { onsubmit }, h("h2", title), content, problem, actions);
  const onclose = () => {
    box.remove();
    settle();
  };
  const box = h("dialog", { "aria-label": title, onclose }, form);
  document.body.append(box);
  box.showModal();
}

export const field = (label, control, hint) =>
  h("label.field", h("span", label), control, hint && h("small", hint));

/** `choices` maps each value to its label. */
export const menu = (attributes, choices, chosen) =>
  h(
    "select",
    attributes,
    Object.entries(choices).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );
