// An entity's ties: a network and a list, beside the quotations of the one that is picked.

import { get, path } from "../api.js";
import { counted, number } from "../format.js";
import { html } from "../html.js";
import { button, edit, judge, seen } from "../parts/actions.js";
import { actions, entityLink, facts, heading, linkButton } from "../parts/controls.js";
import { pager, section, table } from "../parts/controls.js";
import { pickEntity } from "../parts/corrections.js";
import { dialog, field } from "../parts/dialog.js";
import { network } from "../parts/network.js";
import { passage, quotedTie, tieFacts, tieKey, tieWords } from "../parts/passages.js";
import { unlinkedNotice } from "../parts/project.js";
import { empty } from "../parts/states.js";
import { change, go } from "../router.js";

const PAGE = 24;
const OF_A_NEIGHBOUR = 10;
const QUOTES = 10;

export async function ties(entity, { offset, also = "", tie: wanted, unstated }) {
  const opened = also.split(" ").filter(Boolean);
  const ask = (id, query) => get(path`entities/${id}/ties`, { quotes: QUOTES, unstated, ...query });
  const [own, ...more] = await Promise.all([
    ask(entity.id, { offset, limit: PAGE }),
    ...opened.map((id) => ask(id, { limit: OF_A_NEIGHBOUR }).catch(() => ({ items: [] }))),
  ]);
  const all = [own, ...more].flatMap(({ items }) => items);
  const found = [...new Map(all.map((tie) => [tieKey(tie), tie])).values()];
  const versions = Object.assign({}, ...[own, ...more].map((page) => page.seen));
  const pages = pager(own.total, offset, PAGE);
  const buttons = actions(
    opened.length && button("Only its own", () => change({ also: "" })),
    html`<label class="actions">
      <input type="checkbox" defaultChecked=${!!unstated}
        onChange=${({ target }) => change({ unstated: target.checked, offset: "" })} />
      Also those only asked, denied or alleged
    </label>`,
    edit("Teach a kind of tie…", teachKind),
    button("Find a chain to…", () => chainFrom(entity)),
  );
  const unlinked = await unlinkedNotice();
  if (!found.length) {
    const cause = unlinked ? "" : "No sentence was found that states a tie. ";
    const advice = `${cause}To add one, select its passage in a document.`;
    return [empty(unlinked ? "No ties so far" : "No ties", advice, unlinked, buttons), pages];
  }
  const picked = Math.max(found.map(tieKey).indexOf(wanted), 0);
  const pick = async (place) => {
    await change({ tie: tieKey(found[place]) });
    document.querySelector(".quotes")?.scrollIntoView({ block: "nearest" });
  };
  const open = (id) =>
    id === entity.id || change({ also: [...new Set([...opened, id])].join(" ") });
  const row = (tie, place) => html`<tr key=${tieKey(tie)} aria-current=${place === picked}>
    <td class="main">${tieWords(tie)}${tieFacts(tie)}</td>
    <td><button data-key=${tieKey(tie)} onClick=${() => pick(place)}>Quotations</button></td>
  </tr>`;
  return html`<div class="columns linking">
      ${await network(found, { centre: entity.id, opened, picked, pick, open })}
      <div class="panel quotes" aria-live="polite">${quotedTie(found[picked], versions)}</div>
    </div>
    <div class="asking"><h2>${counted(own.total, "tie")}</h2>${buttons}</div>
    ${unlinked}${table(found.map(row))}${pages}`;
}

function teachKind() {
  const input = (name, example) => html`<input name=${name} placeholder=${example} required />`;
  const ends = "Write its two ends as {PERSON}, {ORG} or {PLACE}";
  const content = [
    field("Its name", input("kind", "sued")),
    field("A sentence that states it", input("sentence", "{PERSON} sued {ORG}"), ends),
  ];
  dialog("Teach a kind of tie", content, "Teach", (values, close) =>
    judge("relate", values, close),
  );
}

function chainFrom(entity) {
  const ask = `To whom, from ${entity.label}?`;
  const find = (other) => go("chains", { one: entity.id, other: other.id });
  pickEntity("Find a chain of ties", ask, "Find", entity, find, "");
}

export async function chains({ one, other }) {
  const [routes, unlinked, ...ends] = await Promise.all([
    get("path", { one, other }),
    unlinkedNotice(),
    ...[one, other].map((id) => get(path`entities/${id}`).then(({ entity }) => entity)),
  ]);
  const chain = ({ steps, entities }, place) => [
    section(`Chain ${number(place + 1)}: ${counted(steps.length, "step")}`),
    html`<div class="panel">${steps.map((tie) => quotedTie(tie, seen(...entities)))}</div>`,
  ];
  const together = ({ steps: [{ quotes }] }) => [
    section("These passages name both, which is no tie"),
    quotes.map((quote) => passage(quote, one)),
  ];
  const both = linkButton("Passages with both", "search", { entity: `${one} ${other}` });
  return [
    heading("How are they tied?", facts(...ends.map(entityLink)), both),
    routes[0]?.stated
      ? routes.map(chain)
      : empty("No chain of stated ties was found", null, unlinked),
    routes.filter(({ stated }) => !stated).map(together),
  ];
}
