// The project's documents: adding them, finding them, and what could not be read.

import { get, post } from "../api.js";
import { counted, date, size } from "../format.js";
import { html } from "../html.js";
import { edit } from "../parts/actions.js";
import { facts, filterBox, heading, link, pager, table, tabs } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { chooser, documentZone, send } from "../parts/dropping.js";
import { optionFields } from "../parts/options.js";
import { linkAll, readWaiting, startIndexing } from "../parts/project.js";
import { badge, empty, failure, hint } from "../parts/states.js";
import { address } from "../router.js";

const PAGE = 50;
const TABS = { all, unread, uploads };

export async function documents({ tab, ...parameters }) {
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "all";
  const asked = [get("status"), documentZone(), TABS[shown](parameters)];
  const [status, zone, content] = await Promise.all(asked);
  const choices = [
    ["all", "All", status.documents],
    ["unread", "Not read", status.unread_files],
    ["uploads", "Added here"],
  ];
  const details = facts(`project ${status.project}`, status.store);
  return [
    heading("Documents", details, status.documents && edit("Link again", linkAll)),
    zone,
    tabs("Documents", choices, shown, (tab) => address("documents", { tab })),
    content,
  ];
}

/** A paged table of what a route lists. */
const listed = (route, asked, row, nothing) =>
  get(route, { ...asked, limit: PAGE }).then(
    ({ total, items }) => [
      total ? table(items.map(row)) : empty(nothing),
      pager(total, asked.offset, PAGE),
    ],
    failure,
  );

async function all({ query, offset }) {
  const row = ({ id, title, text, pages, date: day }) => html`<tr key=${id}>
    <td class="main">
      ${link(title ?? id, "read", { id })}<small>${title ? `${id} · ${text}` : text}</small>
    </td>
    <td class="wide">${pages.length && counted(pages.length, "page")}</td>
    <td class="count">${date(day)}</td>
  </tr>`;
  return [
    html`<div class="tools">${filterBox("Filter by id, or by words in the text")}</div>`,
    await listed(
      "documents",
      { query, offset },
      row,
      query ? "No document matches" : "No documents",
    ),
  ];
}

function unread({ offset }) {
  const row = ({ source, place, cause }) => {
    const file = [source.replace(/^\.[/\\]/, ""), place].filter(Boolean).join(", ");
    return html`<tr><td class="main"><strong>${file}</strong><p>${cause}</p></td></tr>`;
  };
  return listed("unread", { offset }, row, "Every file was read");
}

async function uploads({ folder, offset }) {
  const opening = (label, folder) => link(label, "documents", { tab: "uploads", folder });
  const steps = folder?.split("/") ?? [];
  const way = steps.map((step, place) => opening(step, steps.slice(0, place + 1).join("/")));
  const row = (upload) => {
    const { name, is_folder: isFolder, files, bytes, waiting } = upload;
    const own = name.split("/").at(-1);
    const again = () => post("uploads/reread", { name }).then(readWaiting);
    const replace = ([[, file]]) => send([[name, file]], { replace: true });
    return html`<tr key=${name}>
      <td class="main">
        <strong>${isFolder ? opening(own, name) : own}</strong> ${waiting && badge("not read yet")}
      </td>
      <td class="wide">${isFolder && counted(files, "file")}</td>
      <td class="count wide">${size(bytes)}</td>
      <td><div class="actions row">
        ${!isFolder && chooser("Replace…", replace, { "aria-label": `Replace ${name}` })}
        ${edit("Read again", again, { "aria-label": `Read ${name} again` })}
        ${edit("Options…", () => reread(upload), { "aria-label": `Options of ${name}` })}
        ${edit("Remove", () => remove(name), { "aria-label": `Remove ${name}` })}
      </div></td>
    </tr>`;
  };
  const nothing = folder ? "This folder is empty" : "Nothing has been added on this page";
  return [
    folder && facts(opening("All uploads"), ...way),
    await listed("uploads", { folder, offset }, row, nothing),
  ];
}

function reread({ name: only, options, is_folder: isFolder }) {
  const whose = isFolder && hint("They replace the options of every file in this folder.");
  dialog(`How to read ${only}`, [whose, optionFields(options)], "Read again", (values) => {
    const options = { prefix_ids: false, ...values };
    const again = async () => reread({ name: only, options, is_folder: isFolder });
    return startIndexing({ only, options }, { again });
  });
}

function remove(name) {
  const words = "The project’s copy and its documents are deleted. Your original is not touched.";
  const removing = () => post("uploads/remove", { name }).then(() => startIndexing({}));
  dialog(`Remove ${name}?`, html`<p>${words}</p>`, "Remove", removing);
}
