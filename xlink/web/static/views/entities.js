// The first page: the cast list.

import { download, get } from "../api.js";
import { h } from "../dom.js";
import { counted, typeName } from "../format.js";
import { button, reportButton } from "../parts/actions.js";
import { facts, filterBox, heading, listing, tabs } from "../parts/controls.js";
import { ticking } from "../parts/corrections.js";
import { dialog, field, menu } from "../parts/dialog.js";
import { documentZone } from "../parts/dropping.js";
import { project, unreadNotice } from "../parts/project.js";
import { empty, load } from "../parts/states.js";
import { entityTable } from "../parts/table.js";
import { address, changed } from "../router.js";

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
const ticked = new Map(); // it outlasts a change of filter or page, so that any two can be merged

export async function entities({ query = "", type = "", order = "size", offset }) {
  const { bar, box } = ticking(ticked);
  const state = { query, order, offset };
  let isEmpty;
  const list = listing(state, PAGE, async (asked, pages) => {
    const [{ total, items }, types] = await Promise.all([
      get("entities", { ...asked, type }),
      get("types", { query: asked.query }),
    ]);
    isEmpty = !total && !asked.query && !type;
    const choice = (label, own, count) => [
      label,
      changed({ type: own, offset: "" }),
      own === type,
      count,
    ];
    const counts = Object.entries({ ...types, ...(type && { [type]: total }) });
    return [
      tabs("Types", [choice("All", ""), ...counts.map(([t, n]) => choice(typeName(t), t, n))]),
      total ? entityTable(items, box) : await nobody(asked.query),
      pages(total),
    ];
  });
  await list.drawn();
  if (isEmpty) return beginning(await project());
  const subject = () => ({ type: type || null, query: state.query || null });
  const title = () =>
    ["Who is who", type && typeName(type), state.query].filter(Boolean).join(", ");
  const onchange = ({ target }) => list.change({ order: target.value });
  return [
    heading(
      "Who is who",
      load(h("div.status"), overview()),
      h("a.button", { href: address("duplicates") }, "Likely duplicates"),
      reportButton(subject, title),
      button("Export…", exporting),
    ),
    h(
      "div.tools",
      filterBox("Filter the list", query, (query) => list.change({ query })),
      menu({ "aria-label": "Order", onchange }, ORDERS, order),
    ),
    list.element,
    bar,
  ];
}

async function nobody(name) {
  const lookUp = h("a.button", { href: address("name", { name }) }, "Search the documents");
  return empty("No entities match", name && [lookUp, await unreadNotice()]);
}

async function overview() {
  const { entities, documents, unread_files: unread, project: name } = await project();
  const href = address("documents", { tab: "unread" });
  return facts(
    `${counted(entities, "entity", "entities")} in ${counted(documents, "document")}`,
    `project ${name}`,
    unread && h("a", { href }, `${counted(unread, "file")} not read in full`),
  );
}

async function beginning({ documents, project }) {
  if (documents) {
    const advice = h("p", "Search a name above to see who bears it, or let xlink find them all.");
    return empty(`${counted(documents, "document")}, and no entities yet`, advice);
  }
  const advice = `Add some to the project “${project}”, and xlink will tell you who is in them.`;
  return [empty("No documents yet", h("p", advice), await unreadNotice()), documentZone()];
}

function exporting() {
  const parts = { entities: "The entities", mentions: "Every mention", ties: "The ties" };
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
