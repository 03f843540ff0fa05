// One concept: how it was learned, and phrases to accept or reject.

import { get, path, post } from "../api.js";
import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { button, tell } from "../parts/actions.js";
import { weights } from "../parts/bars.js";
import { facts, filterBox, heading, pager, tabs } from "../parts/controls.js";
import { curve } from "../parts/curve.js";
import { empty, load, notice } from "../parts/states.js";
import { address, refresh, remember } from "../router.js";

const PAGE = 25;
const TABS = { doubts, accepted, seeds };

export async function concept({ name, tab, ...parameters }) {
  const found = await get(path`concepts/${name}`);
  const shown = Object.hasOwn(TABS, tab ?? "") ? tab : "doubts";
  const choice = (label, tab, count) => [
    label,
    address("concept", { name, tab }),
    tab === shown,
    count,
  ];
  const relearn = async () => {
    tell("Learning again. On a large corpus this takes a while.");
    const { phrase_count } = await post(path`concepts/${name}/relearn`, {});
    await refresh();
    tell(`Learned again: ${counted(phrase_count, "phrase")}.`);
  };
  const details = facts(
    counted(found.phrase_count, "phrase"),
    counted(found.mention_count, "mention"),
    found.pending_answers &&
      h("span.badge", `${counted(found.pending_answers, "answer")} not yet learned from`),
  );
  const panel = (title, content) => h("section.panel", h("h2.section", title), content);
  return [
    heading(
      found.name,
      details,
      button("Learn again", relearn, { class: found.pending_answers ? "primary" : null }),
    ),
    h(
      "div.columns",
      panel("Mentions accepted in each cycle", curve(found.cycles)),
      panel(
        "Strongest evidence",
        found.clues.length
          ? clues(found.clues.slice(0, 10).sort((a, b) => b.weight - a.weight))
          : h("p.hint", "Nothing beyond the seeds."),
      ),
    ),
    tabs("Phrases", [
      choice("Worth an answer", "doubts"),
      choice("Accepted", "accepted", found.phrase_count),
      choice("Seeds and answers", "seeds"),
    ]),
    await TABS[shown](found, parameters),
  ];
}

const clues = (found) =>
  weights(
    found.map(({ text, weight }) => ({ label: text, weight })),
    "against",
    "in favour",
  );

async function answer(name, phrase, accept) {
  await post(path`concepts/${name}/answer`, { phrase, accept });
  await refresh();
  if (accept === null) return tell(`Took back your answer on “${phrase}”.`);
  const action = button("Undo", () => answer(name, phrase, null));
  tell(`${accept ? "Accepted" : "Rejected"} “${phrase}”.`, { action });
}

async function doubts({ name }) {
  const found = await get(path`concepts/${name}/doubts`, { limit: 15 });
  return found.length ? phrases(name, found) : empty("Nothing is in doubt");
}

async function accepted({ name }, { query = "", offset = 0 }) {
  const state = { query, offset: Number(offset) };
  const page = async () => {
    const { total, items } = await get(path`concepts/${name}/phrases`, { ...state, limit: PAGE });
    const pages = pager(total, state.offset, PAGE, (offset) => change({ offset }));
    return [total ? phrases(name, items) : empty("No phrases match"), pages];
  };
  const change = (changes) => {
    remember(Object.assign(state, { offset: 0 }, changes));
    load(list, page());
  };
  const list = h("div", await page());
  return [filterBox("Filter the phrases", query, (query) => change({ query })), list];
}

function seeds({ name, seeds, answers, unmatched_seeds: unmatched }) {
  const given = (line) => {
    const phrase = line.replace(/^!/, "");
    return h(
      "tr",
      h("td.main", phrase),
      h("td", phrase === line ? "accepted" : "rejected"),
      h(
        "td.count",
        button("Take back", () => answer(name, phrase, null)),
      ),
    );
  };
  const listed = (title, against) => {
    const lines = seeds.filter((seed) => seed.startsWith("!") === against);
    const chips = lines.map((line) => h("span", line.replace(/^!/, "")));
    return chips.length && [h("h2.section", title), h("p.terms", chips)];
  };
  return [
    listed("Examples", false),
    listed("Counter-examples", true),
    unmatched.length && notice(`These seeds match nothing: ${unmatched.join(", ")}`),
    answers.length && [
      h("h2.section", "Your answers"),
      h("table.list", h("tbody", answers.map(given))),
    ],
  ];
}

const phrases = (name, items) =>
  h(
    "ul.phrases",
    items.map((item) => phrase(name, item)),
  );

function phrase(name, { text, count, score, accepted, answer: given, sample }) {
  const letters = [...sample.text]; // offsets count code points
  const [before, own, after] = [[0, sample.start], [sample.start, sample.end], [sample.end]].map(
    (span) => letters.slice(...span).join(""),
  );
  const verdict = (label, accept, kind) =>
    button(label, () => answer(name, text, given === accept ? null : accept), {
      class: kind,
      "aria-label": `${label} ${text}`,
      "aria-pressed": given === accept,
    });
  const body = h("div");
  const explained = async () => {
    const found = await post(path`concepts/${name}/why`, { phrase: text });
    return [h("p", found.reason), found.clues.length && clues(found.clues)];
  };
  return h(
    "li",
    h(
      "div",
      h("h3", text),
      facts(counted(count, "time"), `score ${percent(score)}`, !accepted && "not accepted"),
    ),
    h(
      "div",
      h("blockquote", { title: sample.document }, before, h("mark", own), after),
      h(
        "details",
        { ontoggle: () => body.ariaBusy || load(body, explained()) },
        h("summary", "Why?"),
        body,
      ),
    ),
    h("div.actions", verdict("Accept", true, "same"), verdict("Reject", false, "different")),
  );
}
