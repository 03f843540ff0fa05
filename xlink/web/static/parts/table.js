// A list of entities.

import { dates, number, typeName } from "../format.js";
import { html } from "../html.js";
import { entityLink, link, table } from "./controls.js";
import { badge } from "./states.js";

/** It leads to the entity's documents, the least sure first. */
export const doubtful = ({ id, doubtful_count: count }, word = " doubtful") =>
  count && link(badge(number(count) + word), "entity", { id, order: "confidence" });

/** `box` makes an entity's tick box. */
export function entityTable(entities, box) {
  const dated = entities.some((entity) => entity.first_date);
  const row = (entity) => html`<tr key=${entity.id}>
    ${box && html`<td>${box(entity)}</td>`}
    <td class="main">${entityLink(entity)}<small>${otherwise(entity)}</small></td>
    <td class="wide">${typeName(entity.type)}</td>
    ${dated && html`<td class="wide">${dates(entity)}</td>`}
    <td class="count wide">${doubtful(entity, "")}</td>
    <td class="count wide">${number(entity.mention_count)}</td>
    <td class="count">${number(entity.document_count)}</td>
  </tr>`;
  const head = html`<tr>
    ${box && html`<td />`}<th>Entity</th><th class="wide">Type</th>
    ${dated && html`<th class="wide">Dates</th>`}
    <th class="count wide">Doubtful</th><th class="count wide">Mentions</th>
    <th class="count">Documents</th>
  </tr>`;
  return table(entities.map(row), head);
}

function otherwise({ aliases, name, terms }) {
  const others = aliases.filter((alias) => alias !== name).slice(0, 3);
  return [others.length && `also ${others.join(", ")}`, terms.join(", ")]
    .filter(Boolean)
    .join(" · ");
}
