// Choosing or dropping files, and sending them to the project.

import { get, upload } from "../api.js";
import { counted, number, size } from "../format.js";
import { html, render } from "../html.js";
import { current, refreshAll } from "../router.js";
import { closeButton, complain } from "./actions.js";
import { actions } from "./controls.js";
import { alerts, progressStrip } from "./jobs.js";
import { optionsForm } from "./options.js";
import { readWaiting } from "./project.js";
import { hint } from "./states.js";

const sending = document.querySelector("#sending");

/** A button that asks for files. `take` is given pairs of a path and a File. */
export function chooser(label, take, attributes) {
  const onChange = ({ target }) => {
    const files = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
    target.value = "";
    take(files).catch(complain);
  };
  return html`<button class="editing" onClick=${({ target }) => target.nextSibling.click()}>${label}</button>
    <input type="file" hidden onChange=${onChange} ...${attributes} />`;
}

export const dropZone = (title, hints, take, ...more) => html`<div class="drop">
  <div><h2>${title}</h2>${hints.map((words) => hint(words))}</div>
  ${actions(chooser("Choose files", take, { multiple: true }), more)}
</div>`;

/** Files that are dropped anywhere are documents, unless the view has its own use for them. */
export function watchDrops(takers) {
  const over = (on) => document.body.classList.toggle("dragging", on);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), over(true)));
  addEventListener("dragleave", () => over(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault(); // else the browser would leave the page for the file
    over(false);
    const [view] = current();
    const take = Object.hasOwn(takers, view) ? takers[view] : send;
    const found = [...event.dataTransfer.items]
      .filter(({ kind }) => kind === "file")
      .map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
      });
    Promise.all(found)
      .then((some) => take(some.flat()))
      .catch(complain);
  });
}

async function filesIn(entry) {
  const promised = (method) => new Promise(method);
  if (entry.isFile) return [[entry.fullPath.slice(1), await promised(entry.file.bind(entry))]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await promised(reader.readEntries.bind(reader))).length;) {
    for (const child of some) found.push(await filesIn(child));
  }
  return found.flat();
}

export async function documentZone() {
  const { largest, folder } = await get("uploads", { limit: 0 });
  const hints = [
    "PDFs, scans, Office files, mail, web pages, text, tables, or archives of them.",
    `Up to ${size(largest)} a file. Copies are kept in ${folder}.`,
  ];
  const folders = chooser("Choose a folder", send, { webkitdirectory: true });
  return [dropZone("Drop files or a folder here", hints, send, folders), optionsForm()];
}

export async function send(files, { replace = false, problems = [] } = {}) {
  const { largest } = await get("uploads", { limit: 0 });
  const [stopper, title] = [new AbortController(), "Sending the files"];
  const stay = (event) => event.preventDefault();
  addEventListener("beforeunload", stay);
  let [done, cause] = [0, null];
  for (const [path, file] of files) {
    const doing = `${number(done + 1)} of ${number(files.length)}: ${path}`;
    render(
      progressStrip(title, doing, done / files.length, () => stopper.abort()),
      sending,
    );
    try {
      if (file.size > largest) problems.push(`${path} is over ${size(largest)}. Split it.`);
      else {
        const kept = await upload("uploads/file", { path, replace }, file, stopper.signal);
        if (kept !== path) problems.push(`${path} is kept as ${kept}, and replaces nothing.`);
      }
    } catch (error) {
      if (error.status === 400) problems.push(`${path} was not added. ${error.message}`);
      else cause = stopper.signal.aborted ? "Stopped." : error.message;
    }
    if (cause) break;
    done++;
  }
  removeEventListener("beforeunload", stay);
  const resume = () => send(files.slice(done), { replace, problems }).catch(complain);
  const lines = [
    cause && `${cause} ${counted(files.length - done, "file")} not sent.`,
    ...problems,
    !files.length && "There were no files in that.",
  ];
  const outcome = html`<div class="strip">
    <strong>${title}</strong>${alerts(lines)}
    ${cause && html`<button onClick=${resume}>Resume</button>`}
    ${closeButton("Close the notice", () => render(null, sending))}
  </div>`;
  render(lines.some(Boolean) ? outcome : null, sending);
  await (cause ? refreshAll() : readWaiting());
}
