// The different bearers of one name, as cards.

import { get, path } from "../api.js";
import { counted, dates, typeName } from "../format.js";
import { html } from "../html.js";
import { button, reportButtons } from "../parts/actions.js";
import { timeline } from "../parts/bars.js";
import {
  chips,
  entityLink,
  facts,
  heading,
  link,
  pager,
  section,
  tabs,
} from "../parts/controls.js";
import { ticking } from "../parts/corrections.js";
import { unreadNotice } from "../parts/project.js";
import { marked, namesOf, scanned } from "../parts/quotes.js";
import { empty, later, notice } from "../parts/states.js";
import { doubtful, entityTable } from "../parts/table.js";
import { address, go } from "../router.js";
import { passageCount } from "./search.js";

const PAGE = 60;

export async function name({ name = "", offset, only = "as_written" }) {
  const ask = (only) => get("bearers", { offset, limit: PAGE }, { name, only });
  let found = await ask(only);
  const isAbsent = !found.as_written;
  if (!found.total && found.as_written + found.otherwise) {
    found = await ask((only = isAbsent ? "otherwise" : "as_written"));
  }
  // The words may stand in the text though no entity has them, so that is looked up too.
  const query = `"${name.replaceAll('"', " ")}"`;
  const hits = isAbsent && (await get("search", { query, limit: 0 }));
  const others = later(() => similar(found), { class: "quiet" });
  const cautions = [
    found.warnings.map((warning) => notice(warning)),
    hits.total &&
      notice("These words stand in ", link(passageCount(hits), "search", { query }), "."),
    isAbsent && (await unreadNotice()),
  ];
  if (!found.total) {
    const title =
      found.warnings.length || hits.total ? "No entity is called" : "No document mentions";
    const text = link("search the text", "search", { query: name });
    const advice = ["Try the name as the documents would write it, or ", text, "."];
    const near = found.near.map((name) => link(name, "name", { name }));
    const perhaps = near.length && facts("Perhaps", ...near);
    return [empty(`${title} “${found.name}”`, advice, cautions, perhaps), others];
  }
  const shown = found.items.map(({ entity }) => entity);
  const { bar, box } = await ticking(`name ${name}`, shown, (all) => whyApart(found.name, all));
  const details = facts(
    `${counted(found.total, "entity", "entities")} in ${counted(found.documents, "document")}`,
    only === "otherwise" && "written otherwise, but perhaps the same name",
    found.method === "paper" && `the paper’s method, threshold ${found.threshold}`,
  );
  const largest = found.items.every((item) => !item.timeline) && shown[0]?.document_count;
  const choices = [
    ["as_written", "Written so", found.as_written],
    ["otherwise", "Written otherwise", found.otherwise],
  ];
  const subject = { name, otherwise: only === "otherwise" };
  return [
    heading(
      isAbsent && !hits.total ? `Nobody is written as “${found.name}”` : found.name,
      details,
      reportButtons(
        subject,
        found.name,
        found.items.some((item) => item.has_pages),
      ),
      link("Review", "review", { name }, { class: "button primary" }),
    ),
    cautions,
    found.as_written &&
      found.otherwise &&
      tabs("Spellings", choices, only, (only) => address("name", { name, only })),
    html`<div class="cards">${found.items.map((item) => card(item, largest, box))}</div>`,
    pager(found.total, offset, PAGE),
    others,
    bar,
  ];
}

function card({ entity, timeline: line }, largest, box) {
  const {
    document_count: count,
    profile: [quote],
  } = entity;
  const size = html`<strong>${counted(count, "document")}</strong>`;
  return html`<article class="card panel" key=${entity.id}>
    <header><h2>${entityLink(entity)}</h2>${box(entity)}</header>
    ${facts(size, entity.type !== "PERSON" && typeName(entity.type), dates(entity), doubtful(entity))}
    ${quote && html`<blockquote>${marked(quote.text, namesOf(entity), 90)} ${scanned(quote)}</blockquote>`}
    ${chips(entity.terms.slice(0, 5))}
    ${timeline(line)}
    ${largest && html`<div class="size"><i style=${{ width: `${(count / largest) * 100}%` }} /></div>`}
  </article>`;
}

function whyApart(name, entities) {
  const compare = async () => {
    const first = async ({ id }) =>
      (await get(path`entities/${id}/documents`, { limit: 1 })).items[0].reference;
    const [one, other] = await Promise.all(entities.map(first));
    go("compare", { name, one, other });
  };
  return entities.length === 2 && button("Why apart?", compare);
}

/** Known entities that match the words but do not bear the name. */
async function similar(found) {
  if (found.as_written + found.otherwise > found.items.length) return null;
  const bearers = new Set(found.items.map(({ entity }) => entity.id));
  const { items } = await get("entities", { query: found.name, limit: bearers.size + 10 });
  const others = items.filter(({ id }) => !bearers.has(id)).slice(0, 10);
  const all = html`<p class="more">${link("All matches", "entities", { query: found.name })}</p>`;
  return others.length && [section("Other entities that match"), entityTable(others), all];
}
