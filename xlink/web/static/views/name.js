// The different bearers of one name, as cards.

import { get, path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, dates, number, typeName } from "../format.js";
import { button, judge, reportButton } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import { facts, heading, pager } from "../parts/controls.js";
import { marked, scanned } from "../parts/quotes.js";
import { empty, load, unread } from "../parts/states.js";
import { entityTable } from "../parts/table.js";
import { address, changed, go } from "../router.js";

const PAGE = 60;

export async function name({ name = "", offset = 0, anyway }) {
  const caution = !anyway && (await ordinaryWord(name));
  if (caution) return caution;
  const found = await post("bearers", { name }, { offset, limit: PAGE });
  const others = load(h("section"), similar(found));
  if (!found.total) {
    return [
      empty(
        `No document mentions “${found.name}”`,
        h("p", "Try the name as the documents would write it."),
        unread(await get("status")),
      ),
      others,
    ];
  }
  const bar = h("div.selection");
  const selected = new Set();
  const select = (entity, on) => {
    selected[on ? "add" : "delete"](entity);
    fill(bar, selected.size && selection(found.name, [...selected]));
  };
  const details = facts(
    `${counted(found.total, "entity", "entities")} in ${counted(found.documents, "document")}`,
    found.method === "paper" && `the paper’s method, threshold ${found.threshold}`,
  );
  const review = h("a.button.primary", { href: address("review", { name }) }, "Review");
  const undated = found.items.every((item) => !item.timeline);
  const largest = undated && found.items[0]?.entity.document_count;
  return [
    heading(found.name, details, reportButton({ name }, found.name), review),
    h(
      "div.cards",
      found.items.map((item) => card(item, largest, found.total > 1 && select)),
    ),
    pager(found.total, Number(offset), PAGE, (offset) => location.assign(changed({ offset }))),
    others,
    bar,
  ];
}

/** Searching stores what it finds, so a stray "oil" must not become an entity unasked. */
async function ordinaryWord(name) {
  if (name !== name.toLowerCase()) return null;
  const { items } = await get("entities", { query: name });
  const bears = (alias) => ` ${alias.toLowerCase()} `.includes(` ${name} `);
  if (items.some((entity) => entity.aliases.some(bears))) return null;
  const onwards = h("a.button.primary", { href: changed({ anyway: 1 }) }, "Search the documents");
  const advice = h("p", "If it is a name, xlink can look for it and keep the entities it finds.");
  return [
    empty(`No known entity is called “${name}”`, advice, onwards),
    items.length && entityTable(items),
  ];
}

function card({ entity, timeline: line }, largest, select) {
  const { id, label, document_count: count, doubtful_count: doubtful, profile } = entity;
  const onchange = (event) => select(entity, event.target.checked);
  return h(
    "article.card.panel",
    h(
      "header",
      h("h2", h("a", { href: address("entity", { id }) }, label)),
      select && h("input", { type: "checkbox", "aria-label": `Select ${label}`, onchange }),
    ),
    facts(
      h("strong", counted(count, "document")),
      entity.type !== "PERSON" && typeName(entity.type),
      dates(entity),
      doubtful && h("span.badge", `${number(doubtful)} doubtful`),
    ),
    profile[0] && h("blockquote", marked(profile[0].text, entity.aliases, 90), " ", scanned(profile[0])),
    h(
      "p.terms",
      entity.terms.slice(0, 5).map((term) => h("span", term)),
    ),
    timeline(line),
    largest && h("div.size", h("i", { style: { width: `${(count / largest) * 100}%` } })),
  );
}

function selection(name, entities) {
  const count = h("span", `${entities.length} selected`);
  if (entities.length !== 2)
    return h("div", count, h("span.hint", "Select two to compare or merge them"));
  const compare = async () => {
    const first = async ({ id }) =>
      (await get(path`entities/${id}/documents`, { limit: 1 })).items[0].reference;
    const [one, other] = await Promise.all(entities.map(first));
    go("compare", { name, one, other });
  };
  const merge = () => judge("merge", { one: entities[0].id, other: entities[1].id });
  return h(
    "div",
    count,
    button("Why apart?", compare),
    button("Merge", merge, { class: "primary" }),
  );
}

/** Known entities that match the words but do not bear the name. */
async function similar(found) {
  if (found.total > found.items.length) return null;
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
