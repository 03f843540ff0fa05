// An entity's documents: a list to choose and split from, beside the one being read.

import { get, path } from "../api.js";
import { counted, date } from "../format.js";
import { html } from "../html.js";
import { edit, judge, seen } from "../parts/actions.js";
import { actions, facts, filterBox, linkButton, orderMenu, pager } from "../parts/controls.js";
import { selection, selectionBar } from "../parts/corrections.js";
import { doubt, provenance, scanned, summary } from "../parts/quotes.js";
import { reader } from "../parts/reader.js";
import { empty, later } from "../parts/states.js";
import { change } from "../router.js";

const PAGE = 50;
const ORDERS = { date: "By date", confidence: "Least sure first" };

export async function memberships(entity, { query, order = "date", offset, open, row, to }) {
  const asked = { query, order, offset, limit: PAGE };
  const { total, items } = await get(path`entities/${entity.id}/documents`, asked);
  const { ticked, box, clear } = selection(`${entity.id} ${entity.version}`);
  // If the open one has been rejected or split off, the next takes its place.
  const found = items.find((member) => member.reference === open);
  const shown = found ?? items[Math.min(Number(row) || 0, items.length - 1)];
  const entry = (member, row) => html`<li key=${member.reference} aria-current=${member === shown}>
    ${entity.document_count > 1 && box(member.reference, member.id)}
    <button class="entry" data-key="open ${member.reference}"
      onClick=${() => change({ open: member.reference, row, to: "" })}>
      <strong>${member.title ?? member.id}</strong>
      ${facts(date(member.date), doubt(member), scanned(member))}
      <span class="excerpt">${summary(member, 45)}</span>
    </button>
  </li>`;
  const pane = async () =>
    shown ? reading(entity, shown, found && to) : empty("No documents match");
  const split = () =>
    judge("split", { entity: entity.id, documents: [...ticked], seen: seen(entity) }, clear);
  return html`<div class="library">
      <div class="panel index">
        <div class="tools">${filterBox("Filter the documents")}${orderMenu(ORDERS, order)}</div>
        <div class="shelf" key="${query} ${order} ${offset}">
          <ul>${items.map(entry)}</ul>
          ${pager(total, offset, PAGE, (offset) => change({ offset, row: "" }))}
        </div>
      </div>
      ${later(pane, { class: "panel reader" })}
    </div>
    ${selectionBar(
      ticked.size,
      html`<span>${counted(ticked.size, "document")} selected</span>`,
      edit("Split off", split, { class: "primary" }),
    )}`;
}

async function reading(entity, member, to) {
  const { id, reference, mentions } = member;
  const where = { id, entity: entity.id, at: mentions[0].start, to };
  const { sheet, text } = await reader(where, (turned) => change({ open: reference, ...turned }));
  const why = { id: entity.id, tab: "links", including: reference };
  const reject = () => judge("reject", { document: reference, seen: seen(member) });
  const title = `Reject its ${counted(mentions.length, "name")} in this document`;
  const about = provenance({ ...member, page: sheet.page, ocr: sheet.ocr });
  return html`<header>
      <div><h3>${member.title ?? id}</h3>${about}</div>
      ${actions(
        linkButton(sheet.page ? "See the original" : "Full page", "read", where),
        entity.document_count > 1 && linkButton("Why here?", "entity", why),
        edit("Not a mention", reject, { title }),
      )}
    </header>
    ${text}`;
}
