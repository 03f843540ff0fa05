// Quoted passages, and the ties that they state. Each leads to its place in the document.

import { get, path } from "../api.js";
import { counted, date } from "../format.js";
import { html } from "../html.js";
import { edit, judge, seenIn, undo } from "./actions.js";
import { actions, entityLink, facts, link } from "./controls.js";
import { source } from "./quotes.js";
import { badge, fold, later } from "./states.js";

const WITH_ROLES = ["family", "affiliation", "ownership", "staff"];

function highlighted({ text, start, end, highlights }) {
  const letters = [...text]; // offsets count code points
  const piece = (from, to) => letters.slice(from - start, to - start).join("");
  let done = start;
  const marked = highlights.map(([from, to]) => [
    piece(done, from),
    html`<mark>${piece(from, (done = to))}</mark>`,
  ]);
  return [marked, piece(done, end)];
}

/** The reader will follow `entity`, if one is given. `lead` is an earlier stretch to quote too. */
export function passage(found, entity, lead) {
  const { document: id, start: at, end, alike } = found;
  const marks = [...(lead?.highlights ?? []), ...found.highlights].flat().join("-");
  const copy = ([id, at, end]) => link(id, "read", { id, entity, at, end });
  const copies = async () => facts(...alike.map(copy));
  return html`<figure class="quotation" key="${id}@${at}">
    <blockquote>${lead && [highlighted(lead), " … "]}${highlighted(found)}</blockquote>
    <figcaption>
      ${facts(source(found, { entity, at, end, marks }), found.title, date(found.date))}
      ${alike.length && fold(`${counted(alike.length, "more passage")} like it`, copies)}
    </figcaption>
  </figure>`;
}

/** Of a long header only the recipient's stretch is stored, so the sender's line is fetched. */
export function tieQuote(tie, quote) {
  if (tie.kind !== "wrote to" || quote.highlights.length > 1) return passage(quote, tie.one);
  const sender = () => get("sender", { id: quote.document, at: quote.start });
  return later(async () => passage(quote, tie.one, await sender()));
}

export function relation({ kind, role, former }) {
  if (kind === "shares") return `has the same ${role} as`;
  if (!WITH_ROLES.includes(kind)) return kind;
  const link = role.endsWith(" to") ? "" : " of";
  return role ? `${former ? "former " : ""}${role}${link}` : `${former ? "formerly " : ""}of`;
}

export const tieKey = ({ one, other, kind, role, former, unstated }) =>
  [one, other, kind, role, former, unstated].join(" ");

export const tieWords = (tie) => [
  entityLink({ id: tie.one, label: tie.one_label }),
  tie.unstated && [" ", badge(`not stated, but ${tie.unstated}`)],
  html`<em> ${relation(tie)} </em>`,
  entityLink({ id: tie.other, label: tie.other_label }),
];

export const byUser = ({ by_user: how }) =>
  how && html`<span class="badge own">${how} by hand</span>`;

/** The button that marks a tie or an event as checked, or takes the user's word for it back. */
export const checkButton = ({ judgement }, check) =>
  judgement ? edit("Take back", () => undo(judgement)) : edit("Mark as checked", check);

export const tieCount = ({ kind, count }) =>
  counted(count, kind === "wrote to" ? "message" : "sentence");

export function tieFacts(tie, count = tieCount(tie)) {
  const { since, until, doubtful } = tie;
  const ends = [since && `from ${date(since)}`, until && `to ${date(until)}`];
  const period = since === until ? date(since) : ends.filter(Boolean).join(" ");
  return facts(count, ...tie.amounts.map((sum) => sum.text), period, doubtful && badge("perhaps a namesake"), byUser(tie));
}

/** `versions` has those of its two ends. */
export function quotedTie(tie, versions) {
  const { one, other, kind, role, former, unstated, quotes } = tie;
  const meant = { one, other, kind, seen: seenIn(versions, one, other) };
  const buttons = actions(
    checkButton(tie, () => judge("tie", { ...meant, role, former })),
    edit("Not a tie", () => judge("untie", { ...meant, role: role || null })),
  );
  const rest = async () => {
    const asked = { other, unstated: Boolean(unstated), quotes: tie.count };
    const { items } = await get(path`entities/${one}/ties`, asked);
    const isNew = (a) => !quotes.some((b) => a.document === b.document && a.start === b.start);
    const all = items.find((own) => tieKey(own) === tieKey(tie))?.quotes ?? [];
    return all.filter(isNew).map((quote) => tieQuote(tie, quote));
  };
  const left = quotes.reduce((count, quote) => count - 1 - quote.alike.length, tie.count);
  return html`<section class="tie" key=${tieKey(tie)}>
    <div class="asking"><div><h3>${tieWords(tie)}</h3>${tieFacts(tie)}</div>${!unstated && kind !== "shares" && buttons}</div>
    ${quotes.map((quote) => tieQuote(tie, quote))}
    ${left > 0 && kind !== "shares" && fold(`${tieCount({ kind, count: left })} more`, rest)}
  </section>`;
}
