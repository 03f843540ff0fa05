// A note with its tags, those on one subject, and the form for a new one.

import { get, post } from "../api.js";
import { date } from "../format.js";
import { html } from "../html.js";
import { edit, tell } from "./actions.js";
import { entityLink, facts, link, linkButton, section } from "./controls.js";
import { dialog, field } from "./dialog.js";
import { passage } from "./passages.js";
import { badge, hint } from "./states.js";
import { refresh } from "../router.js";

export async function notesOn(on) {
  const { total, items } = await get("notes", { on, limit: 500 });
  return total ? [section("Notes"), items.map(note)] : null;
}

export function note({ id, text, tags, by, time, about, entity, document: key, passage: quote, lost }) {
  const subject = entity ? entityLink({ id: entity, label: about }) : link(about, "read", { id: key });
  const remove = () =>
    dialog("Remove this note?", hint("This cannot be undone."), "Remove", () =>
      post("unnote", { id }).then(() => refresh()),
    );
  return html`<article class="note" key=${id}>
    <p>${text}</p>
    ${quote && passage(quote)}
    ${facts(
      ...tags.map((tag) => link(`#${tag}`, "notes", { tag })),
      lost ? [`On “${about}” `, badge("gone")] : !quote && subject,
      by,
      date(time.slice(0, 10)),
      edit("Remove", remove, { class: "link" }),
    )}
  </article>`;
}

export function writeNote(on, about) {
  const fields = [
    hint(`On ${about}`),
    field("Note", html`<textarea name="text" rows="4" />`),
    field("Tags", html`<input name="tags" />`, "With commas between them"),
  ];
  dialog("Add a note", fields, "Save", async ({ text, tags }) => {
    await post("note", { on, text, tags: [tags] });
    await refresh();
    tell("Saved the note.", { action: linkButton("See the notes", "notes") });
  });
}

export const noteButton = (on, about) => edit("Add a note", () => writeNote(on, about));
