// All the notes, searched by their words and tags.

import { get } from "../api.js";
import { html } from "../html.js";
import { facts, filterBox, heading, pager } from "../parts/controls.js";
import { note } from "../parts/notes.js";
import { empty } from "../parts/states.js";

const PAGE = 50;

export async function notes({ query, tag, offset }) {
  const { total, items } = await get("notes", { query, tag, offset, limit: PAGE });
  const advice = "Add one to an entity, to a document, or to words that you select in one.";
  return [
    heading("Notes", facts("They go into a report or an export only if you ask for them.")),
    html`<div class="tools">${filterBox("Words in the notes")}${filterBox("Tag", "tag")}</div>`,
    total ? items.map(note) : query || tag ? empty("No note matches") : empty("No notes yet", advice),
    pager(total, offset, PAGE),
  ];
}
