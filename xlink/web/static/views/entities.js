// The first page: every entity, largest first.

import { get } from "../api.js";
import { h } from "../dom.js";
import { counted, typeName } from "../format.js";
import { reportButton } from "../parts/actions.js";
import { facts, heading, pager, tabs } from "../parts/controls.js";
import { command, empty, load, notice, unread } from "../parts/states.js";
import { entityTable } from "../parts/table.js";
import { address, changed } from "../router.js";

const PAGE = 50;

export async function entities({ query = "", type = "", offset = 0 }) {
  const [page, types] = await Promise.all([
    get("entities", { query, type, offset, limit: PAGE }),
    get("types", { query }),
  ]);
  if (!page.total && !query && !type) return beginning(await get("status"));
  const choice = ([own, count]) => [
    typeName(own),
    changed({ type: own, offset: "" }),
    own === type,
    count,
  ];
  const turn = (offset) => location.assign(changed({ offset }));
  const lookUp = h("a.button", { href: address("name", { name: query }) }, "Search the documents");
  return [
    query
      ? heading(`Entities that match “${query}”`, null, lookUp)
      : heading("Who is who", load(h("div.status"), overview()), reportButton({}, "Who is who")),
    tabs("Types", [
      ["All", changed({ type: "", offset: "" }), !type],
      ...Object.entries(types).map(choice),
    ]),
    page.total ? entityTable(page.items) : empty("No entities match", unread(await get("status"))),
    pager(page.total, Number(offset), PAGE, turn),
  ];
}

async function overview() {
  const status = await get("status");
  const link = h("code", "xlink link");
  return [
    facts(
      `${counted(status.entities, "entity", "entities")} in ${counted(status.documents, "document")}`,
      `project ${status.project}`,
      status.unlinked_documents === null && [
        "only the names asked for so far; ",
        link,
        " finds all",
      ],
    ),
    status.unlinked_documents &&
      notice(
        `${counted(status.unlinked_documents, "document")} added, changed or removed since linking. Run `,
        link,
        ".",
      ),
  ];
}

function beginning({ documents, project, store }) {
  if (!documents) {
    const where = `The project “${project}” in ${store} is empty. Add files or folders, then reload.`;
    return empty("No documents yet", h("p", where), command("xlink index PATH"));
  }
  return empty(
    `${counted(documents, "document")}, ready to be asked`,
    h("p", "Search a name above to see who bears it, or find every name at once:"),
    command("xlink link"),
  );
}
