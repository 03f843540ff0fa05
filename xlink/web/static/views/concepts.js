// The learned concepts, and making a new one.

import { get, path } from "../api.js";
import { counted } from "../format.js";
import { html } from "../html.js";
import { edit } from "../parts/actions.js";
import { chips, draft, facts, heading, link } from "../parts/controls.js";
import { curve } from "../parts/curve.js";
import { dialog, field } from "../parts/dialog.js";
import { startJob } from "../parts/jobs.js";
import { badge, empty } from "../parts/states.js";
import { go } from "../router.js";

export async function concepts() {
  // Asked for by name, a concept no longer counts the documents that have changed or gone.
  const found = await Promise.all(
    (await get("concepts")).map((c) => get(path`concepts/${c.name}`)),
  );
  const add = edit("New concept", () => create(found), { class: "primary" });
  if (!found.length) {
    const advice = "Give a few examples of a kind of thing, and xlink learns to find the rest.";
    return empty("No concepts yet", advice, add);
  }
  return [
    heading("Concepts", facts("Kinds of thing, learned from a few examples."), add),
    html`<div class="cards">${found.map(card)}</div>`,
  ];
}

function create(known) {
  const drafts = ["name", "examples", "others"].map((box) => draft(`new concept's ${box}`));
  const [name, ...boxes] = drafts.map((own) => own.box(""));
  const input = html`<input name="name" required maxlength="64" placeholder="ship" ...${name} />`;
  const content = [field("What kind of thing?", input), seedFields(...boxes)];
  dialog("New concept", content, "Learn", async ({ name, examples, others }) => {
    const concept = name.trim().toLowerCase();
    if (known.some(({ name }) => name === concept)) {
      throw new Error(`There is a concept “${concept}” already. Choose another name.`);
    }
    const then = {
      done: () => drafts.forEach((own) => own.drop()),
      again: async () => create(known),
    };
    await startJob("jobs/learn", { concept, seeds: seedsOf(examples, others) }, then);
    go("concept", { name: concept });
  });
}

/** Each box is given its attributes. */
export const seedFields = (examples, others) => [
  field(
    "Examples, one a line",
    html`<textarea name="examples" rows="6" required ...${examples} />`,
    "As the documents write them. “* Inc” is any name that ends so; “aboard the [*]” is whatever follows those words.",
  ),
  field(
    "Things that look alike but are not",
    html`<textarea name="others" rows="3" ...${others} />`,
  ),
];

/** The texts of the two boxes. */
export const seedLines = (seeds) =>
  [false, true].map((against) =>
    seeds.flatMap((s) => (s.startsWith("!") === against ? s.replace(/^! */, "") : [])).join("\n"),
  );

export function seedsOf(examples, others) {
  const lines = (text) => text.split(/\r?\n/).filter((line) => line.trim());
  return [...lines(examples), ...lines(others).map((line) => line.replace(/^\s*!?/, "!"))];
}

const card = ({ name, mention_count, phrase_count, cycles, seeds, warnings }) =>
  html`<article class="card panel" key=${name}>
    <h2>${link(name, "concept", { name })}</h2>
    ${facts(
      html`<strong>${counted(phrase_count, "phrase")}</strong>`,
      counted(mention_count, "mention"),
      warnings.length && badge("may be too wide"),
    )}
    ${cycles.length && curve(cycles)}${chips(seeds.slice(0, 5))}
  </article>`;
