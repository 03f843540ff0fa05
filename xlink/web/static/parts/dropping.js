// Choosing or dropping files, and sending them to the project.

import { get, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, number, size } from "../format.js";
import { complain } from "./actions.js";
import { field, menu } from "./dialog.js";
import { readWaiting, recheck } from "./project.js";
import { load } from "./states.js";

const MOST_PROBLEMS = 5;
let options = {};

/** `take` is given pairs of a path and a File. The zone takes what is dropped anywhere. */
export function dropZone(title, hint, take, { folders = false } = {}) {
  const chooser = (label, attributes) => {
    const onchange = () => {
      const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      input.value = "";
      take(files).catch(complain);
    };
    const input = h("input", { type: "file", hidden: true, onchange, ...attributes });
    return [h("button", { onclick: () => input.click() }, label), input];
  };
  const buttons = [
    chooser("Choose files", { multiple: true }),
    folders && chooser("Choose a folder", { webkitdirectory: true }),
  ];
  const zone = h("div.drop", h("div", h("h2", title), hint), h("div.actions", buttons));
  return Object.assign(zone, { take });
}

export function watchDrops() {
  const over = (on) => document.body.classList.toggle("dragging", on);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), over(true)));
  addEventListener("dragleave", () => over(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault(); // else the browser would leave the page for the file
    over(false);
    const take = document.querySelector(".drop")?.take;
    if (!take) return complain(new Error("Drop files on the page Documents or Screening."));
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

export function documentZone() {
  const limit = get("uploads", { limit: 0 }).then(
    ({ largest, folder }) => `Up to ${size(largest)} a file. Copies are kept in ${folder}.`,
  );
  const hint = [
    h("p.hint", "PDFs, scans, Office files, mail, web pages, text, tables, or archives of them."),
    load(h("p.hint"), limit),
  ];
  return [dropZone("Drop files or a folder here", hint, send, { folders: true }), readingOptions()];
}

export const readAgain = () => readWaiting(options);

function readingOptions() {
  const text = (name, placeholder) => h("input", { name, placeholder, value: options[name] });
  const onchange = ({ currentTarget }) => {
    const given = [...new FormData(currentTarget)].filter(([, value]) => value.trim());
    options = Object.fromEntries(given);
  };
  const orders = { "": "Ask if unclear", dmy: "Day first", mdy: "Month first" };
  const prefix = h("input", {
    type: "checkbox",
    name: "prefix_ids",
    checked: !!options.prefix_ids,
  });
  return h(
    "details.options",
    { open: Object.keys(options).length > 0 },
    h("summary", "Reading options"),
    h(
      "form",
      { onchange, onsubmit: (event) => event.preventDefault() },
      ["text", "id", "date"].map((c) =>
        field(`Column of the ${c}`, text(`${c}_column`, "guessed")),
      ),
      field("Order of dates", menu({ name: "date_order" }, orders, options.date_order)),
      field("Language of scans", text("ocr_language", "eng, deu, fra…")),
      field("Put the file’s name before ids", prefix),
    ),
  );
}

async function send(files, problems = []) {
  const { largest } = await get("uploads", { limit: 0 });
  const stopper = new AbortController();
  const [words, bar] = [h("span"), h("progress", { max: files.length, "aria-label": "Sending" })];
  const title = h("strong", "Sending the files");
  const stop = h("button", { onclick: () => stopper.abort() }, "Stop");
  const row = h("div.strip.active", title, words, bar, stop);
  const stay = (event) => event.preventDefault();
  document.querySelector("#jobs").append(row);
  addEventListener("beforeunload", stay);
  let [done, cause] = [0, null];
  for (const [path, file] of files) {
    words.textContent = `${number(done + 1)} of ${number(files.length)}: ${path}`;
    bar.value = done;
    try {
      if (file.size > largest) problems.push(`${path} is over ${size(largest)}. Split it.`);
      else {
        const kept = await upload("uploads/file", { path }, file, stopper.signal);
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
  const resume = () => {
    row.remove();
    send(files.slice(done), problems).catch(complain);
  };
  const more = problems.length - MOST_PROBLEMS;
  const lines = [
    cause && `${cause} ${counted(files.length - done, "file")} not sent.`,
    ...problems.slice(0, MOST_PROBLEMS),
    more > 0 && `And ${number(more)} more.`,
    !files.length && "There were no files in that.",
  ].filter(Boolean);
  row.className = "strip";
  fill(
    row,
    title,
    h("span", { role: "alert" }, ...lines.map((line) => h("p", line))),
    cause && h("button", { onclick: resume }, "Resume"),
    h("button.close", { onclick: () => row.remove(), "aria-label": "Close the notice" }, "×"),
  );
  if (!lines.length) row.remove();
  await (cause ? recheck() : readAgain());
}
