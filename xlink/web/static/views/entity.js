// One entity: its heading and corrections, above one of three tabs.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { counted, dates, number, typeName } from "../format.js";
import { act, button, judge, reportButton } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import { dialog, facts, filterBox, heading, tabs } from "../parts/controls.js";
import { marked, scanned } from "../parts/quotes.js";
import { load, notice } from "../parts/states.js";
import { address } from "../router.js";
import { documents } from "./documents.js";
import { links } from "./links.js";

const TABS = { documents, links, profile };

export async function entity({ id, tab, ...parameters }) {
  const card = await get(path`entities/${id}`);
  const { entity, stale_documents: stale } = card;
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "documents";
  const choice = (label, tab, count) => [
    label,
    address("entity", { id: entity.id, tab }),
    tab === shown,
    count,
  ];
  const details = facts(
    typeName(entity.type),
    dates(entity),
    entity.doubtful_count && h("span.badge", `${number(entity.doubtful_count)} doubtful`),
    h("a", { href: address("name", { name: entity.name }) }, "Others of this name"),
  );
  const actions = [
    button("Rename", () => rename(entity)),
    button("Merge with…", () => merge(entity)),
    reportButton({ entity: entity.id }, entity.label),
  ];
  return [
    heading(entity.label, details, actions),
    stale &&
      notice(
        `Left out: ${counted(stale, "document")} changed or removed since linking. Search the name again, or run `,
        h("code", "xlink link"),
        ".",
      ),
    timeline(card.timeline),
    tabs("This entity", [
      choice("Documents", "documents", entity.document_count),
      choice("Links", "links"),
      choice("Profile", "profile"),
    ]),
    await TABS[shown](entity, parameters),
  ];
}

function profile(entity) {
  const quotation = ({ document, text, ocr }) => {
    const href = address("entity", { id: entity.id, query: document });
    return h(
      "figure.quotation",
      h("blockquote", marked(text, entity.aliases)),
      h("figcaption", h("a", { href }, document), " ", scanned({ ocr })),
    );
  };
  const words = (title, items) =>
    items.length && [
      h("h2.section", title),
      h(
        "p.terms",
        items.map((item) => h("span", item)),
      ),
    ];
  return h(
    "div.columns",
    h(
      "section",
      h("h2.section", "In the documents’ words"),
      entity.profile.map(quotation),
      words("Written as", entity.aliases),
      words("Telling words", entity.terms),
      words("Id", [entity.id]),
    ),
    h("section", h("h2.section", "Occurs with"), load(h("div"), companions(entity))),
  );
}

async function companions({ id }) {
  const found = await get(path`entities/${id}/companions`, { limit: 12 });
  if (!found.length) return h("p.hint", "No other known entity is in its documents.");
  const row = ({ entity, shared_documents: shared }) =>
    h(
      "tr",
      h("td.main", h("a", { href: address("entity", { id: entity.id }) }, entity.label)),
      h("td.count", counted(shared, "document")),
    );
  return h("table.list", h("tbody", found.map(row)));
}

function rename({ id, label }) {
  const box = h("input", {
    name: "label",
    value: label,
    required: true,
    maxlength: 300,
    "aria-label": "Label",
  });
  dialog("Rename", box, "Save", (form) =>
    act(() => judge("rename", { entity: id, label: form.get("label") })),
  );
  box.select();
}

function merge({ id, name, label }) {
  const list = h("div.choices");
  const choice = (other) =>
    h(
      "label",
      h("input", { type: "radio", name: "other", value: other.id, required: true }),
      h(
        "span",
        other.label,
        h(
          "small",
          `${typeName(other.type)} · ${counted(other.document_count, "document")} · ${other.terms.slice(0, 4).join(", ")}`,
        ),
      ),
    );
  const choices = async (query) => {
    const others = (await get("entities", { query, limit: 30 })).items.filter((e) => e.id !== id);
    return others.length ? others.map(choice) : h("p.hint", "No other entity matches.");
  };
  const search = (query) => load(list, choices(query));
  const content = [
    h("p.hint", `Who else is ${label}?`),
    filterBox("Find an entity", name, search),
    search(name),
  ];
  dialog(
    "Merge",
    content,
    "Merge",
    (form) => form.has("other") && act(() => judge("merge", { one: id, other: form.get("other") })),
  );
}
