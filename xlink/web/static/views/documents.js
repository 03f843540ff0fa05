// The project's documents: adding them, finding them, and what could not be read.

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { counted, date, size } from "../format.js";
import { button } from "../parts/actions.js";
import { facts, filterBox, heading, listing, tabs } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { documentZone, readAgain } from "../parts/dropping.js";
import { link, project } from "../parts/project.js";
import { empty } from "../parts/states.js";
import { address } from "../router.js";

const PAGE = 50;
const TABS = { all, unread, uploads };

export async function documents({ tab, ...parameters }) {
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "all";
  const [status, content] = await Promise.all([project(), TABS[shown](parameters)]);
  const choice = (label, tab, count) => [
    label,
    address("documents", { tab }),
    tab === shown,
    count,
  ];
  return [
    heading(
      "Documents",
      facts(`project ${status.project}`, status.store),
      status.documents && button("Link again", link),
    ),
    documentZone(),
    tabs("Documents", [
      choice("All", "all", status.documents),
      choice("Not read", "unread", status.unread_files),
      choice("Added here", "uploads"),
    ]),
    content,
  ];
}

/** A paged table of what a route lists. */
const table = (route, state, row, nothing) =>
  listing(state, PAGE, async (asked, pages) => {
    const { total, items } = await get(route, asked);
    return [total ? h("table.list", h("tbody", items.map(row))) : empty(nothing), pages(total)];
  });

async function all({ query = "", offset }) {
  const row = ({ id, title, text, pages, date: day }) =>
    h(
      "tr",
      h(
        "td.main",
        h("a", { href: address("read", { id }) }, title ?? id),
        h("small", title ? `${id} · ${text}` : text),
      ),
      h("td.wide", pages.length && counted(pages.length, "page")),
      h("td.count", date(day)),
    );
  const list = table("documents", { query, offset }, row, "No documents");
  const filter = filterBox("Filter by words in the text", query, (query) => list.change({ query }));
  return [h("div.tools", filter), await list.drawn()];
}

function unread({ offset }) {
  const row = ({ source, place, cause }) => {
    const file = [source.replace(/^\.[/\\]/, ""), place].filter(Boolean).join(", ");
    return h("tr", h("td.main", h("strong", file), h("p", cause)));
  };
  return table("unread", { offset }, row, "Every file was read").drawn();
}

function uploads({ offset }) {
  const row = ({ name, files, bytes, waiting }) => {
    const again = () => post("uploads/reread", { name }).then(readAgain);
    const remove = () =>
      dialog(
        `Remove ${name}?`,
        h("p", "The project’s copy and its documents are deleted. Your original is not touched."),
        "Remove",
        () => post("uploads/remove", { name }).then(readAgain),
      );
    return h(
      "tr",
      h("td.main", h("strong", name), " ", waiting && h("span.badge", "not read yet")),
      h("td.wide", files > 1 && counted(files, "file")),
      h("td.count.wide", size(bytes)),
      h("td", button("Read again", again, { "aria-label": `Read ${name} again` })),
      h("td", button("Remove", remove, { "aria-label": `Remove ${name}` })),
    );
  };
  return table("uploads", { offset }, row, "Nothing has been added on this page").drawn();
}
