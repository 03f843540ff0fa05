import { get } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { facts, heading } from "../parts/controls.js";
import { curve } from "../parts/curve.js";
import { command, empty } from "../parts/states.js";
import { address } from "../router.js";

export async function concepts() {
  const found = await get("concepts");
  if (!found.length) {
    const advice = "Give a few examples of a kind of thing, and xlink learns to find the rest.";
    return empty("No concepts yet", h("p", advice), command('xlink spot company --seed "* Inc"'));
  }
  return [
    heading("Concepts", facts("Kinds of thing, learned from a few examples.")),
    h("div.cards", found.map(card)),
  ];
}

const card = ({ name, mention_count, phrase_count, cycles, seeds }) =>
  h(
    "article.card.panel",
    h("h2", h("a", { href: address("concept", { name }) }, name)),
    facts(h("strong", counted(phrase_count, "phrase")), counted(mention_count, "mention")),
    cycles.length && curve(cycles),
    h(
      "p.terms",
      seeds.slice(0, 5).map((seed) => h("span", seed)),
    ),
  );
