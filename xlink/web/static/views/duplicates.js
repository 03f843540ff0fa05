// Pairs of entities that are probably one.

import { get } from "../api.js";
import { counted, typeName } from "../format.js";
import { html } from "../html.js";
import { button, judge, seen } from "../parts/actions.js";
import { actions, entityLink, facts, heading, linkButton } from "../parts/controls.js";
import { merge } from "../parts/corrections.js";
import { unlinkedNotice } from "../parts/project.js";
import { namesOf, quotation } from "../parts/quotes.js";
import { empty, hint } from "../parts/states.js";

const PAGE = 15;

export async function duplicates({ offset = 0 }) {
  const found = await get("duplicates", { offset, limit: PAGE + 1 });
  const turn = (label, by) =>
    linkButton(label, "duplicates", { offset: Math.max(Number(offset) + by, 0) });
  const turns = [offset > 0 && turn("Previous", -PAGE), found[PAGE] && turn("Next", PAGE)];
  return [
    heading("Likely duplicates", facts("Their names agree, but the evidence did not join them.")),
    found.slice(0, PAGE).map(pair),
    !found.length && empty("No more likely duplicates", null, await unlinkedNotice()),
    html`<nav class="pager">${turns}</nav>`,
  ];
}

function pair({ one, other, reason, references }) {
  const apart = () =>
    judge("different", { one: references[0], other: references[1], seen: seen(one, other) });
  const about = (verb) => `${verb} ${one.label} and ${other.label}`;
  const buttons = actions(
    button("Merge", () => merge([one, other]), { class: "same", "aria-label": about("Merge") }),
    button("Different", apart, { class: "different", "aria-label": about("Keep apart") }),
  );
  return html`<section class="panel duplicate" key="${one.id} ${other.id}">
    <div class="pair">${side(one)}${side(other)}</div>
    <div class="asking">${hint(reason)}${buttons}</div>
  </section>`;
}

function side(entity) {
  const { type, mention_count: mentions, document_count: documents, profile } = entity;
  return html`<div>
    <h3>${entityLink(entity)}</h3>
    ${facts(typeName(type), `${counted(mentions, "mention")} in ${counted(documents, "document")}`)}
    ${profile[0] && quotation(profile[0], namesOf(entity), entity.id)}
  </div>`;
}
