// Why two documents were joined or kept apart.

import { counted, documentOf, score } from "../format.js";
import { html } from "../html.js";
import { weights } from "./bars.js";
import { hint } from "./states.js";

const MOST_ROWS = 14;
const MOST_WORDS = 5;
const MEANINGS = {
  meaning: "how alike the passages are in sense",
  "e-mail address": "the same address",
  correspondents: "the same name, in mails with a sender or recipient in common",
  "name ambiguity": "how many could bear this name",
  "name form": "spelling, initials and middle names",
  "amount of text": "how much there is to go on",
};

export function evidence({ links, same, method, threshold }) {
  if (links.length === 1) return weighing(links[0], method, threshold, same);
  const weakest = Math.min(...links.map((link) => link.score));
  const open = links.findIndex((link) => link.score === weakest);
  const step = (link, place) => {
    const ends = [link.one, link.other].map((end) => documentOf(end.reference)).join(" → ");
    const strength = link.judgement ? "a judgement" : score(link.score, method);
    return html`<details open=${place === open}>
      <summary>${ends}: <strong>${strength}</strong></summary>
      ${weighing(link, method, threshold, same)}
    </details>`;
  };
  return links.map(step);
}

function weighing(link, method, threshold, same) {
  if (link.judgement)
    return html`<p class="verdict">Joined by judgement no. ${link.judgement}.</p>`;
  const rows = link.evidence.slice(0, MOST_ROWS).map(({ kind, weight, shared }) => ({
    label: kind,
    weight,
    detail: shared.slice(0, MOST_WORDS).join(", ") || (method === "auto" && MEANINGS[kind]),
  }));
  const [measure, sum] =
    method === "paper" ? ["cosine", "cosine"] : ["likely to be the same", "log-odds"];
  const outcome =
    !same && link.score > threshold
      ? " by this evidence alone, which was overruled"
      : ` ${measure}; joining takes ${score(threshold, method)}`;
  const groups = `, between groups of ${link.sizes[0]} and ${counted(link.sizes[1], "document")}`;
  return [
    html`<p class="verdict"><strong>${score(link.score, method)}</strong>${outcome}</p>`,
    weights(rows, "for two entities", "for one entity"),
    hint(`What each adds to the ${sum}${Math.max(...link.sizes) > 1 ? groups : ""}.`),
  ];
}
