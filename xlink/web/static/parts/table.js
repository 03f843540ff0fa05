// A list of entities.

import { h } from "../dom.js";
import { dates, number, typeName } from "../format.js";
import { address } from "../router.js";

export function entityTable(entities) {
  const dated = entities.some((entity) => entity.first_date);
  const row = (entity) =>
    h(
      "tr",
      h(
        "td.main",
        h("a", { href: address("entity", { id: entity.id }) }, entity.label),
        h("small", entity.terms.join(", ")),
      ),
      h("td.wide", typeName(entity.type)),
      dated && h("td.wide", dates(entity)),
      h("td.count.wide", entity.doubtful_count && h("span.badge", number(entity.doubtful_count))),
      h("td.count", number(entity.document_count)),
    );
  const head = h(
    "tr",
    h("th", "Entity"),
    h("th.wide", "Type"),
    dated && h("th.wide", "Dates"),
    h("th.count.wide", "Doubtful"),
    h("th.count", "Documents"),
  );
  return h("table.list", h("thead", head), h("tbody", entities.map(row)));
}
