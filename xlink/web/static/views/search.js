// Searching the text: ranked passages, perhaps only those that mention certain entities.

import { get, path } from "../api.js";
import { counted, number } from "../format.js";
import { html } from "../html.js";
import { button } from "../parts/actions.js";
import { entityLink, facts, filterBox, heading, linkButton, pager, period } from "../parts/controls.js";
import { pickEntity } from "../parts/corrections.js";
import { passage } from "../parts/passages.js";
import { unlinkedNotice, unreadNotice } from "../parts/project.js";
import { empty, failure } from "../parts/states.js";
import { changed } from "../router.js";

const PAGE = 20;

/** Every link to a search is counted by the search itself, so the two agree. */
export const passageCount = ({ total, repeats, complete }) =>
  complete ? counted(total + repeats, "passage") : `${number(total + repeats)} or more passages`;

export async function search({ entity = "", ...asked }) {
  const ids = entity.split(" ").filter(Boolean);
  const having = (all) => location.assign(changed({ entity: all.join(" "), offset: "" }));
  const chip = async (id) => {
    const { entity } = await get(path`entities/${id}`).catch(() => ({}));
    const without = () => having(ids.filter((own) => own !== id));
    const leave = button("×", without, { class: "link", "aria-label": "Leave out" });
    return ["mentions ", entity ? entityLink(entity) : "an entity that is gone", " ", leave];
  };
  const narrow = () => {
    const ask = "Only the passages that mention it, by any name or pronoun.";
    pickEntity("Narrow to an entity", ask, "Narrow", {}, (other) => having([...ids, other.id]));
  };
  const [found, ...chips] = await Promise.all([hits(ids, asked).catch(failure), ...ids.map(chip)]);
  return html`${heading("Search", facts(...chips), button("Narrow to an entity…", narrow), linkButton("Many queries…", "queries"))}
    <div class="tools wrapping">
      ${filterBox("Words in the text")}${period()}${filterBox("In files named", "source")}
    </div>
    ${found}`;
}

async function hits(ids, { query = "", since, until, source, offset = 0 }) {
  if (!query.trim() && !ids.length) {
    const operators = 'one OR other, -without, "near each other"~5, misspelt~1';
    return empty("Search the text", `Type words, "a phrase", a beginning*, ${operators}.`);
  }
  const found = await get("search", {
    query,
    entity: ids,
    since,
    until,
    source,
    offset,
    limit: PAGE,
  });
  const { documents, total, repeats, complete, items } = found;
  const cautions = async () => [await unreadNotice(), ids.length && (await unlinkedNotice())];
  if (!total) return empty("No passage matches", null, await cautions());
  const folded =
    repeats && `; ${counted(repeats, "repeat is", "repeats are")} listed under the first`;
  return html`<p class="hint more">${passageCount(found)} in ${counted(documents, "document")}${folded}</p>
    <div class="hits">${items.map((item) => passage(item, ids[0]))}</div>
    ${pager(complete ? total : Math.max(total, Number(offset) + PAGE + 1), offset, PAGE)}`;
}
