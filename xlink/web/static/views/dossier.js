// An entity's dossier, and its timeline.

import { get, path } from "../api.js";
import { counted, date, number, typeName } from "../format.js";
import { html } from "../html.js";
import { edit, judge, seen, seenIn } from "../parts/actions.js";
import { actions, chips, entityLink, link, menu, pager, period } from "../parts/controls.js";
import { facts, section, table } from "../parts/controls.js";
import { byUser, checkButton, passage, tieCount, tieFacts, tieKey } from "../parts/passages.js";
import { tieWords } from "../parts/passages.js";
import { unlinkedNotice } from "../parts/project.js";
import { namesOf } from "../parts/quotes.js";
import { empty, failure, fold, hint, later, notice } from "../parts/states.js";
import { change } from "../router.js";
import { notesOn } from "../parts/notes.js";
import { passageCount } from "./search.js";

const PAGE = 30;
const FEW = 8;
const BASES = {
  sentence: "as the sentence says",
  relative: "counted from the day of writing",
  sent: "sent this mail",
  message: "the quoted message’s date",
  document: "the document’s date",
};

export async function dossier(entity, parameters) {
  const { id } = entity;
  const ask = (limit) => get(path`entities/${id}/dossier`, { limit });
  const { doubts, descriptions, quotes, said, ties, addresses, identifiers } = await ask(FEW);
  const titled = (title, items, draw) => items.length && [section(title), draw(items)];
  const quoted = (items) => items.map((quote) => passage(quote, id));
  const more = (content) => html`<p class="more">${content}</p>`;
  const described = (description) => {
    const strike = () => judge("strike", { entity: id, description, seen: seen(entity) });
    const label = `Strike out ${description}`;
    return [description, edit("×", strike, { class: "link", title: label, "aria-label": label })];
  };
  const role = ({ text, quote }) => html`<div class="held" key=${text}>
    ${facts(html`<strong>${described(text)}</strong>`)}${passage(quote, id)}
  </div>`;
  const held = ({ kind, value, quotes, others }) => html`<div class="held" key=${value}>
    ${facts(
      html`<strong>${described(value)}</strong>`,
      kind,
      link("Find it in all documents", "search", { query: `"${value}"` }),
      ...others.map((other) => ["also given to ", entityLink(other)]),
    )}
    ${passage(quotes[0], id)}
  </div>`;
  const tie = (own) => {
    const count = link(tieCount(own), "entity", { id, tab: "ties", tie: tieKey(own) });
    return html`<tr><td class="main">${tieWords(own)}${tieFacts(own, count)}</td></tr>`;
  };
  const everyPassage = async () => {
    const count = passageCount(await get("search", { entity: id, limit: 0 }));
    return more(link(`${count} in all`, "search", { entity: id }));
  };
  const allSaid = async () => quoted((await ask(said.total)).said.items);
  return html`<div class="columns">
    <section>
      ${doubts.map((doubt) => notice(doubt))}
      ${await notesOn(id)}
      ${titled("Described as", descriptions, (all) => all.map(role))}
      ${titled("In the documents’ words", quotes.items, quoted)}
      ${later(everyPassage, { class: "quiet" })}
      ${titled("Said", said.items, quoted)}
      ${said.total > FEW && fold(`All ${number(said.total)} turns`, allSaid)}
    </section>
    <section>
      ${titled("Written as", [...new Set([...namesOf(entity), ...addresses])], chips)}
      ${titled("Identifiers", identifiers, (all) => all.map(held))}
      ${titled("Ties", ties.items.map(tie), table)}
      ${ties.total > FEW && more(link(`All ${number(ties.total)} ties`, "entity", { id, tab: "ties" }))}
      ${later(() => companions(id, parameters), { class: "companions" })}
      ${titled("Telling words", entity.terms, chips)}
      ${titled("Id", [id], chips)}
    </section>
  </div>`;
}

async function companions(id, { type = "", offset }) {
  const asked = { type, offset, limit: FEW };
  const { total, items, types } = await get(path`entities/${id}/occurs-with`, asked);
  const all = Object.values(types).reduce((sum, count) => sum + count, 0);
  const choices = Object.entries(types).map(([t, count]) => [
    t,
    `${typeName(t)}: ${number(count)}`,
  ]);
  const onChange = ({ target }) => change({ type: target.value, offset: "" });
  const kinds = { "": `All types: ${number(all)}`, ...Object.fromEntries(choices) };
  const row = ({ entity, passages }) => html`<tr key=${entity.id}>
    <td class="main">${entityLink(entity)}</td><td class="wide">${typeName(entity.type)}</td>
    <td class="count">${link(passageCount(passages), "search", { entity: `${id} ${entity.id}` })}</td>
  </tr>`;
  const filter = all && menu({ "aria-label": "Type", onChange }, kinds, type);
  return [
    html`<div class="asking">${section("Occurs with")}${filter}</div>`,
    total ? table(items.map(row)) : hint("No known entity shares a passage with it."),
    pager(total, offset, FEW, (offset) => change({ offset })),
    await unlinkedNotice(),
  ];
}

export async function moments({ id }, { since, until, offset }) {
  const row = (moment, versions) => {
    const { date: day, basis, quote, subject, year_inferred: inferred } = moment;
    const { document: key, start, end } = quote;
    const meant = { entity: id, date: day, passage: `${key}@${start}-${end}` };
    const say = (kind) => () => judge(kind, { ...meant, seen: seenIn(versions, id, key) });
    const how = [BASES[basis], subject && `: ${subject}`, inferred && "; year inferred"];
    return html`<li key="${day} ${meant.passage}">
      <div><h3>${date(day)}</h3><small>${how}</small><p>${byUser(moment)}</p></div>
      ${passage(quote, id)}
      ${actions(checkButton(moment, say("event")), edit("Strike out", say("unevent")))}
    </li>`;
  };
  const list = ({ total, items, seen: versions }) => [
    html`<ul class="moments">${items.map((moment) => row(moment, versions))}</ul>`,
    !total && empty(since || until ? "No dated passages in this period" : "No dated passages"),
    pager(total, offset, PAGE),
  ];
  const found = get(path`entities/${id}/timeline`, { since, until, offset, limit: PAGE });
  return [html`<div class="tools">${period()}</div>`, await found.then(list, failure)];
}
