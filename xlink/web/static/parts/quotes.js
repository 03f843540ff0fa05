// Sentences with the name marked, and where they came from.

import { get } from "../api.js";
import { date, percent } from "../format.js";
import { html, useLayoutEffect, useState } from "../html.js";
import { facts, link } from "./controls.js";
import { badge } from "./states.js";

const squeezed = (text) => text.replace(/\s+/g, " ");
export const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Enough of a quotation's start for the reader to find it by. */
export const opening = (text) => text.split(/\s+/).slice(0, 8).join(" ").slice(0, 200);

/** The aliases are only the commonest spellings, and the full name may be rarer. */
export const namesOf = ({ name, aliases }) => [name, ...aliases];

/** The text in pieces, of which every second is one of the names. */
function pieces(text, names) {
  const forms = [...new Set(names.map(squeezed))].sort((a, b) => b.length - a.length);
  const pattern = `(?<![\\p{L}\\p{N}])(${forms.map(literal).join("|")})(?![\\p{L}\\p{N}])`;
  return forms.length ? text.split(new RegExp(pattern, "u")) : [text];
}

/** Mark the names in `text`, cut so that at most `lead` characters stand before the first. */
export function marked(text, names, lead = 400) {
  const all = pieces(text, names);
  if (all.length > 1 && all[0].length > lead) {
    all[0] = `… ${all[0].slice(-lead).replace(/^\S*\s/, "")}`;
  }
  return all.map((piece, place) => (place % 2 ? html`<mark>${piece}</mark>` : piece));
}

export const summary = ({ summary, mentions }, lead) =>
  marked(
    summary,
    mentions.map((mention) => mention.text),
    lead,
  );

export const scanned = ({ ocr }) =>
  ocr && badge("OCR", "Read from a scan; check it against the original");

export const doubt = (member) => member.doubtful && badge(`${percent(member.confidence)} sure`);

/** A file that was moved keeps its id, and is cited by its present name. */
function Cited({ id, source }) {
  const [now, setNow] = useState({});
  useLayoutEffect(() => {
    const ending = source?.split(/[/\\]/).slice(-2).join("/");
    if (ending && id.includes("/") && !id.includes(ending))
      get("original", { id }).then(({ name }) => setNow({ [id]: name }), () => {});
  }, [id, source]);
  return now[id] ?? id;
}

export const cited = (id, source) => html`<${Cited} ...${{ id, source }} />`;

export function provenance(member, ...more) {
  const { title, id, page, url } = member;
  const online = html`<a href=${url} target="_blank" rel="noreferrer">On the web</a>`;
  const where = [title && cited(id, member.source), page && `page ${page}`, scanned(member)];
  return facts(date(member.date), ...where, /^https?:\/\//i.test(url ?? "") && online, ...more);
}

/** A link that opens the reader at a quotation. */
export const source = ({ document: id, page, ocr, source }, where) => [
  link([cited(id, source), page && `, page ${page}`], "read", { id, ...where }),
  " ",
  scanned({ ocr }),
];

/** For a quotation that comes without its offsets. */
export function quotation(quote, names, entity) {
  const { text, page, start } = quote;
  const find = pieces(text, names)[1];
  const where = start == null ? { page, near: opening(text), find } : { at: start, find };
  return html`<figure class="quotation">
    <blockquote>${marked(text, names)}</blockquote>
    <figcaption>${source(quote, { entity, ...where })}</figcaption>
  </figure>`;
}
