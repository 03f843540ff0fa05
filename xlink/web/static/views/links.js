// How an entity's documents link, and the evidence for the link that is picked.

import { get, path } from "../api.js";
import { counted, number } from "../format.js";
import { html } from "../html.js";
import { actions, section } from "../parts/controls.js";
import { evidence } from "../parts/evidence.js";
import { pair, verdictButtons } from "../parts/pair.js";
import { empty, later } from "../parts/states.js";
import { tree } from "../parts/tree.js";
import { change } from "../router.js";

const MOST_DOTS = 100;
const FOLDED_LINKS = 30; // drawn at a time, of an entity that has more documents than that

export async function links(entity, { including, one, other, more }) {
  const limit = Number(more) || (entity.document_count > MOST_DOTS ? FOLDED_LINKS : MOST_DOTS);
  const graph = await get(path`entities/${entity.id}/links`, { limit, including });
  const { edges, total_links: total } = graph;
  if (!total) return empty("No links", "This entity stands on one document alone.");
  const joining = (...ends) =>
    edges.findIndex((edge) => ends.every((end) => [edge.one, edge.other].includes(end)));
  const picked = [joining(one, other), joining(including), 0].find((place) => place >= 0);
  const pick = (place) => change({ one: edges[place].one, other: edges[place].other });
  const step = (label, place) =>
    html`<button disabled=${!edges[place]} onClick=${() => pick(place)}>${label}</button>`;
  const { rank, ...edge } = edges[picked];
  const explained = () => get("explain", {}, { one: edge.one, other: edge.other });
  const unfold = () => change({ more: Math.min(limit + FOLDED_LINKS, 500) });
  const folded = html`Numbered dots hold its other ${counted(total - edges.length, "link")}.${" "}
    ${limit < 500 && html`<button class="link" onClick=${unfold}>Show more</button>`}`;
  const title =
    rank > 1 ? `Link ${number(rank)} of ${number(total)}, weakest first` : "The weakest link";
  return html`<div class="columns linking">
      <figure class="panel">
        ${tree(graph, picked, pick)}
        <figcaption>
          <span class="key strong">strong</span><span class="key weak">weak</span>
          <span class="key judged">a judgement</span>
          <span>${total > edges.length ? folded : "Each dot is a document. Click a link."}</span>
        </figcaption>
      </figure>
      <section class="panel">
        <header>
          ${section(title)}${actions(step("Weaker", picked - 1), step("Stronger", picked + 1))}
        </header>
        ${later(() => explained().then(evidence))}
      </section>
    </div>
    ${later(() => explained().then(judging, () => null))}`;
}

const judging = (explanation) => html`<div class="asking">
    <h2>Is it the same one in both?</h2>${actions(verdictButtons(explanation))}
  </div>
  ${pair(explanation, { owners: false })}`;
