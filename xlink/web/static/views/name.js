// The different bearers of one name, as cards.

import { get, path, post } from "../api.js";
import { h } from "../dom.js";
import { counted, dates, number, typeName } from "../format.js";
import { button, reportButton } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import { facts, heading, pager, tabs } from "../parts/controls.js";
import { ticking } from "../parts/corrections.js";
import { unreadNotice } from "../parts/project.js";
import { marked, namesOf, scanned } from "../parts/quotes.js";
import { empty, load, notice } from "../parts/states.js";
import { entityTable } from "../parts/table.js";
import { address, changed, go } from "../router.js";

const PAGE = 60;

export async function name({ name = "", offset = 0, only = "as_written" }) {
  const ask = (only) => post("bearers", { name, only }, { offset, limit: PAGE });
  let found = await ask(only);
  const isAbsent = !found.as_written;
  if (!found.total && found.as_written + found.otherwise) {
    found = await ask((only = isAbsent ? "otherwise" : "as_written"));
  }
  const others = load(h("section"), similar(found));
  const cautions = [
    found.warnings.map((warning) => notice(warning)),
    isAbsent && (await unreadNotice()),
  ];
  if (!found.total) {
    const title = found.warnings.length ? "No entity is called" : "No document mentions";
    const text = h("a", { href: address("search", { query: name }) }, "search the text");
    const advice = h("p", "Try the name as the documents would write it, or ", text, ".");
    return [empty(`${title} “${found.name}”`, cautions, advice, near(found)), others];
  }
  const { bar, box } = ticking(new Map(), (chosen) => whyApart(found.name, chosen));
  const details = facts(
    `${counted(found.total, "entity", "entities")} in ${counted(found.documents, "document")}`,
    only === "otherwise" && "written otherwise, but perhaps the same name",
    found.method === "paper" && `the paper’s method, threshold ${found.threshold}`,
  );
  const review = h("a.button.primary", { href: address("review", { name }) }, "Review");
  const undated = found.items.every((item) => !item.timeline);
  const largest = undated && found.items[0]?.entity.document_count;
  const choice = (label, own) => [
    label,
    address("name", { name, only: own }),
    own === only,
    found[own],
  ];
  const title = isAbsent ? `Nobody is written as “${found.name}”` : found.name;
  return [
    heading(title, details, reportButton({ name }, found.name), review),
    cautions,
    found.as_written &&
      found.otherwise &&
      tabs("Spellings", [
        choice("Written so", "as_written"),
        choice("Written otherwise", "otherwise"),
      ]),
    h(
      "div.cards",
      found.items.map((item) => card(item, largest, box)),
    ),
    pager(found.total, Number(offset), PAGE, (offset) => location.assign(changed({ offset }))),
    others,
    bar,
  ];
}

const near = (found) =>
  found.near.length &&
  facts("Perhaps", ...found.near.map((name) => h("a", { href: address("name", { name }) }, name)));

function card({ entity, timeline: line }, largest, box) {
  const { id, label, document_count: count, doubtful_count: doubtful, profile } = entity;
  return h(
    "article.card.panel",
    h("header", h("h2", h("a", { href: address("entity", { id }) }, label)), box(entity)),
    facts(
      h("strong", counted(count, "document")),
      entity.type !== "PERSON" && typeName(entity.type),
      dates(entity),
      doubtful && h("span.badge", `${number(doubtful)} doubtful`),
    ),
    profile[0] &&
      h("blockquote", marked(profile[0].text, namesOf(entity), 90), " ", scanned(profile[0])),
    h(
      "p.terms",
      entity.terms.slice(0, 5).map((term) => h("span", term)),
    ),
    timeline(line),
    largest && h("div.size", h("i", { style: { width: `${(count / largest) * 100}%` } })),
  );
}

function whyApart(name, entities) {
  const compare = async () => {
    const first = async ({ id }) =>
      (await get(path`entities/${id}/documents`, { limit: 1 })).items[0].reference;
    const [one, other] = await Promise.all(entities.map(first));
    go("compare", { name, one, other });
  };
  return entities.length === 2 && button("Why apart?", compare);
}

/** Known entities that match the words but do not bear the name. */
async function similar(found) {
  if (found.as_written + found.otherwise > found.items.length) return null;
  const bearers = new Set(found.items.map(({ entity }) => entity.id));
  const { items } = await get("entities", { query: found.name, limit: bearers.size + 10 });
  const others = items.filter(({ id }) => !bearers.has(id)).slice(0, 10);
  const all = h("a", { href: address("entities", { query: found.name }) }, "All matches");
  return (
    others.length && [
      h("h2.section", "Other entities that match"),
      entityTable(others),
      h("p", all),
    ]
  );
}
