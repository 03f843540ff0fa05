// How an entity's documents link, and the evidence for the link that is picked.

import { get, path, post } from "../api.js";
import { choose, h } from "../dom.js";
import { counted, number } from "../format.js";
import { evidence } from "../parts/evidence.js";
import { pair, verdictButtons } from "../parts/pair.js";
import { empty, load } from "../parts/states.js";
import { tree } from "../parts/tree.js";

export async function links(entity) {
  const graph = await get(path`entities/${entity.id}/links`);
  const { edges, total_links: total, method } = graph;
  if (!total) return empty("No links", h("p", "This entity stands on one document alone."));
  const [why, ends] = [h("div"), h("div")];
  const rank = h("h2.section");
  const weaker = h("button", { onclick: () => pick(picked - 1) }, "Weaker");
  const stronger = h("button", { onclick: () => pick(picked + 1) }, "Stronger");
  let picked = 0;

  const pick = (place) => {
    picked = place;
    weaker.disabled = !place;
    stronger.disabled = place === edges.length - 1;
    const { one, other } = edges[picked];
    const question = { name: entity.name, one, other };
    const explained = post("explain", question);
    choose(lines, lines[picked]);
    rank.textContent = picked
      ? `Link ${picked + 1} of ${number(total)}, weakest first`
      : "The weakest link";
    load(why, explained.then(evidence));
    load(
      ends,
      explained.then(
        (found) => judging(found, question),
        () => null,
      ),
    );
  };

  const [picture, lines] = tree(graph, method, pick);
  const folded =
    total > edges.length &&
    `The ${counted(total - edges.length, "strongest link")} are folded into the numbered dots.`;
  const key = h(
    "figcaption",
    h("span.key.strong", "strong"),
    h("span.key.weak", "weak"),
    h("span.key.judged", "your judgement"),
    h("span", folded || "Each dot is a document. Click a link."),
  );
  pick(0);
  return [
    h(
      "div.columns.linking",
      h("figure.panel", picture, key),
      h("section.panel", h("header", rank, h("div.actions", weaker, stronger)), why),
    ),
    ends,
  ];
}

const judging = (explanation, question) => [
  h(
    "div.asking",
    h("h2", "Is it the same one in both?"),
    h("div.actions", verdictButtons(question)),
  ),
  pair(explanation, { owners: false }),
];
