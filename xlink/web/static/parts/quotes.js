// Sentences with the name marked, and where they came from.

import { h } from "../dom.js";
import { date, percent } from "../format.js";
import { address } from "../router.js";
import { facts } from "./controls.js";

const squeezed = (text) => text.replace(/\s+/g, " ");
export const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The aliases are only the commonest spellings, and the full name may be rarer. */
export const namesOf = ({ name, aliases }) => [name, ...aliases];

/** Mark the names in `text`, cut so that at most `lead` characters stand before the first. */
export function marked(text, names, lead = 400) {
  const forms = [...new Set(names.map(squeezed))].sort((a, b) => b.length - a.length);
  const pattern = `(?<![\\p{L}\\p{N}])(${forms.map(literal).join("|")})(?![\\p{L}\\p{N}])`;
  const pieces = forms.length ? text.split(new RegExp(pattern, "u")) : [text];
  if (pieces.length > 1 && pieces[0].length > lead) {
    pieces[0] = `… ${pieces[0].slice(-lead).replace(/^\S*\s/, "")}`;
  }
  return pieces.map((piece, place) => (place % 2 ? h("mark", piece) : piece));
}

export const summary = (member, lead) =>
  marked(
    member.summary,
    member.mentions.map((mention) => mention.text),
    lead,
  );

export const scanned = ({ ocr }) =>
  ocr && h("span.badge", { title: "Read from a scan; check it against the original" }, "OCR");

export const doubt = (member) =>
  member.doubtful && h("span.badge", `${percent(member.confidence)} sure`);

export function provenance(member, ...more) {
  const { title, id, page, url } = member;
  const link = { href: url, target: "_blank", rel: "noreferrer" };
  const original = /^https?:\/\//i.test(url ?? "") && h("a", link, "Original");
  return facts(
    date(member.date),
    title && id,
    page && `page ${page}`,
    scanned(member),
    original,
    ...more,
  );
}

/** A link that opens the reader at a quotation. */
export function source({ document: id, page, start, end, ocr }, entity) {
  const where = start == null ? { page } : { at: start, end };
  const link = h(
    "a",
    { href: address("read", { id, entity, ...where }) },
    id,
    page && `, page ${page}`,
  );
  return [link, " ", scanned({ ocr })];
}

export const quotation = (quote, names, entity) =>
  h(
    "figure.quotation",
    h("blockquote", marked(quote.text, names)),
    h("figcaption", source(quote, entity)),
  );
