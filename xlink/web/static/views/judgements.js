// The log of judgements, any of which can be taken back.

import { get } from "../api.js";
import { documentOf, inPageWords } from "../format.js";
import { html } from "../html.js";
import { edit, undo } from "../parts/actions.js";
import { entityLink, facts, heading, link, linkButton, pager, table } from "../parts/controls.js";
import { empty, notice } from "../parts/states.js";

const PAGE = 50;
const clock = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export async function judgements({ offset }) {
  const { total, items } = await get("judgements", { offset, limit: PAGE });
  const head = html`<tr><th>No.</th><th>Judgement</th><th class="wide">When</th><td /></tr>`;
  const advice = "Your corrections are kept here, and xlink never overrides them.";
  return [
    heading(
      "Judgements",
      facts("They outlast new documents and relinking. Any can be taken back."),
    ),
    total
      ? table(items.map(row), head)
      : empty("No judgements yet", advice, linkButton("Start reviewing", "review")),
    pager(total, offset, PAGE),
  ];
}

function row({ number, kind, time, by, description, undone, entities, references, lost_in: lost }) {
  const back = edit("Undo", () => undo(number), { "aria-label": `Undo judgement ${number}` });
  const source = (reference) => {
    const id = documentOf(reference);
    return link(id, "read", { id, at: reference.split("@").at(-1) });
  };
  const links = Object.entries(entities).map(([id, label]) => entityLink({ id, label }));
  return html`<tr key=${number}>
    <td>${number}</td>
    <td class="main">
      <${undone ? "del" : "span"}>${inPageWords(description)}<//>
      ${facts(...links, ...references.map(source))}
      ${lost.length && notice(`What it pointed at is no longer in ${lost.join(", ")}.`)}
    </td>
    <td class="wide">${clock.format(new Date(time))}${by && html`<br />by ${by}`}</td>
    <td class="count">${undone ? "undone" : kind !== "undo" && back}</td>
  </tr>`;
}
