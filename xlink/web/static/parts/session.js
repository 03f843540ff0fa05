// Logging in, in a project that has logins, and who is logged in.

import { get, post, whenRefused } from "../api.js";
import { html, render, useState } from "../html.js";
import { button } from "./actions.js";
import { field } from "./dialog.js";
import { notice } from "./states.js";

const home = document.querySelector("#login");
let loggingIn;

/** It lies over the page, so that what was typed before a session ended is still there after. */
function Login({ done }) {
  const [problem, setProblem] = useState();
  const onSubmit = (event) => {
    event.preventDefault();
    post("login", Object.fromEntries(new FormData(event.target))).then(done, setProblem);
  };
  const open = (box) => box?.open === false && queueMicrotask(() => box.open || box.showModal());
  return html`<dialog ref=${open} aria-label="Log in" onClose=${({ target }) => open(target)}>
    <form onSubmit=${onSubmit}>
      <h2>Log in</h2>
      ${field("Name", html`<input name="name" autocomplete="username" required />`)}
      ${field("Password", html`<input name="password" type="password" required />`)}
      <div role="alert">${problem && notice(problem.message)}</div>
      <div class="actions"><button class="primary">Log in</button></div>
    </form>
  </dialog>`;
}

function show(user) {
  const leave = () => post("logout", {}).then(() => location.reload());
  document.body.classList.toggle("read-only", user?.role === "reader");
  const out = button("Log out", leave, { class: "link" });
  const who = user && html`<span>${user.name},</span><span> ${user.role} ${out}</span>`;
  render(who, document.querySelector("#user"));
}

export function startSession() {
  whenRefused(async () => {
    loggingIn ??= new Promise((done) => render(html`<${Login} done=${done} />`, home));
    show(await loggingIn);
    loggingIn = render(null, home);
  });
  get("user").then(show, () => {});
}
