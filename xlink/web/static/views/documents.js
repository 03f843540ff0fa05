// An entity's documents: a list to choose and split from, beside the one being read.

import { get, path } from "../api.js";
import { choose, fill, h } from "../dom.js";
import { counted, date } from "../format.js";
import { button, judge } from "../parts/actions.js";
import { facts, filterBox, pager } from "../parts/controls.js";
import { doubt, provenance, scanned, summary } from "../parts/quotes.js";
import { reader } from "../parts/reader.js";
import { empty, load } from "../parts/states.js";
import { address, remember } from "../router.js";

const PAGE = 50;

export function documents(entity, { query = "", order = "date", offset = 0, open }) {
  const state = { query, order, offset: Number(offset) };
  const selected = new Set();
  const [list, pane, bar] = [h("div.shelf"), h("article.panel.reader"), h("div.selection")];

  const select = (member, on) => {
    selected[on ? "add" : "delete"](member.reference);
    const split = () => judge("split", { entity: entity.id, documents: [...selected] });
    const count = h("span", `${counted(selected.size, "document")} selected`);
    fill(bar, selected.size && h("div", count, button("Split off", split, { class: "primary" })));
  };

  const page = async () => {
    const { total, items } = await get(path`entities/${entity.id}/documents`, {
      ...state,
      limit: PAGE,
    });
    const read = (place) => {
      choose(rows, rows[place]);
      load(pane, reading(entity, items[place]));
    };
    const rows = items.map((member, place) => {
      const onclick = () => {
        remember({ open: (open = member.reference) });
        read(place);
      };
      const box = h("input", {
        type: "checkbox",
        "aria-label": `Select ${member.id}`,
        checked: selected.has(member.reference),
        onchange: (event) => select(member, event.target.checked),
      });
      return h("li", entity.document_count > 1 && box, entry(member, onclick));
    });
    if (items.length)
      read(
        Math.max(
          items.findIndex((member) => member.reference === open),
          0,
        ),
      );
    else load(pane, Promise.resolve(empty("No documents match")));
    return [h("ul", rows), pager(total, state.offset, PAGE, (offset) => change({ offset }))];
  };

  const change = (changes) => {
    remember(Object.assign(state, { offset: 0 }, changes));
    load(list, page());
  };

  const option = (value, label) => h("option", { value, selected: value === order }, label);
  const tools = h(
    "div.tools",
    filterBox("Filter the documents", query, (query) => change({ query })),
    h(
      "select",
      { "aria-label": "Order", onchange: (event) => change({ order: event.target.value }) },
      option("date", "By date"),
      option("confidence", "Least sure first"),
    ),
  );
  return [h("div.library", h("div.panel.index", tools, load(list, page())), pane), bar];
}

const entry = (member, onclick) =>
  h(
    "button.entry",
    { onclick },
    h("strong", member.title ?? member.id),
    facts(date(member.date), doubt(member), scanned(member)),
    h("span.excerpt", summary(member, 45)),
  );

async function reading(entity, member) {
  const href = address("entity", { id: entity.id, tab: "links", including: member.reference });
  const reject = () => judge("reject", { document: member.reference });
  const title = "What was taken for the name here is no such thing";
  return [
    h(
      "header",
      h("div", h("h3", member.title ?? member.id), provenance(member)),
      h(
        "div.actions",
        entity.document_count > 1 && h("a.button", { href }, "Why here?"),
        button("Not a mention", reject, { title }),
      ),
    ),
    await reader(member),
  ];
}
