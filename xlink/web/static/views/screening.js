// Screening: a list is matched against the documents, and its hits are decided one by one.

import { download, get, path, post, upload } from "../api.js";
import { counted, date, number } from "../format.js";
import { html } from "../html.js";
import { button, edit, complain, inTurn, once } from "../parts/actions.js";
import { actions, draft, entityLink, facts, heading, link } from "../parts/controls.js";
import { pager, table, tabs } from "../parts/controls.js";
import { dialog } from "../parts/dialog.js";
import { dropZone } from "../parts/dropping.js";
import { startJob } from "../parts/jobs.js";
import { unreadNotice } from "../parts/project.js";
import { quotation } from "../parts/quotes.js";
import { empty, fold, hint, notice } from "../parts/states.js";
import { address, go, refresh } from "../router.js";

const PAGE = 25;
const SHORT = 120; // characters of a description that are always shown
const GROUPS = {
  match: "Matches",
  unsure: "Unsure",
  cleared: "Name found, but somebody else",
  absent: "Not found",
};

export async function screening({ name, ...parameters }) {
  if (name) return hits(name, parameters);
  const formats =
    "A table, one name a line, FollowTheMoney JSON, the UN’s, EU’s or UK’s list, " +
    "or the US Treasury’s sdn.csv with its alt.csv.";
  const row = (name) => html`<tr><td class="main">${link(name, "screening", { name })}</td></tr>`;
  return [
    heading("Screening", facts("Who on a list of people and organisations is in the documents?")),
    dropZone("Drop a list here", [formats], takeLists),
    html`<div class="more">${table((await get("lists")).map(row))}</div>`,
  ];
}

export async function takeLists(files) {
  // The Treasury's further files can only join a list that is there.
  const joins = ([, file]) => /^(cons_|sdn_)?(alt|add|comments)\b/i.test(file.name);
  const names = new Set();
  for (const [, file] of files.toSorted((one, other) => joins(one) - joins(other))) {
    names.add(await upload("lists/file", { name: file.name }, file));
  }
  for (const name of names) {
    await startJob("jobs/screen", { name });
    go("screening", { name });
  }
}

async function hits(name, { group, offset }) {
  const route = path`lists/${name}`;
  const found = await get(route, { group, offset, limit: PAGE });
  const { entries, counts, decided, items } = found;
  const again = edit("Screen again", () => startJob("jobs/screen", { name }));
  const removing = () => post(`${route}/remove`, {}).then(() => go("screening"));
  const kept = html`<p>Your decisions stay, in case you add it again.</p>`;
  const remove = edit("Remove", () => dialog(`Remove ${name}?`, kept, "Remove", removing));
  if (!entries) {
    const advice = "Its hits will appear here once it has been screened.";
    return [heading(name, null, again, remove), empty("No results yet", advice)];
  }
  const tally = facts(
    counted(entries, "entry", "entries"),
    `${number(decided)} decided of ${counted(counts.match + counts.unsure, "hit")}`,
    `screened on ${date(found.time.slice(0, 10))} against ${counted(found.documents, "document")}`,
  );
  const save = () => download(`${route}/csv`, {}, `${name.replace(/\.\w+$/, "")}-screened.csv`);
  const buttons = [button("Download", save, { class: "primary" }), again, remove];
  const choices = Object.entries(GROUPS).map(([own, label]) => [own, label, counts[own]]);
  const whole = (place) => async (passages) => {
    const asked = { group: found.group, offset: (Number(offset) || 0) + place, limit: 1, passages };
    return (await get(route, asked)).items[0].match.passages;
  };
  const rows = items.map((item, place) => row(route, item, whole(place)));
  return [
    heading(name, html`<div class="status">${tally}</div>`, buttons),
    found.stale && notice("These results are out of date. Screen it again."),
    found.read_as && hint(found.read_as),
    await unreadNotice(),
    tabs("Verdicts", choices, found.group, (group) => address("screening", { name, group })),
    rows.length ? html`<ul class="phrases">${rows}</ul>` : empty("No such entries"),
    pager(counts[found.group], offset, PAGE),
  ];
}

/** `whole` fetches that many of its passages. */
function row(route, { entry, decision, match, passages }, whole) {
  const { known, candidates, reason, spellings, identifiers, quote, again } = match;
  const note = draft(`note on ${route} ${match.entry}`);
  // In turn, as a click on a button also ends the editing of the note.
  const give = (now) =>
    inTurn(async () => {
      const sent = note.text(match.note);
      await post(`${route}/decide`, { entry, decision: now, note: sent || null });
      await refresh(/^lists/);
      if (now && note.text(sent) === sent) note.drop();
    }).catch(complain);
  const verdict = (
    label,
    value,
    kind,
  ) => html`<button class=${kind} aria-pressed=${value === decision}
    aria-label="${label}: ${known.name}" onClick=${once(() => give(decision === value ? null : value))}
  >${label}</button>`;
  const deciding = [
    verdict("It is them", "confirmed", "same"),
    verdict("Not them", "cleared", "different"),
    html`<input placeholder="Note" maxlength="1000" aria-label="Note: ${known.name}"
      ...${note.box(match.note)} onChange=${() => decision && give(decision)} />`,
  ];
  const shown = (one) => [
    again && one.new && html`<strong>New</strong>`,
    quotation(one, spellings),
  ];
  return html`<li key=${entry}>
    <div>
      <h3>${known.name}</h3>
      ${facts(known.id, known.born.length && `born ${known.born.join(" or ")}`)}
      ${description(known)}
    </div>
    <div>
      ${again && html`<p class="again"><strong>Decide again. </strong>${again}</p>`}
      ${again && match.passages.filter((one) => one.new).map(shown)}
      ${quote && quotation(quote, spellings, candidates[0]?.entity.id)}
      ${passages > 1 && fold(counted(passages, "passage"), async () => (await whole(passages)).map(shown))}
      <p>${reason}</p>
      ${facts(...candidates.map(({ entity }) => entityLink(entity)))}
    </div>
    ${actions((spellings.length || identifiers.length) && deciding)}
  </li>`;
}

/** It is what a hit is judged against, so all of it can be read. */
function description({ description: text }) {
  if (text.length <= SHORT) return hint(text);
  return html`<details class="described">
    <summary><span>${text.slice(0, SHORT).replace(/\s+\S*$/, "")} …</span><span>Less</span></summary>
    ${hint(text)}
  </details>`;
}
