// Two mentions side by side, to be judged the same or different.

import { get, path } from "../api.js";
import { counted } from "../format.js";
import { html, useState } from "../html.js";
import { button, judge, seen } from "./actions.js";
import { entityLink, link } from "./controls.js";
import { provenance, summary } from "./quotes.js";
import { reader } from "./reader.js";
import { later } from "./states.js";

/** What the API needs to find both again. */
export const asked = ({ one, other }) => ({ one: one.reference, other: other.reference });

export function pair({ one, other }, { owners = true } = {}) {
  const side = (member) => html`<${Side} key=${member.reference} ...${{ member, owners }} />`;
  return html`<div class="pair">${side(one)}${side(other)}</div>`;
}

/** Only the review queue gives them keys: elsewhere a stray letter must not become a judgement. */
export function verdictButtons(shown, decide = judge, keys = "") {
  const body = { ...asked(shown), seen: seen(shown.one, shown.other) };
  return [
    button("Same", () => decide("same", body), { key: keys[0], class: "same" }),
    button("Different", () => decide("different", body), { key: keys[1], class: "different" }),
  ];
}

function Side({ member, owners }) {
  const [turned, turn] = useState(null); // where the whole document is open, if it is
  const where = { id: member.id, entity: member.entity, at: member.mentions[0].start };
  const whole = async () => (await reader({ ...where, ...turned }, turn)).text;
  const sentences = html`<blockquote tabindex="0">${summary(member)}</blockquote>`;
  return html`<article class="panel">
    <h3>${member.title ?? member.id}</h3>
    ${provenance(member, link("Open", "read", where))}
    <div class="reading">${turned ? later(whole) : sentences}</div>
    <footer>
      <button class="link" onClick=${() => turn(turned ? null : {})}>
        ${turned ? "Only its sentences" : "Read the whole document"}
      </button>
      ${owners && member.entity && later(() => owner(member), { class: "quiet" })}
    </footer>
  </article>`;
}

async function owner(member) {
  const { entity } = await get(path`entities/${member.entity}`);
  return [entityLink(entity), ` · ${counted(entity.document_count, "document")}`];
}
