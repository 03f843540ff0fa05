// Any two mentions of a name, and why they are together or apart.

import { get } from "../api.js";
import { inPageWords } from "../format.js";
import { html } from "../html.js";
import { facts, heading, link, section } from "../parts/controls.js";
import { evidence } from "../parts/evidence.js";
import { pair, verdictButtons } from "../parts/pair.js";

export async function compare({ name, one, other }) {
  const found = await get("explain", {}, { one, other });
  // Two entities are weighed by their closest documents, so those are the ones to judge.
  const shown = found.same ? found : (found.links[0] ?? found);
  const details = facts(inPageWords(found.reason), name && link(`Every ${name}`, "name", { name }));
  return [
    heading(found.same ? "Why together?" : "Why apart?", details, verdictButtons(shown)),
    pair(shown),
    found.links.length &&
      html`<section class="panel reasons">${section("The evidence")}${evidence(found)}</section>`,
  ];
}
