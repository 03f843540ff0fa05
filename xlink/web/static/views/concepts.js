// The learned concepts, and making a new one.

import { get } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { button } from "../parts/actions.js";
import { facts, heading } from "../parts/controls.js";
import { curve } from "../parts/curve.js";
import { dialog, field } from "../parts/dialog.js";
import { startJob } from "../parts/jobs.js";
import { empty } from "../parts/states.js";
import { address, go } from "../router.js";

export async function concepts() {
  const found = await get("concepts");
  const add = button("New concept", () => create(found), { class: "primary" });
  if (!found.length) {
    const advice = "Give a few examples of a kind of thing, and xlink learns to find the rest.";
    return empty("No concepts yet", h("p", advice), add);
  }
  return [
    heading("Concepts", facts("Kinds of thing, learned from a few examples."), add),
    h("div.cards", found.map(card)),
  ];
}

function create(known) {
  const name = h("input", { name: "name", required: true, maxlength: 64, placeholder: "ship" });
  const content = [field("What kind of thing?", name), seedFields([])];
  dialog("New concept", content, "Learn", async (values) => {
    const concept = values.name.trim().toLowerCase();
    if (known.some(({ name }) => name === concept)) {
      throw new Error(`There is a concept “${concept}” already. Choose another name.`);
    }
    await startJob("jobs/learn", { concept, seeds: seedsOf(values) });
    go("concept", { name: concept });
  });
}

export function seedFields(seeds) {
  const area = (name, against, attributes) => {
    const own = seeds.filter((seed) => seed.startsWith("!") === against);
    return h("textarea", { name, ...attributes }, own.map((s) => s.replace(/^! */, "")).join("\n"));
  };
  const forms =
    "As the documents write them. “* Inc” is any name that ends so; “aboard the [*]” is whatever follows those words.";
  return [
    field("Examples, one a line", area("examples", false, { rows: 6, required: true }), forms),
    field("Things that look alike but are not", area("others", true, { rows: 3 })),
  ];
}

export function seedsOf({ examples, others }) {
  const lines = (text) => text.split(/\r?\n/).filter((line) => line.trim());
  return [...lines(examples), ...lines(others).map((line) => line.replace(/^\s*!?/, "!"))];
}

const card = ({ name, mention_count, phrase_count, cycles, seeds, warnings }) =>
  h(
    "article.card.panel",
    h("h2", h("a", { href: address("concept", { name }) }, name)),
    facts(
      h("strong", counted(phrase_count, "phrase")),
      counted(mention_count, "mention"),
      warnings.length && h("span.badge", "may be too wide"),
    ),
    cycles.length && curve(cycles),
    h(
      "p.terms",
      seeds.slice(0, 5).map((seed) => h("span", seed)),
    ),
  );
