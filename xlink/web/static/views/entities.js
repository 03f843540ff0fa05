// The first page: the cast list.

import { download, get } from "../api.js";
import { counted, typeName } from "../format.js";
import { html } from "../html.js";
import { button, reportButtons } from "../parts/actions.js";
import { facts, filterBox, heading, link, linkButton, menu } from "../parts/controls.js";
import { orderMenu, pager, tabs } from "../parts/controls.js";
import { ticking } from "../parts/corrections.js";
import { dialog, field } from "../parts/dialog.js";
import { documentZone } from "../parts/dropping.js";
import { unreadNotice } from "../parts/project.js";
import { empty, later } from "../parts/states.js";
import { entityTable } from "../parts/table.js";
import { changed } from "../router.js";

const PAGE = 50;
const ORDERS = {
  size: "Largest first",
  label: "By name",
  mentions: "Most mentions",
  documents: "Most documents",
  doubtful: "Most doubtful",
  earliest: "Earliest first",
  latest: "Latest first",
};

export async function entities({ query = "", type = "", order = "size", offset }) {
  const [{ total, items }, types, everybody] = await Promise.all([
    get("entities", { query, type, order, offset, limit: PAGE }),
    get("types", { query }),
    get("entities", { limit: 0 }),
  ]);
  if (!everybody.total && !query && !type) return beginning(await get("status"));
  const { bar, box } = await ticking("entities", items);
  const counts = Object.entries({ ...types, ...(type && { [type]: total }) });
  const choices = [["", "All"], ...counts.map(([own, count]) => [own, typeName(own), count])];
  const title = ["Who is who", type && typeName(type), query].filter(Boolean).join(", ");
  const lookUp = linkButton("Search the documents", "name", { name: query });
  return [
    heading(
      "Who is who",
      later(() => overview(everybody.total), { class: "status quiet" }),
      linkButton("Likely duplicates", "duplicates"),
      reportButtons({ type: type || null, query: query || null }, title),
      button("Export…", exporting),
    ),
    html`<div class="tools">${filterBox("Filter the list")}${orderMenu(ORDERS, order)}</div>`,
    tabs("Types", choices, type, (type) => changed({ type, offset: "" })),
    total
      ? entityTable(items, box)
      : empty("No entities match", null, query && [lookUp, await unreadNotice()]),
    pager(total, offset, PAGE),
    bar,
  ];
}

async function overview(entities) {
  const { documents, unread_files: unread, project } = await get("status");
  return facts(
    `${counted(entities, "entity", "entities")} in ${counted(documents, "document")}`,
    `project ${project}`,
    unread && link(`${counted(unread, "file")} not read in full`, "documents", { tab: "unread" }),
  );
}

async function beginning({ documents, project }) {
  if (documents) {
    const advice = "Search a name above to see who bears it, or let xlink find them all.";
    return empty(`${counted(documents, "document")}, and no entities yet`, advice);
  }
  const advice = `Add some to the project “${project}”, and xlink will tell you who is in them.`;
  return [empty("No documents yet", advice, await unreadNotice()), await documentZone()];
}

function exporting() {
  const parts = { entities: "The entities", mentions: "Every mention", ties: "The ties" };
  Object.assign(parts, { identifiers: "Accounts, phone numbers and the like", notes: "The notes" });
  const formats = {
    csv: "CSV, for a spreadsheet",
    jsonl: "JSON Lines",
    graphml: "GraphML, for Gephi",
    ftm: "FollowTheMoney, for Aleph",
  };
  const content = [
    field("What", menu({ name: "what" }, parts)),
    field("Format", menu({ name: "format" }, formats)),
  ];
  dialog("Export the whole project", content, "Download", (body) =>
    download("export", body, `${body.what}.${body.format === "ftm" ? "ftm.json" : body.format}`),
  );
}
