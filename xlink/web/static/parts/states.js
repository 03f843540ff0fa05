// What is shown while loading, when there is nothing, and when something fails.

import { fill, h } from "../dom.js";
import { counted } from "../format.js";

export const empty = (heading, ...rest) => h("div.empty", h("h2", heading), rest);
export const command = (text) => h("pre.command", text);
export const notice = (...children) => h("p.notice", children);

/** Goes with every answer that says a name was not found. */
export const unread = ({ unread_files: files }) =>
  files > 0 &&
  notice(
    `${counted(files, "file was", "files were")} not read in full, and may hold it. See `,
    h("code", "xlink status"),
  );

export const failure = (error, ...remedies) =>
  h(
    "div.empty.failure",
    { role: "alert" },
    h("h2", error.status === 404 ? "Not here" : "That did not work"),
    h("p", error.message),
    remedies,
  );

const turns = new WeakMap();

/** Fill `element` with what `content` promises, unless a later call overtakes this one. */
export function load(element, content) {
  turns.set(element, content);
  element.ariaBusy = "true";
  content.catch(failure).then((children) => {
    if (turns.get(element) === content) fill(element, children).ariaBusy = "false";
  });
  return element;
}
