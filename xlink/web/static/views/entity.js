// One entity: its heading and corrections, above one of three tabs.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { counted, dates, number, typeName } from "../format.js";
import { button, reportButton } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import { facts, heading, tabs } from "../parts/controls.js";
import { dismiss, mergeWith, rename, retype } from "../parts/corrections.js";
import { quotation } from "../parts/quotes.js";
import { empty, load, notice } from "../parts/states.js";
import { address } from "../router.js";
import { links } from "./links.js";
import { memberships } from "./memberships.js";

const TABS = { documents: memberships, links, profile };

export async function entity({ id, tab, ...parameters }) {
  const card = await get(path`entities/${id}`).catch((error) => {
    if (!/ is gone: /.test(error.message)) throw error;
  });
  if (!card) return gone();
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
    counted(entity.mention_count, "mention"),
    dates(entity),
    entity.doubtful_count && h("span.badge", `${number(entity.doubtful_count)} doubtful`),
    h("a", { href: address("name", { name: entity.name }) }, "Others of this name"),
  );
  const actions = [
    button("Rename", () => rename(entity)),
    button("Merge with…", () => mergeWith(entity)),
    button("Change type", () => retype([entity])),
    button("Not a name", () => dismiss([entity])),
    reportButton({ entity: entity.id }, entity.label),
  ];
  return [
    heading(entity.label, details, actions),
    stale && notice(`Left out: ${counted(stale, "document")} changed or removed since linking.`),
    timeline(card.timeline),
    tabs("This entity", [
      choice("Documents", "documents", entity.document_count),
      choice("Links", "links"),
      choice("Profile", "profile"),
    ]),
    await TABS[shown](entity, parameters),
  ];
}

const gone = () =>
  empty(
    "This entity has no mentions left",
    h("p", "They were all rejected, dismissed or removed. A judgement can be taken back."),
    h(
      "div.actions",
      h("a.button.primary", { href: "#/" }, "All entities"),
      h("a.button", { href: address("judgements") }, "See the log"),
    ),
  );

function profile(entity) {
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
      entity.profile.map((quote) => quotation(quote, entity.aliases, entity.id)),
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
