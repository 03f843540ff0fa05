// A list of entities.

import { h } from "../dom.js";
import { dates, number, typeName } from "../format.js";
import { address } from "../router.js";

export const entityLink = ({ id, label }) => h("a", { href: address("entity", { id }) }, label);

/** `box` makes an entity's tick box. */
export function entityTable(entities, box) {
  const dated = entities.some((entity) => entity.first_date);
  const row = (entity) =>
    h(
      "tr",
      box && h("td", box(entity)),
      h("td.main", entityLink(entity), h("small", otherwise(entity))),
      h("td.wide", typeName(entity.type)),
      dated && h("td.wide", dates(entity)),
      h("td.count.wide", entity.doubtful_count && h("span.badge", number(entity.doubtful_count))),
      h("td.count.wide", number(entity.mention_count)),
      h("td.count", number(entity.document_count)),
    );
  const head = h(
    "tr",
    box && h("td"),
    h("th", "Entity"),
    h("th.wide", "Type"),
    dated && h("th.wide", "Dates"),
    h("th.count.wide", "Doubtful"),
    h("th.count.wide", "Mentions"),
    h("th.count", "Documents"),
  );
  return h("table.list", h("thead", head), h("tbody", entities.map(row)));
}

function otherwise({ aliases, name, terms }) {
  const others = aliases.filter((alias) => alias !== name).slice(0, 3);
  return [others.length && `also ${others.join(", ")}`, terms.join(", ")]
    .filter(Boolean)
    .join(" · ");
}
